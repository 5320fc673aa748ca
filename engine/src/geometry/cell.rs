use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use glam::Vec2;

use super::Direction;

/// Column `x`, row `y`, from the top left. It covers `[x, x+1) × [y, y+1)`.
///
/// Cells sort in reading order: by row, then by column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

/// Adding this rounds a number below 2²² to a whole one, and leaves that in the low bits of the sum.
pub(super) const ROUNDER: f32 = 12_582_912.0;

/// [`Cell::containing`] without its saturating casts, which a substep would spend much of its time
/// in. It is the same within four million cells; beyond that, it is some cell far outside any maze.
#[inline]
pub(crate) fn cell_at(position: Vec2) -> Cell {
    let floor = |value: f32| {
        let shifted = value + ROUNDER;
        let nearest = shifted.to_bits().wrapping_sub(ROUNDER.to_bits());
        nearest.wrapping_sub((shifted - ROUNDER > value).into()) as i32
    };
    Cell::new(floor(position.x), floor(position.y))
}

impl Cell {
    /// The cell at column `x`, row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell that covers a position.
    #[inline]
    pub fn containing(Vec2 { x, y }: Vec2) -> Self {
        // `f32::floor` is a library call on baseline x86-64, and this runs for every agent.
        let floor =
            |value: f32| (value as i32).saturating_sub((value < value as i32 as f32).into());
        Self::new(floor(x), floor(y))
    }

    /// The position of the cell's middle.
    pub fn centre(self) -> Vec2 {
        Vec2::new(self.x as f32 + 0.5, self.y as f32 + 0.5)
    }

    /// The steps to another cell along rows and columns.
    pub fn steps_to(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).saturating_add(self.y.abs_diff(other.y))
    }

    /// The adjacent cell on one side.
    pub fn neighbour(self, direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        Self::new(self.x + dx, self.y + dy)
    }
}

impl Ord for Cell {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// Text that is not of the form `X,Y`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a cell: expected two whole numbers, as in `12,7`")]
pub struct ParseCellError(String);

impl FromStr for Cell {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split_once(',')
            .and_then(|(x, y)| Some(Self::new(x.trim().parse().ok()?, y.trim().parse().ok()?)))
            .ok_or_else(|| ParseCellError(text.to_owned()))
    }
}
