//! How wide the floor is between walls.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use glam::DVec2;

use crate::geometry::{Cell, Direction, Grid, Position, Rect};
use crate::ground::Opening;
use crate::level::mesh::PlacedMesh;
use crate::maze::{Maze, Tile};

/// Passages wider than this are open floor.
const WIDEST: u32 = 24;
/// A wall that stands free and fits a square of this side is a pillar: a crowd goes round both sides.
const PILLAR: i32 = 4;
/// A door at a slant is sought this many cells to each side of a way.
const SLANT_REACH: i32 = 6;
/// A door is at a slant if its shorter side is at least this share of its longer.
const LEAST_SLANT: f64 = 0.25;
/// The cuts of so many cells are remembered, in about 40 MB.
const MOST_KNOWN: usize = 900_000;

/// A line of cells from one wall to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cut {
    pub line: Rect,
    /// How many of its cells are floor; the rest are pillars.
    pub width: u32,
    pub middle: Cell,
    pub axis: Axis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    X,
    Y,
}

impl Axis {
    pub fn other(self) -> Self {
        if self == Self::X { Self::Y } else { Self::X }
    }

    pub fn shift(self, cell: Cell, steps: i32) -> Cell {
        match self {
            Self::X => Cell::new(cell.x + steps, cell.y),
            Self::Y => Cell::new(cell.x, cell.y + steps),
        }
    }

    pub fn of(self, cell: Cell) -> i32 {
        if self == Self::X { cell.x } else { cell.y }
    }
}

impl Cut {
    /// The walls at its two ends.
    pub fn posts(self) -> [Cell; 2] {
        let last = Cell::new(self.line.max.x - 1, self.line.max.y - 1);
        [self.axis.shift(self.line.min, -1), self.axis.shift(last, 1)]
    }
}

/// The passages of one arrangement of walls, found as they are asked for.
pub(crate) struct Passages {
    walls: Arc<Grid<Tile>>,
    /// The map with its margin.
    ground: Rect,
    /// Where a storey runs on into another, the floor of that one, as it would lie on this sheet.
    beyond: HashSet<Cell>,
    known: HashMap<Cell, Option<Cut>>,
    openings: HashMap<Cell, Option<Opening>>,
}

impl Passages {
    pub fn new(maze: &Maze) -> Self {
        let ground = Rect::of(maze.size()).grown(maze.spawn_margin() as i32);
        let (known, openings) = Default::default();
        Self {
            walls: Arc::clone(maze.shared_tiles()),
            ground,
            beyond: maze.placed_mesh().map(floor_beyond_joins).unwrap_or_default(),
            known,
            openings,
        }
    }

    pub fn set_walls(&mut self, walls: &Arc<Grid<Tile>>) {
        if !Arc::ptr_eq(&self.walls, walls) {
            self.walls = Arc::clone(walls);
            self.known.clear();
            self.openings.clear();
        }
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.ground.contains(cell) && (!self.walls.is_wall(cell) || self.beyond.contains(&cell))
    }

    /// The narrower cut through a cell; `None` in open floor.
    pub fn narrowest_at(&mut self, cell: Cell) -> Option<Cut> {
        if let Some(&cut) = self.known.get(&cell) {
            return cut;
        }
        // A nook is narrow too, but a passage leads on both ways.
        let leads_on = |axis: Axis| [-1, 1].iter().all(|&way| self.is_open(axis.shift(cell, way)));
        let axes = [Axis::X, Axis::Y].into_iter().filter(|axis| leads_on(axis.other()));
        let cut = axes.filter_map(|axis| self.cut(cell, axis)).min_by_key(|cut| cut.width);
        if self.known.len() >= MOST_KNOWN {
            self.known.clear();
        }
        self.known.insert(cell, cut);
        cut
    }

    /// The door on a way, if it lies along neither axis. Its line is the box round it.
    pub fn slanted_door(&mut self, cells: &[Cell]) -> Option<Cut> {
        let openings = Vec::from_iter(cells.iter().map(|&cell| self.opening_at(cell)));
        let door = Opening::door_on(
            &Vec::from_iter(cells.iter().map(|&cell| Position::flat(centre(cell)))),
            &openings,
            0.0,
        )?;
        let (across, cell_at) = (door.0[1] - door.0[0], |at: DVec2| Cell::containing(at.as_vec2()));
        let [first, last] =
            [0.01, 0.99].map(|share| Rect::new(cell_at(door.0[0].plan + across * share), 1, 1));
        let sides = across.abs();
        (sides.min_element() >= LEAST_SLANT * sides.max_element()).then(|| Cut {
            line: first.union(last),
            width: (door.width().round() as u32).max(1),
            middle: cell_at(door.middle().plan),
            axis: if sides.x > sides.y { Axis::X } else { Axis::Y },
        })
    }

    fn opening_at(&mut self, cell: Cell) -> Option<Opening> {
        if let Some(&opening) = self.openings.get(&cell) {
            return opening;
        }
        let (here, near) = (centre(cell), Rect::new(cell, 1, 1).grown(SLANT_REACH).cells());
        let face = |wall: Cell| (wall, here.clamp(centre(wall) - 0.5, centre(wall) + 0.5));
        let mut walls = Vec::from_iter(near.filter(|&it| self.walls.is_wall(it)).map(face));
        walls.sort_by(|a, b| a.1.distance_squared(here).total_cmp(&b.1.distance_squared(here)));
        let solid = walls.into_iter().filter(|wall| self.pillar_at(wall.0).is_none());
        let opening = Opening::at(Position::flat(here), solid.map(|wall| Position::flat(wall.1)));
        if self.openings.len() >= MOST_KNOWN {
            self.openings.clear();
        }
        self.openings.insert(cell, opening);
        opening
    }

    /// The line of floor through a cell, past any pillars, unless it is too wide to be a passage.
    pub fn cut(&self, cell: Cell, axis: Axis) -> Option<Cut> {
        let [before, after] = [-1, 1].map(|way| {
            let line = (1..=WIDEST as i32).map(|steps| axis.shift(cell, way * steps));
            line.take_while(|&cell| self.is_open(cell) || self.pillar_at(cell).is_some()).count()
                as i32
        });
        let [first, last] = [-before, after].map(|steps| axis.shift(cell, steps));
        let line = Rect::new(first, 1, 1).union(Rect::new(last, 1, 1));
        let floor = || line.cells().filter(|&cell| self.is_open(cell));
        let width = floor().count() as u32;
        let is_passage = self.is_open(cell) && width <= WIDEST && before.max(after) < WIDEST as i32;
        let middle = floor().nth((width as usize).checked_sub(1)? / 2)?;
        is_passage.then_some(Cut { line, width, middle, axis })
    }

    /// The cells of the pillar that a wall is part of, if it is.
    pub fn pillar_at(&self, start: Cell) -> Option<Vec<Cell>> {
        let (mut cells, mut bounds, mut done) = (vec![start], Rect::new(start, 1, 1), 0);
        while let Some(&cell) = cells.get(done) {
            for next in Rect::new(cell, 1, 1).grown(1).cells().filter(|&next| !self.is_open(next)) {
                bounds = bounds.union(Rect::new(next, 1, 1));
                if bounds.width().max(bounds.height()) > PILLAR || !self.ground.contains(next) {
                    return None;
                }
                if !cells.contains(&next) {
                    cells.push(next);
                }
            }
            done += 1;
        }
        Some(cells)
    }

    /// The walls that point a corner at a cell, from across its diagonals.
    pub fn corners_at(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let diagonals = [(-1, -1), (1, -1), (-1, 1), (1, 1)].into_iter();
        diagonals.map(move |(dx, dy)| Cell::new(cell.x + dx, cell.y + dy)).filter(move |&wall| {
            self.walls.is_wall(wall)
                && [cell, Cell::new(wall.x, cell.y), Cell::new(cell.x, wall.y)]
                    .iter()
                    .all(|&beside| self.is_open(beside))
        })
    }
}

fn centre(cell: Cell) -> DVec2 {
    cell.centre().as_dvec2()
}

/// Without it, the line where two storeys meet would pass for a wall.
fn floor_beyond_joins(mesh: &PlacedMesh) -> HashSet<Cell> {
    let (sheets, mut beyond) = (mesh.sheets(), HashSet::new());
    let sheet = |cell: Cell| sheets.area(sheets.storey_at(centre(cell))).min.x;
    // Each is a cell of one sheet, and how far it lies from its place on the other.
    let joins = mesh
        .joined_cells()
        .into_iter()
        .flat_map(|[a, b]| [(a, sheet(b) - sheet(a)), (b, sheet(a) - sheet(b))]);
    let mut front = Vec::from_iter(joins);
    for _ in 0..WIDEST / 2 {
        let is_new = |&(cell, by): &(Cell, i32)| {
            let here = Cell::new(cell.x + by, cell.y);
            mesh.is_floor(cell) && !mesh.is_floor(here) && beyond.insert(here)
        };
        let next = front.iter().flat_map(|&(cell, by)| {
            Direction::ALL
                .map(|side| cell.neighbour(side))
                .into_iter()
                .chain([cell])
                .map(move |it| (it, by))
        });
        front = next.filter(is_new).collect();
    }
    beyond
}
