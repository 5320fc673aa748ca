//! Putting a recording on a maze, and choosing its columns.

use std::{path::PathBuf, sync::Arc};

use jamscope_engine::{
    formats::{self, FileError, Summary},
    maze::Maze,
    recording::{Columns, Recorded},
};

use super::{Arrival, ask_or_fail};
use crate::{
    describe,
    workbench::{Alteration, Opened, PathPurpose, Workbench, files::Finished},
};

/// Where a recording is to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// On open floor of its own.
    Alone,
    Maze,
}

/// A recording whose columns are being chosen.
#[derive(Clone, Debug, PartialEq)]
pub struct Mapping {
    pub path: PathBuf,
    pub names: Vec<String>,
    pub columns: Columns,
    pub trouble: Option<String>,
    pub stage: Stage,
}

impl Workbench {
    pub fn mapping(&self) -> Option<&Mapping> {
        self.sources.mapping.as_ref()
    }

    pub(in crate::workbench) fn set_columns(&mut self, columns: Columns) {
        self.sources.mapping.iter_mut().for_each(|mapping| mapping.columns = columns.clone());
    }

    pub(in crate::workbench) fn attach_recording(&mut self, path: PathBuf) {
        self.jobs.start(move || match formats::load_recording(&path, &Columns::default()) {
            Ok((recorded, summary)) => Arrival::Recording(recorded, summary, Stage::Maze).into(),
            Err(error) => ask_or_fail(error, &path, PathPurpose::Recording),
        });
    }

    pub(in crate::workbench) fn revise_columns(&mut self) {
        let Some((path, columns)) = self.maze().recording().and_then(|recorded| {
            Some((recorded.path.clone()?, recorded.recording.columns().clone()))
        }) else {
            return self.refuse("There is no recording file to read again.");
        };
        self.jobs.start(move || match formats::recording_columns(&path) {
            Ok(names) => Arrival::Unmapped(Mapping {
                path,
                names,
                columns,
                trouble: None,
                stage: Stage::Maze,
            })
            .into(),
            Err(error) => Finished::Refused(error.to_string()),
        });
    }

    pub(in crate::workbench) fn finish_mapping(&mut self) {
        let Some(mapping) = self.sources.mapping.take() else { return };
        self.jobs.start(move || match formats::load_recording(&mapping.path, &mapping.columns) {
            Ok((recorded, summary)) => Arrival::Recording(recorded, summary, mapping.stage).into(),
            Err(FileError::UnclearColumns { reason, .. }) => {
                Arrival::Unmapped(Mapping { trouble: Some(reason), ..mapping }).into()
            }
            Err(error) => {
                Arrival::Unmapped(Mapping { trouble: Some(error.to_string()), ..mapping }).into()
            }
        });
    }

    pub(super) fn play_recording(
        &mut self,
        mut recorded: Recorded,
        mut summary: Summary,
        stage: Stage,
    ) {
        self.prompt = None;
        if stage == Stage::Alone {
            recorded.fit();
            return match Maze::around(recorded) {
                Ok(maze) => self.open(Opened::untitled(maze).summed_up(Arc::new(summary))),
                Err(error) => self.refuse(describe::sentence(error)),
            };
        }
        if let Some(old) = self.maze().recording().filter(|old| old.path == recorded.path) {
            recorded.placement = old.placement;
        } else if let Some(placed) = in_source_units(&recorded, self.maze()) {
            recorded = placed;
            summary
                .notes
                .push("It seems to be in the level's own units, and is scaled to match.".into());
        }
        self.alter(Alteration::SetRecording(Some(recorded)));
        self.show_summary(Some(summary.into()));
    }

    /// Pins the recording, and runs the maze's own crowd beside it.
    pub(in crate::workbench) fn compare_with_simulation(&mut self) {
        self.pin();
        self.alter(Alteration::SetRecording(None));
        self.announce(
            "The recording is pinned, and the maze's own crowd runs. Undo brings it back.",
        );
    }
}

/// A game logs positions in its level's units. They are used if the recording fits in them, and not in cells.
fn in_source_units(recorded: &Recorded, maze: &Maze) -> Option<Recorded> {
    let (source, mut placed) = (maze.source().filter(|_| !maze.holds(recorded))?, recorded.clone());
    let [width, height] = source.units_per_cell;
    placed.placement.scale = width.recip();
    placed.placement.offset = source.origin.map(|origin| 0.0 - origin / width);
    (width == height && maze.holds(&placed)).then_some(placed)
}
