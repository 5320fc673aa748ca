//! A queue's head stands just before the bottleneck; this finds the bottleneck itself.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use super::Cause;
use crate::{
    grid::{Cell, Direction, Grid},
    maze::{Group, Maze, Tile},
};

/// How many steps from a queue's head its doorway can be.
const REACH: usize = 4;
/// Passages wider than this are open floor.
const WIDEST: usize = 8;

/// A place that agents must squeeze through. The narrowest sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Gap {
    width: usize,
    middle: Cell,
}

pub(super) struct Doorways {
    exits: HashSet<Cell>,
    /// The walls that `known` holds for.
    walls: Arc<Grid<Tile>>,
    known: HashMap<Cell, Option<(Cell, Cause)>>,
}

impl Doorways {
    pub fn new(maze: &Maze) -> Self {
        let exits = maze.groups().iter().flat_map(Group::exits).collect();
        Self { exits, walls: Arc::clone(maze.shared_tiles()), known: HashMap::new() }
    }

    /// The middle of the narrowest passage or exit near a cell; `None` in open floor.
    pub fn near(&mut self, cell: Cell, walls: &Arc<Grid<Tile>>) -> Option<(Cell, Cause)> {
        if !Arc::ptr_eq(&self.walls, walls) {
            self.walls = Arc::clone(walls);
            self.known.clear();
        }
        if let Some(&doorway) = self.known.get(&cell) {
            return doorway;
        }
        let passages =
            within_reach(cell, walls).into_iter().filter_map(|cell| self.passage_at(cell));
        let doorway = passages.min_by_key(|passage| passage.width).map(|Gap { width, middle }| {
            let width = width as u32;
            (
                middle,
                if self.exits.contains(&middle) {
                    Cause::Exit { width }
                } else {
                    Cause::Door { width }
                },
            )
        });
        self.known.insert(cell, doorway);
        doorway
    }

    fn passage_at(&self, cell: Cell) -> Option<Gap> {
        let passage = if self.exits.contains(&cell) {
            let [along_x, along_y] = spans(cell, |cell| self.exits.contains(&cell));
            Some(along_x.0.max(along_y.0))
        } else {
            // A nook is narrow too, but a passage leads on both ways.
            let [(along_x, open_x), (along_y, open_y)] =
                spans(cell, |cell| self.walls.is_floor(cell));
            open_y.then_some(along_x).into_iter().chain(open_x.then_some(along_y)).min()
        };
        passage.filter(|passage| passage.width <= WIDEST)
    }
}

/// The floor within reach of a cell, nearest first.
fn within_reach(start: Cell, walls: &Grid<Tile>) -> Vec<Cell> {
    let mut near = vec![start];
    let mut level = 0..1;
    for _ in 0..REACH {
        for index in level.clone() {
            for next in Direction::ALL.map(|direction| near[index].neighbour(direction)) {
                if walls.is_floor(next) && !near.contains(&next) {
                    near.push(next);
                }
            }
        }
        level = level.end..near.len();
    }
    near
}

/// The unbroken runs through a cell along x and along y, and whether each extends to both sides.
fn spans(cell: Cell, continues: impl Fn(Cell) -> bool) -> [(Gap, bool); 2] {
    let [west, north, south, east] = Direction::ALL.map(|direction| {
        let line = std::iter::successors(Some(cell), |cell| Some(cell.neighbour(direction)));
        line.skip(1).take(WIDEST).take_while(|&cell| continues(cell)).count()
    });
    [(west, east, (1, 0)), (north, south, (0, 1))].map(|(before, after, (dx, dy))| {
        let shift = (after as i32 - before as i32).div_euclid(2);
        let middle = Cell::new(cell.x + dx * shift, cell.y + dy * shift);
        (Gap { width: before + after + 1, middle }, before > 0 && after > 0)
    })
}
