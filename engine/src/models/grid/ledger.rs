use std::hint::select_unpredictable;

use super::agent::GridAgent;
use crate::fields::Sides;
use crate::geometry::{Direction, Lattice, Place};
use crate::sim::{AgentId, AgentRole};

/// How a cell is taken, as far as planning has got. The first is the easiest to step onto.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    Free,
    /// Its occupant has planned to step off.
    Vacating,
    /// Its occupant stays, or has not planned yet.
    Occupied,
    /// An agent has planned to step on.
    Reserved,
}

/// All that most agents need to know of a cell. From the highest bit: two for its [`Claim`], twelve
/// for its congestion, and two for the step by which it is reserved.
///
/// So entries sort by their claim and then by their congestion.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LedgerEntry(u16);

const CLAIM_SHIFT: u32 = 14;
/// One agent's part in a cell's congestion.
const CROSSING: u16 = 1 << 2;
const CONGESTION: u16 = (1 << CLAIM_SHIFT) - CROSSING;

impl LedgerEntry {
    #[inline(always)]
    pub fn claim(self) -> Claim {
        match self.0 >> CLAIM_SHIFT {
            0 => Claim::Free,
            1 => Claim::Vacating,
            2 => Claim::Occupied,
            _ => Claim::Reserved,
        }
    }

    /// Whether its claim is easier to step onto than another. This takes one comparison.
    #[inline(always)]
    pub fn is_easier_than(self, claim: Claim) -> bool {
        self.0 < (claim as u16) << CLAIM_SHIFT
    }

    /// Whether its crossings are more than agents tell apart.
    #[inline(always)]
    pub fn is_capped(self) -> bool {
        self.0 & CONGESTION & !(u16::from(u8::MAX) * CROSSING) != 0
    }

    /// How many agents would cross the cell within their lookahead if nothing stopped them. That cannot
    /// exceed the 2,244 cells within a step of the longest lookahead.
    #[inline(always)]
    pub fn crossings(self) -> u16 {
        (self.0 & CONGESTION) / CROSSING
    }

    /// The crossings as agents judge them, which is 255 at most.
    #[inline(always)]
    pub fn congestion(self) -> u8 {
        self.crossings().min(u8::MAX.into()) as u8
    }

    #[inline(always)]
    fn set_claim(&mut self, claim: Claim, step: u16) {
        self.0 = self.0 & CONGESTION | (claim as u16) << CLAIM_SHIFT | step;
    }
}

/// Occupancy, reservations and congestion.
///
/// Id order jumps about the map, so a tick mostly waits for memory. What every agent reads is
/// therefore two bytes a cell, and the ids are kept apart.
#[derive(Clone)]
pub(super) struct Ledger {
    entries: Vec<LedgerEntry>,
    /// Who stands on each cell, or last did. A reservation does not change it.
    occupants: Vec<AgentId>,
    /// What each step adds to a place.
    strides: [i16; 4],
}

impl Ledger {
    /// The occupancy of these agents, with no reservations and no congestion.
    pub fn new(lattice: &Lattice, agents: &[GridAgent]) -> Self {
        let mut ledger = Self {
            entries: lattice.buffer(LedgerEntry(0)),
            occupants: lattice.buffer(AgentId(0)),
            strides: Direction::ALL.map(|side| lattice.stride(side)),
        };
        for agent in agents.iter().filter(|agent| agent.role != AgentRole::Leaver) {
            ledger.occupy(agent.place, agent.id);
        }
        ledger
    }

    #[inline(always)]
    pub fn get(&self, place: Place) -> LedgerEntry {
        self.entries[place.index()]
    }

    /// The entries, in the order of their places' indices.
    pub fn entries(&self) -> &[LedgerEntry] {
        &self.entries
    }

    #[inline(always)]
    pub fn is_free(&self, place: Place) -> bool {
        self.get(place).claim() == Claim::Free
    }

    /// Who has reserved a cell, or else stands on it.
    #[inline(always)]
    pub fn holder(&self, place: Place) -> Option<AgentId> {
        (!self.is_free(place)).then(|| self.occupant(self.home_of_holder(place)))
    }

    /// Where the holder of a cell stands.
    #[inline(always)]
    pub fn home_of_holder(&self, place: Place) -> Place {
        let entry = self.get(place);
        let back = -self.strides[usize::from(entry.0 % CROSSING)];
        place.offset(select_unpredictable(entry.claim() == Claim::Reserved, back, 0))
    }

    #[inline(always)]
    pub fn occupant(&self, home: Place) -> AgentId {
        self.occupants[home.index()]
    }

    /// The sides of a place that have one claim.
    #[inline(always)]
    pub fn sides_with(&self, claim: Claim, place: Place) -> Sides {
        Sides::such_that(|side| {
            self.get(place.offset(self.strides[side as usize])).claim() == claim
        })
    }

    #[inline(always)]
    pub fn occupy(&mut self, place: Place, id: AgentId) {
        self.entries[place.index()].set_claim(Claim::Occupied, 0);
        self.occupants[place.index()] = id;
    }

    #[inline(always)]
    pub fn vacate(&mut self, place: Place) {
        self.entries[place.index()].set_claim(Claim::Vacating, 0);
    }

    /// Reserves a cell for the agent that would get there by a step.
    #[inline(always)]
    pub fn reserve(&mut self, place: Place, step: Direction) {
        self.entries[place.index()].set_claim(Claim::Reserved, step as u16);
    }

    #[inline(always)]
    pub fn free(&mut self, place: Place) {
        self.entries[place.index()].set_claim(Claim::Free, 0);
    }

    /// Frees a cell that its occupant has stepped off, unless another agent has claimed it.
    #[inline(always)]
    pub fn leave(&mut self, place: Place) {
        let entry = &mut self.entries[place.index()];
        entry.0 -= u16::from(entry.claim() == Claim::Vacating) << CLAIM_SHIFT;
    }

    /// Adds to the crossings of some cells.
    #[inline(always)]
    pub fn cross(&mut self, places: impl IntoIterator<Item = Place>, times: i16) {
        let entries = &mut self.entries[..];
        for place in places {
            let LedgerEntry(bits) = &mut entries[place.index()];
            *bits = bits.wrapping_add_signed(times * CROSSING as i16);
        }
    }

    pub fn clear_crossings(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.0 &= !CONGESTION);
    }
}
