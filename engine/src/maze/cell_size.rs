use std::fmt;
use std::str::FromStr;

use super::MazeError;

/// The side of a cell in an editor's units, for a level that is not tied to a grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellSize(f64);

/// It is never NaN.
impl Eq for CellSize {}

impl CellSize {
    /// Checks that a size is from a millionth to a million.
    pub fn new(units: f64) -> Result<Self, MazeError> {
        (1e-6..=1e6).contains(&units).then_some(Self(units)).ok_or_else(|| refusal(units))
    }

    /// The size.
    pub fn units(self) -> f64 {
        self.0
    }
}

fn refusal(found: impl ToString) -> MazeError {
    MazeError::bad_value("cell size", "a number from 0.000001 to 1000000", found)
}

impl FromStr for CellSize {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        Self::new(text.trim().parse().map_err(|_| refusal(text))?)
    }
}

impl fmt::Display for CellSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
