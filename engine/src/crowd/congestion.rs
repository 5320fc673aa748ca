use super::{agent::Agent, layout::Layout};
use crate::{
    grid::{Lattice, Place},
    sim::Role,
};

/// For each cell, how many agents would cross it within their lookahead if nothing stopped them.
#[derive(Clone, Debug)]
pub(super) struct Congestion(Vec<u8>);

impl Congestion {
    pub fn new(lattice: &Lattice) -> Self {
        Self(lattice.buffer(0))
    }

    pub fn measure(&mut self, agents: &[Agent], layout: &Layout) {
        self.0.fill(0);
        for agent in agents.iter().filter(|agent| agent.role == Role::Walker) {
            let field = layout.field_of(agent);
            let mut place = agent.place;
            for _ in 0..layout.lookahead {
                let Some(direction) = field.downhill_at(place) else { break };
                place = layout.lattice.step(place, direction);
                let count = &mut self.0[place.index()];
                *count = count.saturating_add(1);
            }
        }
    }

    #[inline]
    pub fn at(&self, place: Place) -> u8 {
        self.0[place.index()]
    }
}
