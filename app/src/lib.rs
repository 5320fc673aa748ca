//! Jamscope's window and command line.
//!
//! This library exists so that tests can drive the real app, and promises nothing from one release
//! to the next. Programs should use `jamscope-engine` or the command line.

#![doc(hidden)]

pub mod app;
pub mod cli;
pub mod command;
mod describe;
mod diagnostics;
pub mod edit;
pub mod export;
pub mod gamepad;
pub mod link;
mod outputs;
mod overlay;
mod panels;
pub mod preferences;
pub mod render;
pub mod routes;
pub mod sweep;
pub mod tasks;
mod terminal;
pub mod theme;
mod verdict;
pub mod views;
pub mod workbench;
