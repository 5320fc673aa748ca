//! What the designer chooses about an export.

use std::path::{Path, PathBuf};

use jamscope_engine::maze::Tick;
use jamscope_formats::{FileKind, Report};

use super::PictureSize;
use crate::outputs::{OutputError, OutputGuard};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExportOptions {
    pub extent: Extent,
    pub size: PictureSize,
    pub extras: ExportExtras,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Extent {
    #[default]
    View,
    Whole,
}

/// What to make besides a still picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExportExtras {
    /// Its report again, in a file beside it.
    pub side_file: bool,
    /// More frames, up to this tick.
    pub until: Option<Tick>,
}

impl ExportExtras {
    pub(super) fn side_file_of(self, picture: &Path) -> Option<PathBuf> {
        self.side_file.then(|| picture.with_extension(Report::EXTENSION))
    }

    /// Claims every file that an export to this path writes.
    pub(crate) fn claim(self, picture: &Path, guard: &mut OutputGuard) -> Result<(), OutputError> {
        guard.claim(picture, FileKind::Picture)?;
        self.side_file_of(picture)
            .map_or(Ok(()), |side_file| guard.claim(&side_file, FileKind::Report))
    }
}
