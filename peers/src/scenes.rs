//! The inputs that rows share.

use std::ops::Range;
use std::path::Path;

use glam::Vec2;
use jamscope_engine::generate::scatter;
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{GroupId, Maze, Model, Steering};
use jamscope_formats as formats;
use jamscope_formats::Format;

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
    fn side(&self) -> usize {
        (self.units - 1).isqrt() + 1
    }

    fn wall_x(&self) -> usize {
        self.side() + 4
    }

    fn exit_x(&self) -> usize {
        self.wall_x() + 5
    }

    fn gap(&self) -> Range<usize> {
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

pub fn steered(maze: &Maze, model: Model, steering: Steering) -> Maze {
    let mut maze = maze.clone();
    (maze.settings_mut().model, maze.settings_mut().steering) = (model, steering);
    maze
}

/// A horde's maze from rectangles, each a symbol with its columns and rows. Later ones lie on top,
/// and the rest is wall.
fn drawn(areas: &[(char, Range<i32>, Range<i32>)]) -> Fallible<Maze> {
    let width = areas.iter().map(|area| area.1.end).max().unwrap_or(0) + 1;
    let height = areas.iter().map(|area| area.2.end).max().unwrap_or(0) + 1;
    let symbol = |x, y| {
        let on_top = areas.iter().rfind(|area| area.1.contains(&x) && area.2.contains(&y));
        on_top.map_or('#', |area| area.0)
    };
    let row = |y| (0..width).map(move |x| symbol(x, y)).chain(['\n']);
    let mut maze = Format::Text.parse(&(0..height).flat_map(row).collect::<String>())?;
    maze.settings_mut().model = Model::Horde;
    Ok(maze)
}

#[derive(Clone, Copy)]
pub enum Turn {
    None,
    /// An L-bend.
    Bend,
    /// A U-turn round a wall one cell thick.
    Back,
}

/// A full square room, and a corridor from it that turns after 24 cells and ends in exits.
pub fn corridor(turn: Turn, width: i32, room: i32) -> Fallible<Maze> {
    let (top, corner) = (1 + room / 2 - width / 2, room + 25);
    let (bottom, far) = (top + width, corner + width);
    let back = bottom + 1..bottom + 1 + width;
    let mut areas = vec![('b', 1..room + 1, 1..room + 1), ('.', room + 1..corner, top..bottom)];
    areas.extend(match turn {
        Turn::None => vec![
            ('.', corner..corner + 24, top..bottom),
            ('E', corner + 24..corner + 25, top..bottom),
        ],
        Turn::Bend => {
            vec![('.', corner..far, top..bottom + 24), ('E', corner..far, bottom + 24..bottom + 25)]
        }
        Turn::Back => vec![
            ('.', corner..far, top..back.end),
            ('.', room + 4..corner, back.clone()),
            ('E', room + 3..room + 4, back),
        ],
    });
    drawn(&areas)
}

/// Two doors that are two cells wide, and 168 agents who are nearer the upper one.
pub fn twin_doors() -> Fallible<Maze> {
    drawn(&[
        ('.', 1..20, 1..22),
        ('b', 2..16, 2..14),
        ('.', 20..21, 6..8),
        ('.', 20..21, 15..17),
        ('.', 21..43, 1..22),
        ('E', 43..44, 8..13),
    ])
}

/// Agents walk freely here, so each spends about as many ticks in it.
pub fn is_beyond_twin_door(position: Vec2) -> bool {
    (23.0..27.0).contains(&position.x)
}

/// The filmed experiment in cells of half a metre: 75 people in a hall 5.5 m wide, and a door 1 m deep.
pub fn bottleneck(width: i32) -> Fallible<Maze> {
    let door = 6 - width / 2..6 - width / 2 + width;
    drawn(&[
        ('.', 1..9, 1..12),
        ('b', 2..8, 1..12),
        ('b', 1..2, 2..11),
        ('.', 9..11, door),
        ('.', 11..16, 1..12),
        ('E', 16..17, 1..12),
    ])
}

/// Makes a cell half a metre, and each agent JuPedSim's usual person: 0.4 m wide, at 1.2 m/s.
pub fn fill_with_people(maze: &mut Maze) -> Fallible {
    let settings = [("cell_metres", "0.5"), ("radius", "0.4"), ("speed", "2.4"), ("tick_ms", "30")];
    Ok(settings.into_iter().try_for_each(|(name, value)| maze.set(name, value))?)
}

/// Ticks below `end`, spread evenly and in no order: multiples of the golden ratio.
pub fn scattered_ticks(count: u32, end: u32) -> impl Iterator<Item = u32> {
    let golden = (1.0 + 5f64.sqrt()) / 2.0;
    (1..=count).map(move |number| ((f64::from(number) * golden).fract() * f64::from(end)) as u32)
}

/// Floor cells all over a maze, in no order, that hold no agent and no exit.
pub fn scattered_floor(maze: &Maze) -> impl Iterator<Item = Cell> {
    let (size, exits) = (maze.size(), maze.groups()[0].exits().collect::<Vec<_>>());
    let taken =
        std::collections::BTreeSet::from_iter(maze.agents().map(|(cell, _)| cell).chain(exits));
    scattered_ticks(u32::MAX, size.area() as u32)
        .map(move |index| Cell::new((index % size.width()) as i32, (index / size.width()) as i32))
        .filter(move |cell| maze.tiles().is_floor(*cell) && !taken.contains(cell))
}
