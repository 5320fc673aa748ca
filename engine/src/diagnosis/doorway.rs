//! A queue's head stands just before the bottleneck; this finds the bottleneck itself.

use crate::{
    grid::{Cell, Direction, Grid},
    maze::Tile,
};

/// How many steps from a queue's head its doorway can be.
const REACH: usize = 3;
/// Passages wider than this are open floor.
const WIDEST: usize = 8;

/// The middle of the narrowest passage near a cell, or the cell itself in open floor.
pub(super) fn doorway_near(start: Cell, walls: &Grid<Tile>) -> Cell {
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
    let passages = near.into_iter().filter_map(|cell| passage_at(cell, walls));
    passages.min_by_key(|&(width, _)| width).map_or(start, |(_, middle)| middle)
}

/// The width and middle of the passage that a cell is in, if it leads on both ways.
fn passage_at(cell: Cell, walls: &Grid<Tile>) -> Option<(usize, Cell)> {
    let run = |direction| {
        let line = std::iter::successors(Some(cell), |cell| Some(cell.neighbour(direction)));
        line.skip(1).take(WIDEST).take_while(|&cell| walls.is_floor(cell)).count()
    };
    let [west, north, south, east] = Direction::ALL.map(run);
    let shift = |before: usize, after: usize| (after as i32 - before as i32).div_euclid(2);
    let across_x = (north > 0 && south > 0)
        .then(|| (west + east + 1, Cell::new(cell.x + shift(west, east), cell.y)));
    let across_y = (west > 0 && east > 0)
        .then(|| (north + south + 1, Cell::new(cell.x, cell.y + shift(north, south))));
    across_x.into_iter().chain(across_y).min().filter(|&(width, _)| width <= WIDEST)
}
