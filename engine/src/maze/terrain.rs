//! What the maze's walls are at a given tick.

use std::sync::Arc;

use super::{Maze, Tick};
use crate::grid::{Cell, Grid, polygon};

/// What a cell is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tile {
    /// Agents can stand here.
    Floor,
    /// Agents cannot.
    Wall,
}

impl Grid<Tile> {
    /// Whether a cell is inside the grid and floor.
    #[inline]
    pub fn is_floor(&self, cell: Cell) -> bool {
        self.get(cell) == Some(Tile::Floor)
    }

    /// The floor cells of the bottom edge.
    pub fn bottom_openings(&self) -> impl Iterator<Item = Cell> {
        let y = self.size().height() as i32 - 1;
        let edge = (0..self.size().width() as i32).map(move |x| Cell::new(x, y));
        edge.filter(|&cell| self.is_floor(cell))
    }
}

impl Maze {
    /// The walls in force at a tick: those drawn, as edited by then, and the cells under obstacles.
    pub fn walls_at(&self, tick: Tick) -> Arc<Grid<Tile>> {
        let mut tiles = Arc::clone(self.shared_tiles());
        for edit in self.edits().iter().take_while(|edit| edit.tick <= tick) {
            Arc::make_mut(&mut tiles).set(edit.change.cell(), edit.change.tile());
        }
        for obstacle in self.obstacles().iter().filter(|obstacle| !obstacle.passable) {
            let tiles = Arc::make_mut(&mut tiles);
            for cell in polygon::covered_cells(&obstacle.footprint, self.size()) {
                tiles.set(cell, Tile::Wall);
            }
        }
        tiles
    }

    /// The tick of the latest edit in force at `tick`, or 0: ticks that agree on it have the same
    /// walls.
    pub fn walls_since(&self, tick: Tick) -> Tick {
        let in_force = self.edits().partition_point(|edit| edit.tick <= tick);
        self.edits()[..in_force].last().map_or(0, |edit| edit.tick)
    }

    /// Whether any group has an exit, or the exit row is on and at some time has a way into it.
    pub fn has_way_out(&self) -> bool {
        let bottom = self.size().height() as i32 - 1;
        let opens_later = || {
            let mut changes = self.edits().iter().map(|edit| edit.change);
            changes.any(|change| change.tile() == Tile::Floor && change.cell().y == bottom)
        };
        self.groups().iter().any(|group| group.exits().len() > 0)
            || self.settings().exit_row
                && (self.tiles().bottom_openings().next().is_some() || opens_later())
    }
}
