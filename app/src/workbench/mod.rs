//! The open document and everything about how it is being looked at. It alone applies commands,
//! and it draws nothing.

mod active_run;
mod alteration;
mod dispatch;
mod document;
mod files;
mod jobs;
mod navigator;
mod playback;
mod prompt;
mod state;
mod tool;
mod workers;

pub use active_run::Progress;
pub use alteration::Alteration;
pub use document::{Document, display_name};
pub use jobs::{FileDialogs, Wake};
pub use playback::{Playback, Speed};
pub use prompt::{ExportOptions, Extent, Notice, PathPurpose, Prompt};
pub use state::Workbench;
pub use tool::Tool;

/// What a run's keyframes and static data may take together.
pub const TIMELINE_BUDGET: usize = 256 << 20;
