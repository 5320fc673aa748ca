//! Files from elsewhere: levels to import, recordings to play, and pictures to lay under a maze.

mod import;
mod recording;
mod underlay;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

pub use import::Import;
use jamscope_engine::{
    formats::{FileError, Image, Summary},
    maze::Maze,
    recording::Recorded,
};
pub use recording::{Mapping, Stage};

use super::{Alteration, PathPurpose, Prompt, Workbench, files::Finished};

#[derive(Default)]
pub(super) struct Sources {
    import: Option<Import>,
    mapping: Option<Mapping>,
    /// By workspace, until it is dismissed.
    summaries: [Option<Arc<Summary>>; 2],
    /// The picture is absent while it loads, or if it cannot.
    underlay: Option<(PathBuf, Option<Arc<Image>>)>,
}

/// The result of a job about such a file.
pub(super) enum Arrival {
    Unclear(Import),
    Previewed(Import),
    /// With the maze that it was made from.
    Rewalled(Arc<Maze>, Box<Maze>, Summary),
    Unmapped(Mapping),
    Recording(Recorded, Summary, Stage),
    Picture(PathBuf, Arc<Image>),
}

impl From<Arrival> for Finished {
    fn from(arrival: Arrival) -> Self {
        Self::Arrived(arrival.into())
    }
}

/// A question for the designer, if that would let a file open, and else its failure.
pub(super) fn ask_or_fail(error: FileError, path: &Path, purpose: PathPurpose) -> Finished {
    match error {
        FileError::UnclearWalls { path, reason, offer } => {
            Arrival::Unclear(Import::unclear(path, reason, *offer)).into()
        }
        FileError::UnclearColumns { path, reason, names } => {
            let stage = if purpose == PathPurpose::Open { Stage::Alone } else { Stage::Maze };
            Arrival::Unmapped(Mapping {
                path,
                names,
                columns: Default::default(),
                trouble: Some(reason),
                stage,
            })
            .into()
        }
        other => Finished::Failed { purpose, path: path.into(), cause: other.to_string() },
    }
}

impl Workbench {
    /// What the latest import into the workspace in front made of its file.
    pub fn import_summary(&self) -> Option<&Summary> {
        self.sources.summaries[self.workspace as usize].as_deref()
    }

    pub(super) fn show_summary(&mut self, summary: Option<Arc<Summary>>) {
        self.sources.summaries[self.workspace as usize] = summary;
    }

    pub(super) fn take_in(&mut self, arrival: Arrival) {
        match arrival {
            Arrival::Unclear(import) => self.begin_import(import),
            Arrival::Previewed(import) => self.note_preview(import),
            Arrival::Rewalled(old, ..) if !Arc::ptr_eq(&old, self.maze()) => {
                self.reload_walls(None)
            }
            Arrival::Rewalled(old, new, _) if *old == *new => {
                _ = self.prompt.take_if(|prompt| *prompt == Prompt::Import)
            }
            Arrival::Rewalled(_, maze, summary) => {
                self.prompt.take_if(|prompt| *prompt == Prompt::Import);
                self.alter(Alteration::Replace(maze));
                self.sources.summaries[0] = Some(summary.into());
                self.announce("The walls are reloaded from the source. Undo goes back.");
            }
            Arrival::Unmapped(mapping) => {
                (self.prompt, self.sources.mapping) = (Some(Prompt::Columns), Some(mapping))
            }
            Arrival::Recording(recorded, summary, stage) => {
                self.play_recording(recorded, summary, stage)
            }
            Arrival::Picture(path, image) => self.lay_under(path, image),
        }
    }
}
