use std::str::FromStr;

use glam::Vec2;

use super::{Maze, MazeError, NumberSpec, Tile};
use crate::geometry::{Cell, Grid, Rect, Size};

/// Whom a tower shoots, of those in range. Ties go to the lower id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aim {
    /// The one nearest to it.
    #[default]
    Nearest,
    /// The one with the least way left to its exit.
    First,
}

impl Aim {
    /// The lower-case name used on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Nearest => "nearest",
            Self::First => "first",
        }
    }
}

impl FromStr for Aim {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        let found = [Self::Nearest, Self::First]
            .into_iter()
            .find(|aim| aim.name().eq_ignore_ascii_case(text));
        found.ok_or_else(|| MazeError::bad_value("aim", "nearest or first", text))
    }
}

/// A tower. Its cells are walls, and it shoots one agent at a time that has health.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    /// Whom it shoots.
    pub aim: Aim,
}

impl Tower {
    /// The limits of its range, and what a new one has.
    pub const RANGE: NumberSpec = NumberSpec::new(("range", "Range", "cells"), [0.0, 1e6], 4.0)
        .with_help("How far it reaches from its centre. Walls do not stop its shots.");
    /// The same of its damage.
    pub const DAMAGE: NumberSpec = NumberSpec::new(("damage", "Damage", "a shot"), [0.0, 1e6], 1.0)
        .with_help("The health that a shot takes.");
    /// The same of the time between its shots.
    pub const INTERVAL: NumberSpec =
        NumberSpec::new(("interval_ms", "Shoots every", "ms"), [1.0, 4e9], 1000.0)
            .with_help("The time from one shot to the next.")
            .of_whole_numbers();

    /// Its middle, in cells.
    pub fn centre(&self) -> Vec2 {
        Vec2::new(
            self.at.x as f32 + self.size.width() as f32 / 2.0,
            self.at.y as f32 + self.size.height() as f32 / 2.0,
        )
    }

    /// A tower of one cell that does 1 damage a second.
    pub const fn new(at: Cell, range: f64) -> Self {
        Self { at, size: Size::ONE, range, damage: 1.0, interval_ms: 1000, aim: Aim::Nearest }
    }

    /// Its cells.
    pub const fn area(&self) -> Rect {
        Rect::new(self.at, self.size.width() as i32, self.size.height() as i32)
    }

    pub(super) fn check(&self) -> Result<(), MazeError> {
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
pub struct DefenceTiles {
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
        &self.scenario.towers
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
        self.scenario.towers = towers;
        Ok(())
    }

    /// Changes one figure of every tower, timed ones too, by its name after `tower_`.
    pub(super) fn set_for_towers(
        &mut self,
        name: &str,
        value: &str,
    ) -> Option<Result<(), MazeError>> {
        let number = |spec: NumberSpec| spec.check(spec.parse(value)?);
        let change = |tower: &mut Tower| {
            Some(match name {
                "range" => number(Tower::RANGE).map(|range| tower.range = range),
                "damage" => number(Tower::DAMAGE).map(|damage| tower.damage = damage),
                "interval_ms" => number(Tower::INTERVAL).map(|ms| tower.interval_ms = ms as u32),
                "aim" => value.parse().map(|aim| tower.aim = aim),
                _ => return None,
            })
        };
        let timed = self.level.edits.iter_mut().filter_map(|edit| match &mut edit.change {
            super::Change::Add(super::Feature::Tower(tower)) => Some(tower),
            _ => None,
        });
        self.scenario.towers.iter_mut().chain(timed).for_each(|tower| _ = change(tower));
        change(&mut Tower::new(Cell::new(0, 0), 0.0))
    }

    /// Whether it came from a Maze Defence line, and so may be written as one.
    pub fn is_from_maze_defence(&self) -> bool {
        self.defence_tiles.is_some()
    }

    /// Drops the towers that are no longer all wall, and gives them.
    pub(super) fn take_broken_towers(&mut self) -> Vec<Tower> {
        let is_broken =
            |tower: &mut Tower| !tower.area().cells().all(|cell| self.level.tiles.is_wall(cell));
        self.scenario.towers.extract_if(.., is_broken).collect()
    }

    /// Takes the towers of a newer reading of its source, where its own cells leave them standing.
    pub fn take_towers_from(&mut self, source: &Self) {
        if source.defence_tiles.is_some() {
            (self.scenario.towers, self.defence_tiles) =
                (source.scenario.towers.clone(), source.defence_tiles);
            self.take_broken_towers();
        }
    }
}
