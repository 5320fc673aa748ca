use std::path::PathBuf;

use jamscope_formats::Loss;

use super::AbandonedDraft;
use crate::command::{PathPurpose, Workspace};
use crate::link::Surplus;

/// A question that holds up everything else until it is answered.
#[derive(Clone, Debug, PartialEq)]
pub enum Prompt {
    /// A path to type, with the reason if the last one failed.
    Path {
        purpose: PathPurpose,
        suggestion: PathBuf,
        trouble: Option<String>,
    },
    /// It asks about the document in front. Confirm saves first; decline throws the changes away.
    Unsaved,
    /// Quitting waits for a file to be written. Confirm quits without it.
    Finishing,
    /// Confirm writes the file all the same; decline asks for a `.ron` path.
    Lossy {
        workspace: Workspace,
        path: PathBuf,
        losses: Vec<Loss>,
    },
    /// Confirm replaces the file.
    Overwrite {
        purpose: PathPurpose,
        path: PathBuf,
    },
    /// Confirm reads the file again; decline keeps the unsaved work.
    Changed(Workspace, PathBuf),
    /// Confirm opens it; decline throws it away.
    Recover(AbandonedDraft),
    /// Confirm deletes these takes.
    DeleteTakes(Surplus),
    Import,
    Columns,
    NewMaze,
    Resize,
    Failure {
        title: &'static str,
        cause: String,
    },
    Shortcuts,
    /// The clients to choose from.
    Connect,
    Welcome,
    Palette,
}

/// A line over the view that goes away by itself.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Done(String),
    Refused(String),
}

/// Something to tell the designer about what was done, or why it was not.
pub type Reply = Result<Option<String>, String>;
