//! Files from elsewhere: levels to import, recordings to play, and pictures to lay under a maze.

mod level;
mod maps;
mod recording;

use std::path::PathBuf;

use jamscope_formats as formats;
use jamscope_formats::{FileError, Summary};
pub use level::Import;
pub use recording::ColumnChoice;
use recording::RecordingTarget;
pub(super) use recording::placed_on;

use super::files::DiskAccess;
use super::{Prompt, Workbench};
use crate::command::PathPurpose;

/// What has been chosen so far about a file that is not open yet.
#[derive(Default)]
pub(super) struct ImportDialogs {
    level: Option<Import>,
    columns: Option<ColumnChoice>,
}

impl Workbench {
    /// What the latest import into the workspace in front made of its file.
    pub fn import_summary(&self) -> Option<&Summary> {
        self.header().summary.as_deref()
    }

    /// Asks the designer a question, if that would let a file open, and else tells of its failure.
    pub(super) fn ask_or_fail(&mut self, error: FileError, path: PathBuf, purpose: PathPurpose) {
        match error {
            FileError::UnclearWalls { reason, offer, .. } => {
                self.begin_import(Import::unclear(path, reason, *offer, purpose))
            }
            FileError::UnclearColumns { path, reason, names } => {
                let target = if purpose == PathPurpose::Open {
                    RecordingTarget::Alone
                } else {
                    RecordingTarget::Maze
                };
                self.ask_for_columns(ColumnChoice {
                    path,
                    names,
                    columns: Default::default(),
                    trouble: Some(reason),
                    target,
                });
            }
            other => self.report_failure(purpose, path, other.to_string()),
        }
    }

    /// Reads a file for the open maze in the background.
    pub(super) fn read_for_maze<T: Send + 'static>(
        &mut self,
        name: &'static str,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.start_file_task(
            (name, DiskAccess::Read),
            Some(self.maze.document.header.id),
            |_| work(),
            then,
        );
    }

    pub(super) fn choose_underlay(&mut self, path: PathBuf) {
        let path = std::path::absolute(&path).unwrap_or(path);
        self.read_for_maze(
            "reading a picture",
            || (formats::load_image(&path), path),
            |workbench, read| match read {
                (Ok(image), path) => {
                    workbench.prompt.take_if(|prompt| {
                        matches!(prompt, Prompt::Path { purpose: PathPurpose::Underlay, .. })
                    });
                    let reply = workbench.maze.lay_under(path, image);
                    workbench.tell(reply);
                }
                (Err(error), path) => workbench.ask_or_fail(error, path, PathPurpose::Underlay),
            },
        );
    }
}
