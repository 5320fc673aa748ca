//! The open documents and everything about how they are being looked at. It alone applies commands,
//! and it draws nothing.

mod dispatch;
mod document;
mod files;
mod host;
mod import;
mod live;
mod maze;
mod playback;
mod prompt;
mod recovery;
mod share;
mod state;
mod workspaces;
mod world;

pub use document::{
    Document, DocumentInfo, OpenedDocument, ReopenedReport, ReportMatch, display_name,
};
pub use files::typed_path;
pub use host::{FileDialogs, FileDrops, Host};
pub use import::{ColumnChoice, Import};
pub use live::{LinkState, Live};
pub use maze::{MazeBench, RunFindings, SweepResults};
pub use playback::Playback;
pub use prompt::{Notice, Prompt};
pub use recovery::AbandonedDraft;
pub use share::Clipboard;
pub use state::Workbench;
pub use world::{Keypad, WorldBench};
