//! Locks that close a doorway within a map.

use std::collections::BTreeSet;

use jamscope_engine::geometry::{Cell, Direction, Grid, Rect};
use jamscope_engine::maze::Tile;
use jamscope_world::Lock;

/// A larger lock is an area, and no door.
const LONGEST_SIDE: i32 = 64;

/// Makes one lock of equal ones that lie side by side, as the leaves of a wide gate do.
pub(super) fn merged(mut locks: Vec<(Lock, Rect)>) -> Vec<(Lock, Rect)> {
    let cells = |area: Rect| i64::from(area.width()) * i64::from(area.height());
    locks.sort_by_key(|(_, area)| (area.min.y, area.min.x));
    let mut whole = Vec::<(Lock, Rect)>::new();
    for (lock, area) in locks {
        let is_leaf = |(other, gate): &&mut (Lock, Rect)| {
            *other == lock
                && !gate.overlaps(area)
                && cells(gate.union(area)) == cells(*gate) + cells(area)
        };
        match whole.iter_mut().find(is_leaf) {
            Some((_, gate)) => *gate = gate.union(area),
            None => whole.push((lock, area)),
        }
    }
    whole
}

/// A cell on each side of a door, if it parts the floor round it into just two pieces. The `others` are closed too.
pub(super) fn sides(door: Rect, others: &[Rect], tiles: &Grid<Tile>) -> Option<[Cell; 2]> {
    if door.width().max(door.height()) > LONGEST_SIDE || !door.fits_in(tiles.size()) {
        return None;
    }
    let is_open = |&cell: &Cell| {
        tiles.is_floor(cell)
            && !door.contains(cell)
            && !others.iter().any(|other| other.contains(cell))
    };
    let neighbours = |cell: Cell| Direction::ALL.map(|way| cell.neighbour(way));
    let mut ring = BTreeSet::from_iter(door.grown(1).cells().filter(is_open));
    let mut sides = Vec::new();
    while let Some(first) = ring.pop_first() {
        let (mut piece, mut ahead) = (Vec::new(), vec![first]);
        while let Some(cell) = ahead.pop() {
            ahead.extend(neighbours(cell).into_iter().filter(|next| ring.remove(next)));
            piece.push(cell);
        }
        piece.retain(|&cell| neighbours(cell).into_iter().any(|next| door.contains(next)));
        sides.extend(piece.into_iter().min_by_key(|cell| cell.steps_to(door.middle())));
    }
    sides.try_into().ok()
}
