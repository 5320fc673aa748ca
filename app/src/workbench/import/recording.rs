//! Putting a recording on a maze, and choosing its columns.

use std::path::PathBuf;

use jamscope_engine::maze::Maze;
use jamscope_engine::recording::TimeUnit;
use jamscope_engine::recording::{Columns, Recorded};
use jamscope_formats as formats;
use jamscope_formats::{FileError, Summary};

use crate::command::PathPurpose;
use crate::describe;
use crate::edit::MazeChange;
use crate::workbench::{OpenedDocument, Prompt, Workbench};

const READING: &str = "reading a recording";

/// Where a recording is to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordingTarget {
    /// It plays on open floor of its own.
    Alone,
    Maze,
}

/// A recording whose columns are being chosen.
#[derive(Clone, Debug, PartialEq)]
pub struct ColumnChoice {
    pub path: PathBuf,
    pub names: Vec<String>,
    pub columns: Columns,
    pub trouble: Option<String>,
    pub target: RecordingTarget,
}

impl Workbench {
    pub fn column_choice(&self) -> Option<&ColumnChoice> {
        self.importing.columns.as_ref()
    }

    pub(super) fn ask_for_columns(&mut self, choice: ColumnChoice) {
        (self.prompt, self.importing.columns) = (Some(Prompt::Columns), Some(choice));
    }

    pub(in crate::workbench) fn set_columns(&mut self, columns: Columns) {
        self.importing.columns.iter_mut().for_each(|choice| choice.columns = columns.clone());
    }

    pub(in crate::workbench) fn attach_recording(&mut self, path: PathBuf) {
        let work = || (formats::load_recording(&path, &Columns::default()), path);
        self.read_for_maze(READING, work, |workbench, read| match read {
            (Ok(loaded), _) => workbench.play_recording(loaded, RecordingTarget::Maze),
            (Err(error), path) => workbench.ask_or_fail(error, path, PathPurpose::Recording),
        });
    }

    pub(in crate::workbench) fn revise_columns(&mut self) {
        let Some(Recorded { path: Some(path), recording, .. }) =
            self.maze.maze().recording().cloned()
        else {
            return self.refuse("There is no recording file to read again.");
        };
        let (columns, target) = (recording.columns().clone(), RecordingTarget::Maze);
        self.read_for_maze(
            READING,
            || (formats::recording_columns(&path), path),
            move |workbench, read| match read {
                (Ok(names), path) => workbench.ask_for_columns(ColumnChoice {
                    path,
                    names,
                    columns,
                    trouble: None,
                    target,
                }),
                (Err(error), _) => workbench.refuse(error.to_string()),
            },
        );
    }

    pub(in crate::workbench) fn finish_column_choice(&mut self) {
        let Some(choice) = self.importing.columns.take() else { return };
        let work = || (formats::load_recording(&choice.path, &choice.columns), choice);
        self.read_for_maze(READING, work, |workbench, (read, choice)| {
            let trouble = match read {
                Ok(loaded) => return workbench.play_recording(loaded, choice.target),
                Err(FileError::UnclearColumns { reason, .. }) => reason,
                Err(error) => error.to_string(),
            };
            workbench.ask_for_columns(ColumnChoice { trouble: Some(trouble), ..choice });
        });
    }

    fn play_recording(
        &mut self,
        (mut recorded, mut summary): (Recorded, Summary),
        target: RecordingTarget,
    ) {
        self.prompt = None;
        if target == RecordingTarget::Alone {
            recorded.fit();
            return match Maze::around(recorded).map(OpenedDocument::untitled) {
                Ok(mut opened) => {
                    opened.header_mut().summary = Some(summary.into());
                    self.open(opened);
                }
                Err(error) => self.refuse(describe::sentence(error)),
            };
        }
        let maze = self.maze.maze();
        if let Some(old) = maze.recording().filter(|old| old.path == recorded.path) {
            recorded.placement = old.placement;
        } else {
            recorded = placed_on(maze, recorded, &mut summary);
        }
        let reply = self.maze.alter(MazeChange::SetRecording(Some(recorded)));
        self.maze.document.header.summary = Some(summary.into());
        self.tell(reply);
    }
}

/// Places a recording on a level as well as can be told without the designer.
pub(in crate::workbench) fn placed_on(
    maze: &Maze,
    recorded: Recorded,
    summary: &mut Summary,
) -> Recorded {
    let mut recorded = maze.as_its_game_says(recorded);
    let placed = maze.in_source_units(&recorded);
    if placed.is_some() && maze.placed_mesh().is_some() {
        summary.drop_guess_of_height();
    }
    summary.notes.extend(placed.is_some().then(|| describe::IN_SOURCE_UNITS.into()));
    if placed.is_none() && maze.centre_in_cells(&mut recorded) {
        summary.notes.push(describe::IN_WHOLE_CELLS.into());
    }
    if recorded.placement.fps.is_none() && recorded.recording.time_unit() == TimeUnit::Ticks {
        let fps = describe::decimal(1000.0 / maze.settings().exact_tick_ms());
        summary.notes.push(format!(
            "It states no frame rate, so it plays at the maze's {fps} ticks per second. Set your game's rate in the Source tab."
        ));
    }
    placed.unwrap_or(recorded)
}
