//! The real app, driven by clicks and keys through egui_kittest.

#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

mod desk;
mod driver;
mod editor;
mod export;
mod files;
mod gamepad;
mod horde;
mod imports;
mod inspector;
mod jams;
mod large_crowds;
mod layers;
mod live;
mod meshes;
mod navmesh;
mod nothing_lost;
mod picture;
mod playback;
mod recovery;
mod reports;
mod rules;
mod setup;
mod sharing;
#[cfg(unix)]
mod slow_saves;
mod story;
mod tasks;
mod welcome;
mod what_if;
mod world_building;
mod world_check;
mod world_driver;
mod world_files;
mod world_imports;
mod world_navigation;
mod world_scene;
mod world_table;
