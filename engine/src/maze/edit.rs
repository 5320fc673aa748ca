use std::{fmt, str::FromStr};

use super::{MazeError, Tick, Tile};
use crate::grid::Cell;

/// Something that happens to the maze during a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// The cell becomes a wall. An agent on it moves to the nearest free place.
    Wall(Cell),
    /// The cell becomes floor.
    Floor(Cell),
}

impl Change {
    /// The cell that changes.
    pub fn cell(self) -> Cell {
        match self {
            Self::Wall(cell) | Self::Floor(cell) => cell,
        }
    }

    pub(super) fn tile(self) -> Tile {
        match self {
            Self::Wall(_) => Tile::Wall,
            Self::Floor(_) => Tile::Floor,
        }
    }
}

/// A change that is in force from one tick's state on. As text: `20:wall:12,7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// The first tick whose state shows the change.
    pub tick: Tick,
    /// What happens.
    pub change: Change,
}

impl Edit {
    /// A change at a tick.
    pub const fn new(tick: Tick, change: Change) -> Self {
        Self { tick, change }
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.change {
            Change::Wall(_) => "wall",
            Change::Floor(_) => "floor",
        };
        let Cell { x, y } = self.change.cell();
        write!(f, "{}:{kind}:{x},{y}", self.tick)
    }
}

impl FromStr for Edit {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        let parse = || {
            let (tick, rest) = text.split_once(':')?;
            let change = match rest.split_once(':')? {
                ("wall", cell) => Change::Wall(cell.parse().ok()?),
                ("floor", cell) => Change::Floor(cell.parse().ok()?),
                _ => return None,
            };
            Some(Self::new(tick.parse().ok()?, change))
        };
        parse().ok_or_else(|| MazeError::bad_value("edit", "TICK:wall:X,Y or TICK:floor:X,Y", text))
    }
}
