use std::path::PathBuf;

use jamscope_engine::formats::Loss;

use super::{Orphan, Workspace};
use crate::export::{Extras, PictureSize};

/// What a path is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PathPurpose {
    Open,
    Recording,
    Underlay,
    Save(Workspace),
    Export,
    ExportTable,
    ExportReadings,
    ExportTravel,
}

impl PathPurpose {
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a level, a world, a recording or a report",
            Self::Recording => "Play a recording on the maze…",
            Self::Underlay => "Lay a picture under the maze…",
            Self::Save(Workspace::Maze) => "Save the maze",
            Self::Save(Workspace::World) => "Save the world",
            Self::Export => "Export a picture",
            Self::ExportTable => "Export the table",
            Self::ExportReadings => "Export the readings",
            Self::ExportTravel => "Export the travel times",
        }
    }

    pub fn reads(self) -> bool {
        self.extension().is_empty()
    }

    /// What is added to a path that is typed without one.
    pub(super) fn extension(self) -> &'static str {
        match self {
            Self::Open | Self::Recording | Self::Underlay => "",
            Self::Save(_) => "ron",
            Self::Export => "png",
            Self::ExportTable | Self::ExportReadings | Self::ExportTravel => "csv",
        }
    }
}

/// A question that holds up everything else until it is answered.
#[derive(Clone, Debug, PartialEq)]
pub enum Prompt {
    /// A path to type, with the reason if the last one failed.
    Path {
        purpose: PathPurpose,
        suggestion: PathBuf,
        trouble: Option<String>,
    },
    /// About the document in front. Confirm saves first; decline throws the changes away.
    Unsaved,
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
    Recover(Orphan),
    Import,
    Columns,
    NewMaze,
    Resize,
    Failure {
        title: &'static str,
        cause: String,
    },
    Shortcuts,
    Welcome,
    Palette,
}

/// A line over the view that goes away by itself.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Done(String),
    Refused(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Extent {
    #[default]
    View,
    Whole,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExportOptions {
    pub extent: Extent,
    pub size: PictureSize,
    pub extras: Extras,
}
