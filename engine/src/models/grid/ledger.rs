use super::agent::Agent;
use crate::fields::Sides;
use crate::geometry::{Direction, Lattice, Place};
use crate::sim::{AgentId, Role};

/// Who has a cell, as far as planning has got: the id above a [`ClaimKind`]. There is room for eight
/// million ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Claim(u32);

const ID_SHIFT: u32 = 9;

/// The lowest hex digit says whether the cell is held, and the next whether it stays so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ClaimKind {
    /// Its occupant has planned to step off.
    Vacating = 0x001,
    /// Its occupant stays, or has not planned yet.
    Occupied = 0x011,
    /// An agent has planned to step on.
    Reserved = 0x111,
}

impl Claim {
    pub const FREE: Self = Self(0);

    #[inline]
    pub fn new(kind: ClaimKind, holder: AgentId) -> Self {
        Self(holder.0 << ID_SHIFT | kind as u32)
    }

    pub fn kind(self) -> Option<ClaimKind> {
        let is_mine = |&kind: &ClaimKind| self.0 % (1 << ID_SHIFT) == kind as u32;
        [ClaimKind::Vacating, ClaimKind::Occupied, ClaimKind::Reserved].into_iter().find(is_mine)
    }

    #[inline]
    pub fn holder(self) -> Option<AgentId> {
        (self != Self::FREE).then_some(AgentId(self.0 >> ID_SHIFT))
    }
}

/// Occupancy and the reservation ledger in one word a cell.
#[derive(Clone)]
pub(super) struct Ledger(Vec<Claim>);

impl Ledger {
    /// The occupancy of these agents, with no reservations.
    pub fn new(lattice: &Lattice, agents: &[Agent]) -> Self {
        let mut ledger = Self(lattice.buffer(Claim::FREE));
        for agent in agents.iter().filter(|agent| agent.role != Role::Leaver) {
            ledger.occupy(agent);
        }
        ledger
    }

    #[inline]
    pub fn get(&self, place: Place) -> Claim {
        self.0[place.index()]
    }

    /// The sides of a place that are free, and those that are being vacated. Each claim's two flags
    /// shift straight into the sets, with no branch that the processor could fail to predict.
    #[inline(always)]
    pub fn openings(&self, place: Place, lattice: &Lattice) -> (Sides, Sides) {
        let flags = |side| self.get(lattice.step(place, side)).0 << side as u32;
        let [west, north, south, east] = Direction::ALL;
        let (held, kept) =
            Sides::unpack((flags(west) | flags(north) | flags(south) | flags(east)) as u8);
        (!held, held & !kept)
    }

    #[inline]
    pub fn set(&mut self, place: Place, claim: Claim) {
        self.0[place.index()] = claim;
    }

    #[inline]
    pub fn occupy(&mut self, agent: &Agent) {
        self.set(agent.place, Claim::new(ClaimKind::Occupied, agent.id));
    }

    #[inline]
    pub fn is_free(&self, place: Place) -> bool {
        self.get(place) == Claim::FREE
    }
}
