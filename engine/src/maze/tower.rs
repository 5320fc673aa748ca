use super::{Maze, MazeError, Tile};
use crate::grid::{Cell, Grid, Rect, Size};

/// A tower. Its cells are walls; it does not shoot, and its other figures are only kept.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tower {
    /// The top-left cell.
    pub at: Cell,
    /// The extent, one cell by default.
    pub size: Size,
    /// How far it reaches from its centre, in cells.
    pub range: f64,
    /// The health that a shot takes.
    pub damage: f64,
    /// The time from one shot to the next.
    pub interval_ms: u32,
}

impl Tower {
    /// A tower of one cell that does 1 damage a second.
    pub const fn new(at: Cell, range: f64) -> Self {
        Self { at, size: Size::ONE, range, damage: 1.0, interval_ms: 1000 }
    }

    /// Its cells.
    pub const fn area(&self) -> Rect {
        Rect::new(self.at, self.size.width() as i32, self.size.height() as i32)
    }

    fn check(&self) -> Result<(), MazeError> {
        let figures = [("range", self.range), ("damage", self.damage)];
        match figures.into_iter().find(|(_, value)| !(0.0..=1e6).contains(value)) {
            Some((name, value)) => {
                Err(MazeError::bad_value(name, "a number from 0 to a million", value))
            }
            None if self.interval_ms == 0 => Err(MazeError::bad_value("interval_ms", "above 0", 0)),
            None => Ok(()),
        }
    }
}

/// What a Maze Defence line says that the cells do not, so that the maze can be written as one again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DefenceTiles {
    pub cells_per_tile: u32,
    /// In the game's units.
    pub tile_length: f32,
}

impl DefenceTiles {
    pub fn new(cells_per_tile: u32, tile_length: f32) -> Result<Self, MazeError> {
        if cells_per_tile == 0 {
            Err(MazeError::bad_value("cells_per_tile", "above 0", 0))
        } else if !(tile_length > 0.0 && tile_length.is_finite()) {
            Err(MazeError::bad_value("tile_length", "a number above 0", tile_length))
        } else {
            Ok(Self { cells_per_tile, tile_length })
        }
    }
}

impl Maze {
    /// The towers, in the order that they were added.
    pub fn towers(&self) -> &[Tower] {
        &self.towers
    }

    /// Puts these towers in the place of those it has, and paints their cells as walls. They must lie
    /// inside the maze, and apart. Painting floor on any cell of a tower removes all of it.
    pub fn set_towers(&mut self, towers: Vec<Tower>) -> Result<(), MazeError> {
        let mut is_taken =
            Grid::filled(if towers.is_empty() { Size::ONE } else { self.size() }, false);
        for tower in &towers {
            let Rect { min, max } = tower.area();
            tower.check()?;
            [min, Cell::new(max.x - 1, max.y - 1)]
                .into_iter()
                .try_for_each(|cell| self.check_inside(cell))?;
            if let Some(cell) = tower.area().cells().find(|&cell| is_taken.get(cell) == Some(true))
            {
                return Err(MazeError::SecondTower(cell));
            }
            tower.area().cells().for_each(|cell| is_taken.set(cell, true));
        }
        self.paint(towers.iter().flat_map(|tower| tower.area().cells()), Tile::Wall);
        self.towers = towers;
        Ok(())
    }

    /// Whether it came from a Maze Defence line, and so may be written as one.
    pub fn is_from_maze_defence(&self) -> bool {
        self.defence_tiles.is_some()
    }

    /// Drops the towers that are no longer all wall, and gives them.
    pub(super) fn take_broken_towers(&mut self) -> Vec<Tower> {
        let is_broken =
            |tower: &mut Tower| !tower.area().cells().all(|cell| self.tiles.is_wall(cell));
        self.towers.extract_if(.., is_broken).collect()
    }

    /// Takes the towers of a newer reading of its source, where its own cells leave them standing.
    pub(crate) fn take_towers_from(&mut self, source: &Self) {
        if source.defence_tiles.is_some() {
            (self.towers, self.defence_tiles) = (source.towers.clone(), source.defence_tiles);
            self.take_broken_towers();
        }
    }
}
