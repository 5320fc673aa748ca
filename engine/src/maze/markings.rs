//! What a designer notes on cells, which changes no run: locks, and the names of regions.

use super::{Maze, MazeError};
use crate::geometry::{Cell, Rect};

impl Maze {
    /// Whether suggested fixes must leave a cell alone.
    pub fn is_locked(&self, cell: Cell) -> bool {
        self.annotations.locks.contains(cell)
    }

    /// Whether any cell is locked.
    pub fn has_locks(&self) -> bool {
        !self.annotations.locks.is_empty()
    }

    /// Locks or unlocks cells. Those outside the maze are passed over.
    pub fn lock(&mut self, cells: impl IntoIterator<Item = Cell>, is_locked: bool) {
        self.annotations.locks.change(self.size(), cells, |_| is_locked);
    }

    pub fn locked_areas(&self) -> impl Iterator<Item = Rect> {
        self.annotations.locks.areas()
    }

    /// The names that the designer has given, each to the region round a cell.
    pub fn region_names(&self) -> impl ExactSizeIterator<Item = (Cell, &str)> {
        self.annotations.region_names.iter().map(|(&cell, name)| (cell, name.as_str()))
    }

    /// Names the region round a cell. On the navmesh, this replaces the name made from its shape.
    pub fn name_region(&mut self, cell: Cell, name: impl Into<String>) -> Result<(), MazeError> {
        self.check_inside(cell)?;
        self.annotations.region_names.insert(cell, name.into());
        Ok(())
    }

    /// Takes back the name that was given at a cell.
    pub fn unname_region(&mut self, cell: Cell) -> Option<String> {
        self.annotations.region_names.remove(&cell)
    }
}
