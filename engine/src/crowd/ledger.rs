use super::agent::Agent;
use crate::{
    grid::{Lattice, Place},
    sim::{AgentId, Role},
};

/// Who has a cell, as far as planning has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    Free,
    /// Its occupant stays, or has not planned yet.
    Occupied(AgentId),
    /// Its occupant has planned to step off.
    Vacating(AgentId),
    /// An agent has planned to step on.
    Reserved(AgentId),
}

/// Occupancy and the reservation ledger in one word a cell: the id above a two-bit kind.
#[derive(Clone)]
pub(super) struct Ledger(Vec<u32>);

impl Ledger {
    /// The occupancy of these agents, with no reservations.
    pub fn new(lattice: &Lattice, agents: &[Agent]) -> Self {
        let mut ledger = Self(lattice.buffer(0));
        for agent in agents.iter().filter(|agent| agent.role != Role::Leaver) {
            ledger.set(agent.place, Claim::Occupied(agent.id));
        }
        ledger
    }

    #[inline]
    pub fn get(&self, place: Place) -> Claim {
        let word = self.0[place.index()];
        let id = AgentId(word >> 2);
        match word & 3 {
            0 => Claim::Free,
            1 => Claim::Occupied(id),
            2 => Claim::Vacating(id),
            _ => Claim::Reserved(id),
        }
    }

    #[inline]
    pub fn set(&mut self, place: Place, claim: Claim) {
        self.0[place.index()] = match claim {
            Claim::Free => 0,
            Claim::Occupied(id) => id.0 << 2 | 1,
            Claim::Vacating(id) => id.0 << 2 | 2,
            Claim::Reserved(id) => id.0 << 2 | 3,
        };
    }

    #[inline]
    pub fn is_free(&self, place: Place) -> bool {
        self.get(place) == Claim::Free
    }
}
