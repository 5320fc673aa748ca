//! The steps of a plan, which are entered in the ledger in the order of the map.

use super::agent::GridAgent;
use super::layout::GridLayout;
use super::ledger::Ledger;
use crate::fields::side_numbered;
use crate::geometry::{Direction, Place};
use crate::sim::AgentId;

/// The ledger and a field over this many places fit in the nearest cache.
const BAND: usize = 4096;
/// With fewer bands than this, the whole map stays in a cache anyway.
const FEWEST_BANDS: usize = 32;

#[derive(Clone, Copy)]
struct PlannedStep {
    from: Place,
    id: AgentId,
    /// One word, since a copy of three small fields is slow: the group, above a byte for the direction,
    /// above one for [`Self::is_foreseen`].
    rest: u32,
}

impl PlannedStep {
    #[inline(always)]
    fn group(self) -> usize {
        self.rest as usize >> 16
    }

    #[inline(always)]
    fn direction(self) -> Direction {
        side_numbered(self.rest as usize >> 8)
    }

    /// Whether it is the first step of the agent's lookahead, of which most then stays as it is.
    #[inline(always)]
    fn is_foreseen(self) -> bool {
        self.rest & 1 == 1
    }

    /// The two kinds of step are kept apart, so that the processor can predict which comes next.
    #[inline(always)]
    fn bin(self) -> usize {
        2 * (self.from.index() / BAND) + usize::from(self.is_foreseen())
    }
}

#[derive(Clone)]
pub(super) struct PlannedSteps {
    planned: Vec<PlannedStep>,
    sorted: Vec<PlannedStep>,
    /// While sorting, where the next step of each bin goes.
    cursors: Vec<u32>,
}

impl PlannedSteps {
    pub fn new(capacity: usize) -> Self {
        Self { planned: Vec::with_capacity(capacity), sorted: Vec::new(), cursors: Vec::new() }
    }

    #[inline(always)]
    pub fn note(&mut self, agent: &GridAgent, direction: Direction, is_foreseen: bool) {
        let rest =
            u32::from(agent.group.0) << 16 | (direction as u32) << 8 | u32::from(is_foreseen);
        self.planned.push(PlannedStep { from: agent.place, id: agent.id, rest });
    }

    /// Moves each agent's claim and its part of the congestion. Their order changes nothing.
    #[inline(never)]
    pub fn take(&mut self, ledger: &mut Ledger, layout: &GridLayout) {
        let bands = ledger.entries().len().div_ceil(BAND);
        let sorts = (FEWEST_BANDS..self.planned.len()).contains(&bands);
        let (steps, lookahead) =
            (if sorts { self.sorted(bands) } else { &self.planned }, layout.lookahead);
        for &step @ PlannedStep { from, id, .. } in steps {
            let (field, to) =
                (&*layout.groups[step.group()].field, layout.lattice.step(from, step.direction()));
            ledger.leave(from);
            ledger.occupy(to, id);
            if step.is_foreseen() && lookahead > 0 {
                ledger.cross([to], -1);
                ledger.cross(
                    field
                        .descent(to, lookahead)
                        .zip(1..)
                        .fold(None, |_, (place, steps)| (steps == lookahead).then_some(place)),
                    1,
                );
            } else {
                ledger.cross(field.descent(from, lookahead), -1);
                ledger.cross(field.descent(to, lookahead), 1);
            }
        }
        self.planned.clear();
    }

    #[inline(never)]
    fn sorted(&mut self, bands: usize) -> &[PlannedStep] {
        self.cursors.clear();
        self.cursors.resize(2 * bands, 0);
        self.sorted.reserve(self.planned.capacity() - self.sorted.len());
        self.sorted.resize(self.planned.len(), self.planned[0]);
        let (cursors, sorted) = (&mut self.cursors[..], &mut self.sorted[..]);
        self.planned.iter().for_each(|step| cursors[step.bin()] += 1);
        cursors.iter_mut().fold(0, |start, cursor| start + std::mem::replace(cursor, start));
        for &step in &self.planned {
            let cursor = &mut cursors[step.bin()];
            sorted[*cursor as usize] = step;
            *cursor += 1;
        }
        sorted
    }
}
