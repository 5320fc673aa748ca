use std::fmt;

use super::Cell;

/// A width and height in cells, known to be within the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u32,
    height: u32,
}

const MAX_SIDE: u64 = 16_384;
const MAX_CELLS: u64 = 64_000_000;

/// A size that is empty or too large.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a size of {width} x {height} is out of range: each side must be 1 to {MAX_SIDE} cells, \
     with at most {MAX_CELLS} cells in all"
)]
pub struct SizeError {
    width: u64,
    height: u64,
}

impl Size {
    pub const ONE: Self = Self { width: 1, height: 1 };

    /// Checks a size, so that nothing is ever allocated for one that a file merely claims.
    pub fn new(width: u64, height: u64) -> Result<Self, SizeError> {
        let sides = 1..=MAX_SIDE;
        if sides.contains(&width) && sides.contains(&height) && width * height <= MAX_CELLS {
            Ok(Self { width: width as u32, height: height as u32 })
        } else {
            Err(SizeError { width, height })
        }
    }

    /// The number of columns.
    pub const fn width(self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> u32 {
        self.height
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Whether a cell lies inside.
    pub const fn contains(self, cell: Cell) -> bool {
        (cell.x as u32) < self.width && (cell.y as u32) < self.height
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height as i32)
            .flat_map(move |y| (0..self.width as i32).map(move |x| Cell::new(x, y)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {}", self.width, self.height)
    }
}
