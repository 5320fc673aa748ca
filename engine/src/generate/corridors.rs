//! A maze of corridors, by a depth-first walk over every second cell.

use crate::geometry::{Direction, Grid, Random, Rect};
use crate::maze::Tile;

/// One dead end in this many is broken through, so that a crowd has more than one way.
const LOOP_ODDS: usize = 12;

pub(super) fn carve(tiles: &mut Grid<Tile>, inside: Rect, random: &mut Random) {
    let mut trail = vec![inside.min];
    tiles.set(inside.min, Tile::Floor);
    while let Some(&cell) = trail.last() {
        let ways = random
            .shuffled(Direction::ALL)
            .map(|side| (cell.neighbour(side), cell.neighbour(side).neighbour(side)));
        let mut ways = ways.into_iter().filter(|&(_, next)| inside.contains(next));
        if let Some((between, next)) = ways.clone().find(|&(_, next)| !tiles.is_floor(next)) {
            [between, next].into_iter().for_each(|cell| tiles.set(cell, Tile::Floor));
            trail.push(next);
        } else {
            let breach = ways.next().filter(|_| random.below(LOOP_ODDS) == 0);
            breach.into_iter().for_each(|(between, _)| tiles.set(between, Tile::Floor));
            trail.pop();
        }
    }
}
