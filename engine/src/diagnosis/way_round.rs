//! Looks for another way than the one that a crowd queues for.

use std::collections::{HashMap, VecDeque};

use super::passage::{Cut, Passages};
use crate::geometry::{Cell, Direction, Rect};
use crate::maze::Group;

/// A way round of more steps than this is no choice, and the search stops at this many cells.
const LONGEST: u32 = 80;
const MOST_CELLS: usize = 4000;

/// The narrowest cut of the shortest way from one side of a closed line to the other, or to an exit.
pub(super) fn narrowest_cut(
    passages: &mut Passages,
    closed: Rect,
    [from, to]: [Cell; 2],
    group: &Group,
) -> Option<Cut> {
    let (mut came_from, mut open) = (HashMap::from([(from, from)]), VecDeque::from([(from, 0)]));
    let end = loop {
        let (cell, steps) = open.pop_front().filter(|_| came_from.len() < MOST_CELLS)?;
        if cell == to || group.exits_at(cell) {
            break cell;
        }
        for next in Direction::ALL.map(|side| cell.neighbour(side)) {
            if steps < LONGEST && passages.is_open(next) && !closed.contains(next) {
                came_from.entry(next).or_insert_with(|| {
                    open.push_back((next, steps + 1));
                    cell
                });
            }
        }
    };
    let way = std::iter::successors(Some(end), |cell| (*cell != from).then(|| came_from[cell]));
    let cuts = way.filter_map(|cell| passages.narrowest_at(cell));
    // Of equals, the last is the one nearest the queue.
    cuts.filter(|cut| !cut.line.overlaps(closed)).max_by_key(|cut| std::cmp::Reverse(cut.width))
}
