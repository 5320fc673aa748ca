use super::agent::Agent;
use super::layout::Layout;
use crate::geometry::{Direction, Place};
use crate::maze::GroupId;
use crate::sim::Role;

/// Clearing this many counts takes about as long as going through one lookahead.
const CELLS_A_LOOKAHEAD: usize = 256;

/// For each cell, how many agents would cross it within their lookahead if nothing stopped them.
///
/// It is kept up by differences, so an agent that stays costs nothing. That takes whole counts,
/// which cannot exceed the 2,112 cells within the longest lookahead; they read as 255 at most.
#[derive(Clone, Debug)]
pub(super) struct Congestion {
    counts: Vec<u16>,
    /// Steps that are not in the counts yet.
    pending: Vec<(Place, GroupId, Direction)>,
}

impl Congestion {
    pub fn of(agents: &[Agent], layout: &Layout, capacity: usize) -> Self {
        let mut congestion =
            Self { counts: layout.lattice.buffer(0), pending: Vec::with_capacity(capacity) };
        agents.iter().for_each(|agent| congestion.add(agent, layout));
        congestion
    }

    pub fn measure(&mut self, agents: &[Agent], layout: &Layout) {
        self.counts.fill(0);
        agents.iter().for_each(|agent| self.add(agent, layout));
    }

    #[inline]
    pub fn add(&mut self, agent: &Agent, layout: &Layout) {
        if agent.role == Role::Walker {
            let ahead = layout.field_of(agent).descent(agent.place, layout.lookahead);
            ahead.for_each(|place| self.counts[place.index()] += 1);
        }
    }

    pub fn remove(&mut self, agent: &Agent, layout: &Layout) {
        let ahead = layout.field_of(agent).descent(agent.place, layout.lookahead);
        ahead.for_each(|place| self.counts[place.index()] -= 1);
    }

    /// Notes a step that an agent is about to make.
    #[inline]
    pub fn note_step(&mut self, agent: &Agent, step: Direction) {
        self.pending.push((agent.place, agent.group, step));
    }

    /// Adds the steps to the counts. In a loop of their own, the processor can work on several at once.
    pub fn catch_up(&mut self, agents: &[Agent], layout: &Layout) {
        // A step has two lookaheads to go through, so when most agents move it pays to start over.
        if 2 * self.pending.len() > agents.len() + self.counts.len() / CELLS_A_LOOKAHEAD {
            self.pending.clear();
            return self.measure(agents, layout);
        }
        let counts = &mut self.counts[..];
        for (from, group, step) in self.pending.drain(..) {
            let (field, to) =
                (&*layout.groups[group.index()].field, layout.lattice.step(from, step));
            field.descent(from, layout.lookahead).for_each(|place| counts[place.index()] -= 1);
            field.descent(to, layout.lookahead).for_each(|place| counts[place.index()] += 1);
        }
    }

    #[inline]
    pub fn count(&self, place: Place) -> u16 {
        self.counts[place.index()]
    }

    #[inline]
    pub fn at(&self, place: Place) -> u8 {
        capped(self.count(place))
    }

    /// Lists the congestion of every place, in the order of their indices.
    pub fn all(&self) -> impl Iterator<Item = u8> {
        self.counts.iter().copied().map(capped)
    }
}

#[inline]
fn capped(count: u16) -> u8 {
    count.min(u8::MAX.into()) as u8
}
