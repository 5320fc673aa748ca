//! Finding commands and their keys.

pub mod command_palette;
pub mod connect;
pub mod shortcut_sheet;
