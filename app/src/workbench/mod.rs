//! The open documents and everything about how they are being looked at. It alone applies commands,
//! and it draws nothing.

mod active_run;
mod alteration;
mod changes;
mod departure;
mod dispatch;
mod document;
mod editing;
mod files;
mod fixing;
mod host;
mod hunting;
mod jobs;
mod navigator;
mod opened;
mod playback;
mod probing;
mod prompt;
mod revisit;
mod safekeeping;
mod sharing;
mod sources;
mod state;
mod surveying;
mod tool;
mod what_if;
mod workers;
mod workspaces;
mod world;

pub use active_run::Progress;
pub use alteration::Alteration;
pub use document::{Document, Record, display_name};
pub use editing::{Editor, Ink, Painting, Pen, Shape, Thing, Timing};
pub use host::Host;
pub use jobs::{FileDialogs, Wake};
pub use opened::{Opened, Workspace};
pub use playback::{Playback, Speed};
pub use probing::ProbeEnd;
pub use prompt::{ExportOptions, Extent, Notice, PathPurpose, Prompt};
pub use revisit::{Revisit, Verdict};
pub use safekeeping::Orphan;
pub use sharing::Clip;
pub use sources::{Import, Mapping};
pub use state::Workbench;
pub use tool::Tool;
pub use what_if::WhatIf;
pub use world::{Pane, WorldBench, WorldTool};

/// What a run's keyframes and static data may take together.
pub const TIMELINE_BUDGET: usize = 256 << 20;
