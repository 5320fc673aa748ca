//! The inputs that rows share.

use std::{ops::Range, path::Path};

use jamscope_engine::{
    formats::{self, Format},
    generate::scatter,
    grid::Cell,
    maze::{GroupId, Maze, Model},
};

use crate::Fallible;

pub const PARIS_EXIT: Cell = Cell::new(512, 512);
/// What the app gives a run's keyframes.
pub const TIMELINE_BUDGET: usize = 256 << 20;

/// Agents scattered over a city, with one exit in the middle.
pub fn paris(data: &Path, agents: usize) -> Fallible<Maze> {
    let mut maze = formats::load(&data.join("movingai/Paris_0_1024.map"))?;
    maze.add_exit(GroupId::FIRST, PARIS_EXIT)?;
    scatter(&mut maze, GroupId::FIRST, agents)?;
    Ok(maze)
}

/// A square block of horde units, a wall with a door four cells wide, and a column of exits.
pub struct Door {
    pub units: usize,
}

impl Door {
    pub fn side(&self) -> usize {
        (self.units - 1).isqrt() + 1
    }

    pub fn wall_x(&self) -> usize {
        self.side() + 4
    }

    pub fn exit_x(&self) -> usize {
        self.wall_x() + 5
    }

    pub fn gap(&self) -> Range<usize> {
        self.side() / 2 - 2..self.side() / 2 + 2
    }

    pub fn maze(&self) -> Fallible<Maze> {
        let symbol = |x, y| match x {
            _ if x < self.side() && y * self.side() + x < self.units => 'b',
            _ if x == self.wall_x() && !self.gap().contains(&y) => '#',
            _ if x == self.exit_x() => 'E',
            _ => '.',
        };
        let row = |y| (0..=self.exit_x()).map(move |x| symbol(x, y)).chain(['\n']);
        let mut maze = Format::Text.parse(&(0..self.side()).flat_map(row).collect::<String>())?;
        maze.settings_mut().model = Model::Horde;
        Ok(maze)
    }
}

/// Ticks below `end`, spread evenly and in no order: multiples of the golden ratio.
pub fn scattered_ticks(count: u32, end: u32) -> impl Iterator<Item = u32> {
    let golden = (1.0 + 5f64.sqrt()) / 2.0;
    (1..=count).map(move |number| ((f64::from(number) * golden).fract() * f64::from(end)) as u32)
}
