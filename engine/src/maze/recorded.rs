//! A recording, which plays in place of the maze's own crowd.

use glam::DMat2;

use super::{Maze, MazeError, Number, Source, Tick, Tile};
use crate::geometry::{Grid, Size};
use crate::recording::{Placement, Recorded};

const MOST_TICKS: f64 = 10_000_000.0;
/// Open floor that is any narrower would pass for a doorway.
const NARROWEST: u64 = 10;

impl Maze {
    /// Open floor that reaches as far as the recording does where it is placed, playing it. It has the
    /// walls and exits that the game sent.
    pub fn around(recorded: Recorded) -> Result<Self, MazeError> {
        recorded.placement.check()?;
        if recorded.recording.extras.has_mesh() {
            return Self::on_sent_mesh(recorded);
        }
        let [width, height] = recorded.far_corner().map(|extent| extent.max(NARROWEST));
        let size = Size::new(width, height).map_err(|_| {
            MazeError::bad_value(
                "scale",
                "small enough for the recording to fit a maze",
                recorded.placement.scale,
            )
        })?;
        let mut maze = Self::new(Grid::filled(size, Tile::Floor));
        if let Some(metres) = recorded.recording.metres_per_unit() {
            // A cell's size changes no result, so one that is out of range can stay unsaid.
            _ = maze.settings_mut().set(Number::CellMetres, metres / recorded.placement.scale);
        }
        maze.lay_recorded_level(&recorded)?;
        maze.play(Some(recorded)).map(|()| maze)
    }

    /// The recording that a run plays, whatever the model.
    pub fn recording(&self) -> Option<&Recorded> {
        self.recording.as_ref()
    }

    /// The tick on which that ends.
    pub fn last_recorded_tick(&self) -> Option<Tick> {
        self.recording()
            .map(|recorded| recorded.tick_of(recorded.recording.times()[1]).round() as Tick)
    }

    /// Attaches or replaces a recording, whose frame rate then sets the length of a tick. With `None`
    /// the maze's own crowd runs again, as it was.
    pub fn set_recording(&mut self, recorded: Option<Recorded>) -> Result<(), MazeError> {
        if let Some(recorded) = &recorded {
            recorded.placement.check()?;
            if recorded.tick_of(recorded.recording.times()[1]) > MOST_TICKS {
                return Err(MazeError::TooMany {
                    what: "recorded ticks",
                    limit: MOST_TICKS as usize,
                });
            }
        }
        self.settings_mut().recorded_tick_ms = recorded.as_ref().and_then(Recorded::tick_ms);
        self.recording = recorded;
        Ok(())
    }

    /// Whether a recording, as it is placed, stays within a cell of the maze and its margin. On a
    /// mesh it is enough that most of it does, since agents can fall off.
    pub fn holds(&self, recorded: &Recorded) -> bool {
        let ([min, max], size) = (recorded.bounds(), self.size());
        let (extent, slack) = ([size.width(), size.height()], f64::from(self.spawn_margin() + 1));
        (0..2).all(|axis| min[axis] >= -slack && max[axis] <= f64::from(extent[axis]) + slack)
            || self.is_walked_by(recorded)
    }

    /// A game logs positions in its level's units. This places a recording in those of the maze's
    /// source, if it fits in them and not as it is placed now.
    pub fn in_source_units(&self, recorded: &Recorded) -> Option<Recorded> {
        if let Some(placed) = self.on_mesh_axes(recorded) {
            return Some(placed);
        }
        // A mesh's units are about as large as its cells, so a run in them may well fit as either.
        let is_in_doubt = self.placed_mesh().is_some() || !self.holds(recorded);
        let (source, mut placed) = (self.source().filter(|_| is_in_doubt)?, recorded.clone());
        let ([width, height], placement) = (source.units_per_cell, &mut placed.placement);
        if width != height || source.axes != Source::UPRIGHT {
            let to_cells = source.transform().inverse();
            (placement.scale, placement.offset) = (width.recip(), to_cells.translation.into());
            placement.axes = (to_cells.matrix2 * width).to_cols_array_2d();
            return (!placement.flip_y && self.holds(&placed)).then_some(placed);
        }
        placement.scale = width.recip();
        placement.offset = source.origin.map(|origin| 0.0 - origin / width);
        if placement.flip_y {
            placement.offset[1] = self.size().height().into();
        }
        self.holds(&placed).then_some(placed)
    }

    /// A game on tiles logs which tile an agent is on. This puts such agents in the middle of their cells,
    /// and says whether it has.
    pub fn centre_in_cells(&self, recorded: &mut Recorded) -> bool {
        let placement = recorded.placement;
        let is_on_tiles = placement.scale == 1.0
            && self.placed_mesh().is_none()
            && self.holds(recorded)
            && recorded.recording.is_in_whole_units();
        if is_on_tiles {
            let [x, y] = placement.offset;
            recorded.placement.offset = [x + 0.5, y + if placement.flip_y { -0.5 } else { 0.5 }];
        }
        is_on_tiles
    }

    /// Places a recording by what its game says of its cells and of which way is up.
    pub fn as_its_game_says(&self, mut recorded: Recorded) -> Recorded {
        let (extras, placement) = (&recorded.recording.extras, &mut recorded.placement);
        if let Some(cell) =
            extras.cell.filter(|_| self.source().is_none() && self.level.placed_mesh.is_none())
        {
            placement.scale = cell.recip();
        }
        // A mesh's own coordinates are the game's already.
        if extras.is_y_up && !placement.flip_y && self.placed_mesh().is_none() {
            let is_below_origin = placement.up.split(recorded.recording.corners[1]).plan.y <= 0.0;
            placement.flip_y = true;
            placement.offset[1] = if is_below_origin { 0.0 } else { self.size().height().into() };
        }
        recorded
    }

    /// Changes where and how fast its recording plays, if it has one.
    pub fn place_recording(&mut self, placement: Placement) -> Result<(), MazeError> {
        self.play(self.recording.clone().map(|recorded| Recorded { placement, ..recorded }))
    }
}

impl Recorded {
    /// The cells that a maze needs for it: a cell to spare beyond its agents, unless its level ends later.
    fn far_corner(&self) -> [u64; 2] {
        let ([_, agents], [_, all]) = (self.main_bounds(), self.bounds_with_level());
        [0, 1].map(|axis| match all[axis] {
            level if level > agents[axis] => (level - 1e-6).ceil() as u64,
            _ => (agents[axis] as u64).saturating_add(2),
        })
    }
}

impl Placement {
    /// Refuses one that no maze would take.
    pub fn check(self) -> Result<(), MazeError> {
        if !(1e-12..=1e6).contains(&self.scale) {
            Err(MazeError::bad_value("scale", "above 0 and at most a million", self.scale))
        } else if let Some(far) =
            self.offset.into_iter().find(|value| !(-1e15..=1e15).contains(value))
        {
            Err(MazeError::bad_value("offset", "a number of cells", far))
        } else if !(1e-6..=1e6).contains(&DMat2::from_cols_array_2d(&self.axes).determinant().abs())
        {
            Err(MazeError::bad_value(
                "axes",
                "two different directions",
                format!("{:?}", self.axes),
            ))
        } else if let Some(fps) = self.fps.filter(|fps| !(0.1..=1000.0).contains(fps)) {
            Err(MazeError::bad_value("fps", "from 0.1 to 1000", fps))
        } else {
            Ok(())
        }
    }
}
