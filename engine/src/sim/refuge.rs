//! Where an agent goes when a wall is raised on it.

use std::collections::{HashSet, VecDeque};

use crate::{
    grid::{Cell, Direction, Grid},
    maze::Tile,
};

/// The nearest floor cell that `is_free` accepts.
///
/// The search first walks only where there was floor `before` or is floor `now`, so that nobody
/// is pushed through an old wall. It crosses walls only if that finds no room.
pub(crate) fn nearest_refuge(
    from: Cell,
    before: &Grid<Tile>,
    now: &Grid<Tile>,
    is_free: impl Fn(Cell) -> bool,
) -> Option<Cell> {
    let is_refuge = |cell| now.is_floor(cell) && is_free(cell);
    search(from, |cell| before.is_floor(cell) || now.is_floor(cell), is_refuge)
        .or_else(|| search(from, |cell| now.size().contains(cell), is_refuge))
}

fn search(
    from: Cell,
    can_pass: impl Fn(Cell) -> bool,
    is_goal: impl Fn(Cell) -> bool,
) -> Option<Cell> {
    let mut seen = HashSet::from([from]);
    let mut queue = VecDeque::from([from]);
    while let Some(cell) = queue.pop_front() {
        if is_goal(cell) {
            return Some(cell);
        }
        let neighbours = Direction::ALL.map(|direction| cell.neighbour(direction));
        queue.extend(neighbours.into_iter().filter(|&next| can_pass(next) && seen.insert(next)));
    }
    None
}
