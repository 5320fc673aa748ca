//! The built program, as scripts and desktops start it.

#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

mod cases;
mod check;
mod clients;
mod commands;
mod failures;
mod fixes;
mod flags;
mod import_cases;
mod imports;
mod listen;
mod listening;
mod locks;
mod manual;
mod meshes;
#[cfg(unix)]
mod outputs;
mod pages;
mod paths;
mod reports;
mod rules;
mod sent_meshes;
mod shell;
mod takes;
mod text;
#[cfg(target_os = "linux")]
mod window;
mod worlds;
