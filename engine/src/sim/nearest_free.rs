//! Where an agent goes when a wall is raised on it.

use std::collections::{HashSet, VecDeque};

use crate::geometry::{Cell, Direction};

/// The nearest cell that `is_free` accepts.
///
/// The search first keeps to `is_ground`, which is where there is floor or was until just now, so
/// that nobody is pushed through an old wall. Only if that finds no room does it go anywhere
/// `is_inside`.
pub(crate) fn nearest_free_cell(
    from: Cell,
    is_ground: impl Fn(Cell) -> bool,
    is_inside: impl Fn(Cell) -> bool,
    is_free: impl Fn(Cell) -> bool,
) -> Option<Cell> {
    search(from, is_ground, &is_free).or_else(|| search(from, is_inside, is_free))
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
