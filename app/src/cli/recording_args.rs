//! The flags that play a recording, and place it.

use std::path::{Path, PathBuf};

use jamscope_engine::maze::Maze;
use jamscope_engine::recording::{Activity, Columns, Placement, Recorded, TimeUnit};
use jamscope_formats as formats;
use jamscope_formats::{SourceFormat, Summary};
use serde_json::{Value, json};

use super::Failure;
use super::maze_args::assignment;
use super::path::point;
use super::report::CommandReport;
use crate::{describe, terminal};

const PLACING: &str = "--scale, --offset or --fps";

#[derive(Clone, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "A run recorded elsewhere", next_display_order = 300)]
pub struct RecordingArgs {
    /// Play this recording over the maze, in place of its own crowd
    #[arg(long, value_name = "IN.csv")]
    pub recording: Option<PathBuf>,
    /// Cells in one of its units
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    scale: Option<f64>,
    /// Where its origin lies, in cells [default: the top left, or with --flip-y the bottom left]
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    offset: Option<[f64; 2]>,
    /// Its y points up; --flip-y=false says that it does not
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    flip_y: Option<bool>,
    /// Its ticks a second
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    fps: Option<f64>,
    /// The column that holds tick, seconds, ms, id, x, y, goal_x, state or the like, as in id=Pawn (repeatable)
    #[arg(long, value_name = "WHAT=COLUMN", value_parser = column, value_delimiter = ',')]
    column: Vec<(ColumnRole, String)>,
    /// The states in which its agents stand on purpose, beside those that are known by name
    #[arg(long, value_name = "STATE,...", value_delimiter = ',')]
    resting: Vec<String>,
    /// The states in which they should be on their way, whatever the names say
    #[arg(long, value_name = "STATE,...", value_delimiter = ',')]
    not_resting: Vec<String>,
    /// Leave out the recording that the maze was saved with, and simulate
    #[arg(long, conflicts_with = "recording")]
    no_recording: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum ColumnRole {
    Time(TimeUnit),
    Id,
    X,
    Y,
    Optional(&'static str),
}

fn column(text: &str) -> Result<(ColumnRole, String), &'static str> {
    let expected = "expected tick, seconds, ms, id, x, y or an optional column such as goal_x or state, then = and a column, as in id=Pawn";
    let (what, name) = assignment(text).map_err(|_| expected)?;
    let content = match what.to_lowercase().as_str() {
        "id" => ColumnRole::Id,
        "x" => ColumnRole::X,
        "y" => ColumnRole::Y,
        other => {
            let unit = TimeUnit::ALL.iter().find(|known| known.name() == other);
            let optional = formats::OPTIONAL_COLUMNS.into_iter().find(|&known| known == other);
            unit.copied()
                .map(ColumnRole::Time)
                .or(optional.map(ColumnRole::Optional))
                .ok_or(expected)?
        }
    };
    Ok((content, name))
}

impl RecordingArgs {
    /// The flags that place or read a recording, without saying which.
    pub fn has_details(&self) -> bool {
        Self { recording: None, no_recording: false, ..self.clone() } != Self::default()
    }

    pub fn columns(&self) -> Columns {
        let mut columns = Columns::default();
        for (content, name) in self.column.iter().cloned() {
            match content {
                ColumnRole::Time(unit) => columns.time = Some((name, unit)),
                ColumnRole::Id => columns.id = Some(name),
                ColumnRole::X => columns.x = Some(name),
                ColumnRole::Y => columns.y = Some(name),
                ColumnRole::Optional(usual) => _ = columns.optional.insert(usual.into(), name),
            }
        }
        columns
    }

    fn load(&self, path: &Path) -> Result<(Recorded, Summary), Failure> {
        Ok(formats::load_recording(path, &self.columns())?)
    }

    fn name_states(&self, recorded: &mut Recorded) {
        let said = self
            .resting
            .iter()
            .map(|it| (it, true))
            .chain(self.not_resting.iter().map(|it| (it, false)));
        for (name, rests) in said {
            let states = recorded.recording.details().states.iter();
            let known = states.filter(|state| state.eq_ignore_ascii_case(name.trim())).cloned();
            let states = Vec::from_iter(known.chain([name.trim().into()]));
            recorded.activities.extend(states.into_iter().map(|it| (it, Activity::chosen(rests))));
        }
    }

    fn override_in(&self, placement: &mut Placement) {
        placement.scale = self.scale.unwrap_or(placement.scale);
        placement.offset = self.offset.unwrap_or(placement.offset);
        placement.flip_y = self.flip_y.unwrap_or(placement.flip_y);
        placement.fps = self.fps.or(placement.fps);
    }

    /// A recording that is the file itself and that the flags are about. What they leave unsaid is fitted.
    pub fn alone(&self, file: &Path) -> Result<Option<(Maze, Summary)>, Failure> {
        let is_about_file = self.has_details() && self.recording.is_none();
        // Numbers under no header pass for a grid, until columns are named.
        let is_recording = |format| {
            format == SourceFormat::Recording
                || format == SourceFormat::Sheet && !self.column.is_empty()
        };
        if !(is_about_file && formats::source_format(file).is_some_and(is_recording)) {
            return Ok(None);
        }
        let (recorded, summary) = self.load(file)?;
        Ok(Some((self.on_open_floor(recorded)?, summary)))
    }

    pub fn on_open_floor(&self, mut recorded: Recorded) -> Result<Maze, Failure> {
        // Its frame rate says how fast its agents are, and so how large.
        recorded.placement.fps = self.fps.or(recorded.placement.fps);
        recorded.fit();
        // An offset is meant for the scale and the flip that are given with it, not for fitted ones.
        if self.offset.is_some() {
            (recorded.placement.scale, recorded.placement.flip_y) = (1.0, false);
        }
        self.override_in(&mut recorded.placement);
        self.name_states(&mut recorded);
        if self.offset.is_none() {
            recorded.fit_offset();
        }
        Maze::around(recorded).map_err(Failure::of_flag(PLACING))
    }

    /// Attaches, moves or removes a maze's recording. Gives the summary of one that is read.
    pub fn apply(&self, maze: &mut Maze) -> Result<Option<Summary>, Failure> {
        if let Some(path) = &self.recording {
            let (recorded, mut summary) = self.load(path)?;
            return self.attach(maze, recorded, &mut summary).map(|()| Some(summary));
        }
        let kept = maze.recording().filter(|_| !self.no_recording).cloned();
        let placed = kept.map(|recorded| self.placed_on(maze, recorded));
        let played = if placed.is_some() { maze.play(placed) } else { maze.set_recording(None) };
        played.map(|()| None).map_err(Failure::of_flag(PLACING))
    }

    pub fn attach(
        &self,
        maze: &mut Maze,
        recorded: Recorded,
        summary: &mut Summary,
    ) -> Result<(), Failure> {
        let mut recorded = self.placed_on(maze, maze.as_its_game_says(recorded));
        let is_unplaced = self.scale.is_none() && self.offset.is_none();
        if is_unplaced && let Some(placed) = maze.in_source_units(&recorded) {
            recorded = placed;
            summary.notes.push(describe::IN_SOURCE_UNITS.into());
            if maze.placed_mesh().is_some() {
                summary.drop_guess_of_height();
            }
        } else if is_unplaced && maze.centre_in_cells(&mut recorded) {
            summary.notes.push(describe::IN_WHOLE_CELLS.into());
        }
        maze.play(Some(recorded)).map_err(Failure::of_flag(PLACING))
    }

    fn placed_on(&self, maze: &Maze, mut recorded: Recorded) -> Recorded {
        let placement = &mut recorded.placement;
        if self.flip_y == Some(true) && !placement.flip_y {
            placement.offset[1] = f64::from(maze.size().height()) - placement.offset[1];
        }
        self.override_in(placement);
        self.name_states(&mut recorded);
        recorded
    }

    /// Refuses what could apply to no recording that a game may send.
    pub fn check_for_link(&self) -> Result<(), Failure> {
        if self.recording.is_some() {
            return Err(Failure::RecordingForLink);
        }
        let mut placement = Placement::default();
        self.override_in(&mut placement);
        placement.check().map_err(Failure::of_flag(PLACING))
    }

    /// Refuses flags that have no recording to be about.
    pub fn check_use(&self, maze: &Maze) -> Result<(), Failure> {
        let is_idle = self.has_details() && maze.recording().is_none()
            || !self.column.is_empty() && self.recording.is_none();
        let states =
            maze.recording().map_or(&[][..], |recorded| &recorded.recording.details().states);
        let is_unknown =
            |name: &&String| !states.iter().any(|it| it.eq_ignore_ascii_case(name.trim()));
        match self.resting.iter().chain(&self.not_resting).find(is_unknown) {
            _ if is_idle => Err(Failure::NoRecording),
            Some(name) => Err(Failure::NoSuchState {
                name: name.clone(),
                states: describe::shortened(&states.join(", "), 200),
            }),
            None => Ok(()),
        }
    }
}

pub fn warn_if_misplaced(maze: &Maze) {
    if let Some(recorded) = maze.recording().filter(|recorded| !maze.holds(recorded)) {
        let [[x0, y0], [x1, y1]] = recorded.bounds();
        terminal::warn(format_args!(
            "the recording reaches from {x0:.1},{y0:.1} to {x1:.1},{y1:.1}, beyond the maze's {} cells; place it with --scale, --offset and --flip-y",
            maze.size()
        ));
    }
}

/// Adds where a maze's recording lies, if it has one.
pub fn with_placement(report: CommandReport, maze: &Maze) -> CommandReport {
    let Some(Recorded { recording, placement, .. }) = maze.recording() else { return report };
    let (Placement { scale, offset: [x, y], flip_y, .. }, tick_ms) =
        (*placement, maze.settings().exact_tick_ms());
    let tick_ms = if tick_ms.fract() == 0.0 {
        json!(tick_ms as u32)
    } else {
        json!((tick_ms * 1e3).round() / 1e3)
    };
    let is_timed = placement.fps.is_some() || recording.time_unit() != TimeUnit::Ticks;
    let whose = if is_timed { "" } else { ", as in the maze (--fps sets another rate)" };
    let flip = if flip_y { ", y up" } else { "" };
    let fields: Value = json!({
        "agents": recording.agents(), "last_tick": maze.last_recorded_tick(),
        "scale": scale, "offset": [x, y], "flip_y": flip_y, "tick_ms": tick_ms,
    });
    report
        .row(
            "recording",
            format!(
                "scale {}, origin at {},{}{flip}, {tick_ms} ms a tick{whose}",
                scale as f32, x as f32, y as f32
            ),
        )
        .field("recording", fields)
}
