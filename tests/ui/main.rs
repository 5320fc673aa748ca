//! The real app, driven by clicks and keys through egui_kittest.

#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

mod driver;
mod export;
mod files;
mod horde;
mod inspector;
mod layers;
mod picture;
mod playback;
mod setup;
mod story;
