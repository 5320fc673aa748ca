use std::path::PathBuf;

use jamscope_engine::formats::Loss;

use crate::export::PictureSize;

/// What a path is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PathPurpose {
    Open,
    Save,
    Export,
}

impl PathPurpose {
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a maze",
            Self::Save => "Save the maze",
            Self::Export => "Export a picture",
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
    /// Confirm saves first; decline throws the changes away.
    Unsaved,
    /// Confirm writes the file all the same; decline asks for a `.ron` path.
    Lossy {
        path: PathBuf,
        losses: Vec<Loss>,
    },
    /// Confirm replaces the file.
    Overwrite {
        purpose: PathPurpose,
        path: PathBuf,
    },
    Failure {
        title: &'static str,
        cause: String,
    },
    Shortcuts,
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
    WholeMaze,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExportOptions {
    pub extent: Extent,
    pub size: PictureSize,
}
