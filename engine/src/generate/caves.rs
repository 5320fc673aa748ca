//! Caves, by smoothing noise, and keeping the largest piece of floor.

use crate::geometry::{Cell, Direction, Grid, Random, Rect};
use crate::maze::Tile;

const FLOOR_PERCENT: usize = 57;
const SMOOTHING_PASSES: usize = 4;

pub(super) fn carve(tiles: &mut Grid<Tile>, inside: Rect, random: &mut Random) {
    let size = tiles.size();
    let mut open =
        Grid::from_fn(size, |cell| inside.contains(cell) && random.below(100) < FLOOR_PERCENT);
    for _ in 0..SMOOTHING_PASSES {
        let around = |cell| {
            Rect::new(cell, 1, 1)
                .grown(1)
                .cells()
                .filter(|&near| open.get(near) == Some(true))
                .count()
        };
        open = Grid::from_fn(size, |cell| inside.contains(cell) && around(cell) >= 5);
    }
    let largest = inside.cells().map(|cell| take_piece(&mut open, cell)).max_by_key(Vec::len);
    let floor =
        largest.filter(|cells| !cells.is_empty()).unwrap_or_else(|| inside.cells().collect());
    floor.into_iter().for_each(|cell| tiles.set(cell, Tile::Floor));
}

fn take_piece(open: &mut Grid<bool>, from: Cell) -> Vec<Cell> {
    let (mut piece, mut next) =
        (Vec::new(), Vec::from_iter((open.get(from) == Some(true)).then_some(from)));
    while let Some(cell) = next.pop() {
        if open.get(cell) == Some(true) {
            open.set(cell, false);
            piece.push(cell);
            next.extend(Direction::ALL.map(|side| cell.neighbour(side)));
        }
    }
    piece
}
