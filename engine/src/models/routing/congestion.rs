//! Where the crowd is dense, smoothed over space and time.

use glam::Vec2;

use crate::fields::Arena;
use crate::geometry::cell_at;
use crate::geometry::{Cell, StableHasher};
use crate::maze::{GroupId, Tick};
use crate::models::avoidance::positive_part;

/// A density is kept as a whole number of these parts of 1, so that it dies away to exactly 0.
const PARTS: f32 = 1024.0;
/// Up to this density, agents have room enough to walk freely.
const FREE_DENSITY: f32 = 0.2;
/// A crowd is remembered for about this long. With less, everyone would rush to and fro between
/// whichever places were just empty.
const MEMORY_MS: f32 = 2000.0;
/// An agent counts where it will be after this many cells, so a bend is known to be crowded in time.
const LOOK_AHEAD: f32 = 1.0;

/// An agent, as far as the choice of a way goes.
#[derive(Clone, Copy)]
pub(crate) struct Presence {
    pub group: GroupId,
    pub position: Vec2,
    pub radius: f32,
    /// How much it counts towards a crowd, from 0 to 1.
    pub weight: f32,
    /// Whether it never moves, or stands at a target.
    pub is_fixed: bool,
}

/// A cell of the arena that has someone in it, or has been crowded lately.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct BusyCell {
    pub index: u32,
    parts: u16,
}

impl BusyCell {
    /// The share of the floor here that agents take beyond the free density: about 1 in a press.
    pub fn density(self) -> f32 {
        f32::from(self.parts) / PARTS
    }
}

/// All that the fields in force were solved from. It is part of a run's state, and far smaller than
/// they are, so a seek solves them again.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Congestion {
    /// The tick on which it is next measured.
    pub(super) due: Tick,
    measured_at: Tick,
    /// In the order of the arena, and empty if nothing is in anyone's way.
    pub(super) cells: Vec<BusyCell>,
    /// The position and radius of each agent that does not move.
    pub(super) fixed: Vec<(Vec2, f32)>,
    /// In a maze with legs, whether nobody was heading for each destination.
    pub(super) idle: Vec<bool>,
}

impl Congestion {
    /// Has it measured at the next chance, as the walls have changed.
    pub fn expire(&mut self) {
        self.due = 0;
    }

    /// Records the crowd as it is at a tick, with the way that each is heading. `sums` is scratch.
    pub(super) fn measure(
        &mut self,
        agents: impl Iterator<Item = Presence> + Clone,
        heading: impl Fn(Presence) -> Vec2,
        arena: &Arena,
        (tick, tick_ms): (Tick, u32),
        sums: &mut Vec<f32>,
    ) {
        let elapsed_ms =
            (tick - std::mem::replace(&mut self.measured_at, tick)) as f32 * tick_ms as f32;
        self.fixed.clear();
        let fixed = agents.clone().filter(|agent| agent.is_fixed);
        self.fixed.extend(fixed.map(|agent| (agent.position, agent.radius)));
        let is_calm = agents.clone().all(|agent| agent.weight == 0.0);
        if is_calm && self.cells.is_empty() && self.fixed.is_empty() {
            return;
        }

        sums.clear();
        sums.resize(arena.cells().len(), 0.0);
        for mut agent in agents.clone().filter(|agent| agent.weight > 0.0 && !agent.is_fixed) {
            // In two steps, neither of which can jump a wall.
            let step = heading(agent) * (LOOK_AHEAD / 2.0);
            for _ in 0..2 {
                if arena.is_open(cell_at(agent.position + step)) {
                    agent.position += step;
                }
            }
            spread_over_floor(agent, arena, sums);
        }
        let news = (elapsed_ms / MEMORY_MS).min(0.5);
        sums.iter_mut().for_each(|sum| *sum = positive_part(*sum - FREE_DENSITY) * news);
        for cell in &self.cells {
            sums[cell.index as usize] += cell.density() * (1.0 - news);
        }

        let mut count = 0;
        // The sign marks the cells that have someone in them.
        for agent in agents.filter(|agent| !agent.is_fixed) {
            let sum = &mut sums[arena.index(cell_at(agent.position))];
            (*sum, count) = (-sum.abs(), count + 1);
        }

        self.cells.clear();
        self.cells.reserve(sums.len().min(16 * count));
        for (index, &sum) in (0..).zip(&*sums).filter(|(_, sum)| sum.to_bits() != 0) {
            let parts = (sum.abs() * PARTS) as u16;
            if parts > 0 || sum.is_sign_negative() {
                self.cells.push(BusyCell { index, parts });
            }
        }
        if self.fixed.is_empty() && self.cells.iter().all(|cell| cell.parts == 0) {
            self.cells.clear();
        }
    }

    pub fn hash_into(&self, hasher: &mut StableHasher) {
        hasher.add(self.due);
        hasher.add(self.measured_at);
        for cell in &self.cells {
            hasher.add(u64::from(cell.index) << 16 | u64::from(cell.parts));
        }
        for (position, radius) in &self.fixed {
            [position.x, position.y, *radius].iter().for_each(|value| hasher.add(value.to_bits()));
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.cells) + size_of_val(&*self.fixed)
    }
}

/// Shares out the room that an agent takes among the open cells round it, most to the nearest.
fn spread_over_floor(agent: Presence, arena: &Arena, sums: &mut [f32]) {
    /// Even a point needs this many cells between it and the next.
    const ELBOW_ROOM: f32 = 0.1;
    let side = 2.0 * agent.radius + ELBOW_ROOM;
    let room = agent.weight * side * side;
    // With the usual reach as a constant, the loops are unrolled.
    match side as i32 {
        ..=1 => spread_within(1, agent.position, room, arena, sums),
        reach => spread_within(reach, agent.position, room, arena, sums),
    }
}

#[inline(always)]
fn spread_within(reach: i32, position: Vec2, room: f32, arena: &Arena, sums: &mut [f32]) {
    let mut total = 0.0;
    for_floor_within(reach, position, arena, |_, weight| total += weight);
    if total > 0.0 {
        let amount = room / total;
        for_floor_within(reach, position, arena, |index, weight| sums[index] += amount * weight);
    }
}

/// Visits the open cells round a position in reading order, each with its index and its weight.
#[inline(always)]
fn for_floor_within(reach: i32, position: Vec2, arena: &Arena, mut visit: impl FnMut(usize, f32)) {
    let home = cell_at(position);
    let weight = |cell: i32, at: f32| reach as f32 + 0.5 - (cell as f32 + 0.5 - at).abs();
    for y in (-reach..reach + 1).map(|down| home.y + down) {
        for x in (-reach..reach + 1).map(|across| home.x + across) {
            let index = arena.index(Cell::new(x, y));
            if arena.cells()[index] {
                visit(index, weight(y, position.y) * weight(x, position.x));
            }
        }
    }
}
