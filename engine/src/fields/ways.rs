//! The cheapest ways over cells that differ in cost, and through links.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use super::Arena;
use crate::geometry::Cell;

/// The eight steps, clockwise on screen from east. Straight ones are at even positions.
pub(super) const STEPS: [(i32, i32); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
/// Costs that differ by less than this are the same added up in another order.
pub(super) const TIE: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Steps {
    /// To the four sides, at the cost of the cell that is entered.
    Straight,
    /// Diagonally too, cutting no corner, at the mean cost of the two cells.
    Diagonal,
}

/// A link, as a step between two cells.
#[derive(Clone, Copy)]
pub(super) struct Jump {
    pub ends: [Cell; 2],
    pub cost: f64,
}

#[derive(Debug)]
pub(super) struct Ways {
    /// For each cell of the arena: infinite if no goal can be reached.
    pub costs: Vec<f64>,
    /// The cell that the way goes to next; a goal has itself.
    pub next: Vec<u32>,
    /// The index of the first jump on the way, or [`Self::ON_FOOT`].
    pub jumps: Vec<u16>,
}

pub(super) fn stepped(arena: &Arena, index: usize, (dx, dy): (i32, i32)) -> usize {
    index.wrapping_add_signed(dy as isize * arena.width as isize + dx as isize)
}

/// Where a step from an open cell leads and how long it is, unless it is blocked or cuts a corner.
#[inline]
pub(super) fn try_step(arena: &Arena, index: usize, step: usize) -> Option<(usize, f64)> {
    let (dx, dy) = STEPS[step];
    let is_open = |offset| arena.cells()[stepped(arena, index, offset)];
    let length = if step.is_multiple_of(2) { 1.0 } else { SQRT_2 };
    (is_open((dx, dy)) && is_open((dx, 0)) && is_open((0, dy)))
        .then(|| (stepped(arena, index, (dx, dy)), length))
}

impl Steps {
    #[inline]
    pub fn cost(self, arena: &Arena, [from, to]: [usize; 2], length: f64) -> f64 {
        match self {
            Self::Straight => arena.cost(to).into(),
            Self::Diagonal => length * f64::from(arena.cost(from) + arena.cost(to)) / 2.0,
        }
    }
}

impl Ways {
    pub const ON_FOOT: u16 = u16::MAX;

    /// Dijkstra's search, from the goals outwards.
    pub fn solve(
        arena: &Arena,
        goals: impl Iterator<Item = Cell>,
        steps: Steps,
        jumps: &[Jump],
    ) -> Self {
        let cells = arena.cells().len();
        let mut ways = Self {
            costs: vec![f64::INFINITY; cells],
            next: vec![0; cells],
            jumps: vec![Self::ON_FOOT; cells],
        };
        let usable =
            (0..).zip(jumps).filter(|(_, jump)| jump.ends.iter().all(|&end| arena.is_open(end)));
        let mut landings: Vec<(usize, u16)> =
            usable.map(|(number, jump)| (arena.index(jump.ends[1]), number)).collect();
        landings.sort_unstable();

        // The bits of a positive number sort as it does.
        let mut front = BinaryHeap::new();
        for index in goals.map(|cell| arena.index(cell)) {
            (ways.costs[index], ways.next[index]) = (0.0, index as u32);
            front.push(Reverse((0, index)));
        }
        while let Some(Reverse((bits, index))) = front.pop() {
            let (cost, via) = (f64::from_bits(bits), ways.jumps[index]);
            if cost > ways.costs[index] {
                continue;
            }
            let sides = (0..STEPS.len()).step_by(if steps == Steps::Straight { 2 } else { 1 });
            let on_foot = sides.filter_map(|step| try_step(arena, index, step));
            let on_foot = on_foot.chain(arena.joined_to(index).map(|other| (other, 1.0)));
            let on_foot =
                on_foot.map(|(from, length)| (from, steps.cost(arena, [from, index], length), via));
            let landing = landings[landings.partition_point(|own| own.0 < index)..]
                .iter()
                .take_while(|own| own.0 == index);
            let by_link = landing.map(|&(_, number)| {
                let jump = jumps[usize::from(number)];
                (arena.index(jump.ends[0]), jump.cost, number)
            });
            for (from, step, via) in on_foot.chain(by_link) {
                if cost + step < ways.costs[from] - TIE {
                    (ways.costs[from], ways.next[from], ways.jumps[from]) =
                        (cost + step, index as u32, via);
                    front.push(Reverse(((cost + step).to_bits(), from)));
                }
            }
        }
        ways
    }
}
