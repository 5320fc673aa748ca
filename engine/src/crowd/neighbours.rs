//! How an agent judges and ranks the four cells beside it.

use super::{
    agent::Agent,
    congestion::Congestion,
    layout::Layout,
    ledger::{Claim, Ledger},
};
use crate::{
    fields::DistanceField,
    grid::{Direction, Lattice, Place},
    sim::AgentId,
};

/// What the planner makes of a neighbouring cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It is free and nearer an exit.
    Downhill,
    /// It is free, as far from an exit, and allowed as a side-step.
    Level,
    /// It is a wall, or outside the maze.
    Wall,
    /// Its occupant stays, or plans later.
    Occupied(AgentId),
    /// Its occupant steps off in this tick.
    Vacating(AgentId),
    /// An agent with a lower id steps on in this tick.
    Reserved(AgentId),
    /// It is farther from an exit.
    Uphill,
    /// It is as far from an exit, and no less congested than the agent's own cell.
    NoLessCongested,
    /// It is as far from an exit, and the agent stood there within the last two ticks.
    JustLeft,
}

impl Verdict {
    /// The name used in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Downhill => "downhill",
            Self::Level => "level",
            Self::Wall => "wall",
            Self::Occupied(_) => "occupied",
            Self::Vacating(_) => "vacating",
            Self::Reserved(_) => "reserved",
            Self::Uphill => "uphill",
            Self::NoLessCongested => "no_less_congested",
            Self::JustLeft => "just_left",
        }
    }

    /// The agent that occupies or has reserved the cell.
    pub const fn holder(self) -> Option<AgentId> {
        match self {
            Self::Occupied(id) | Self::Vacating(id) | Self::Reserved(id) => Some(id),
            _ => None,
        }
    }
}

/// What one agent sees while it plans.
#[derive(Clone, Copy)]
pub(super) struct Outlook<'a> {
    pub agent: &'a Agent,
    pub lattice: &'a Lattice,
    pub field: &'a DistanceField,
    pub congestion: &'a Congestion,
    pub ledger: &'a Ledger,
    /// The distance of its own cell.
    pub distance: u32,
}

impl<'a> Outlook<'a> {
    #[inline]
    pub fn new(
        agent: &'a Agent,
        layout: &'a Layout,
        congestion: &'a Congestion,
        ledger: &'a Ledger,
    ) -> Self {
        let field = layout.field_of(agent);
        let distance = field.at(agent.place);
        Self { agent, lattice: &layout.lattice, field, congestion, ledger, distance }
    }

    #[inline]
    pub fn beside(&self, direction: Direction) -> Place {
        self.lattice.step(self.agent.place, direction)
    }

    /// The four neighbours, in cell order.
    #[inline(always)]
    pub fn look_around(&self) -> [Neighbour; 4] {
        let [west, north, south, east] = Direction::ALL;
        [self.look(west), self.look(north), self.look(south), self.look(east)]
    }

    #[inline(always)]
    fn look(&self, direction: Direction) -> Neighbour {
        let place = self.beside(direction);
        let (distance, congestion) = (self.field.at(place), self.congestion.at(place));
        let verdict = match self.ledger.get(place) {
            _ if distance == DistanceField::CLOSED => Verdict::Wall,
            Claim::Occupied(id) => Verdict::Occupied(id),
            Claim::Vacating(id) => Verdict::Vacating(id),
            Claim::Reserved(id) => Verdict::Reserved(id),
            Claim::Free if distance < self.distance => Verdict::Downhill,
            Claim::Free if distance > self.distance => Verdict::Uphill,
            Claim::Free if congestion >= self.congestion.at(self.agent.place) => {
                Verdict::NoLessCongested
            }
            Claim::Free if self.agent.last_places.contains(&place) => Verdict::JustLeft,
            Claim::Free => Verdict::Level,
        };
        Neighbour { direction, distance, congestion, verdict }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    pub direction: Direction,
    pub distance: u32,
    pub congestion: u8,
    pub verdict: Verdict,
}

impl Neighbour {
    /// Whether there is no stepping here in this tick, not even on a detour.
    #[inline]
    pub fn is_shut(&self) -> bool {
        matches!(self.verdict, Verdict::Wall | Verdict::Occupied(_) | Verdict::Reserved(_))
    }
}

/// The first by (distance, congestion, cell order) of the neighbours that `admits` accepts.
#[inline(always)]
pub(super) fn best(
    around: &[Neighbour; 4],
    admits: impl Fn(&Neighbour) -> bool,
) -> Option<&Neighbour> {
    // The ranking packed into one number, which spares the processor a branch at every comparison.
    let rank = |it: &Neighbour| {
        u64::from(it.distance) << 10 | u64::from(it.congestion) << 2 | it.direction as u64
    };
    let first = around
        .iter()
        .map(|it| if admits(it) { rank(it) } else { u64::MAX })
        .fold(u64::MAX, u64::min);
    (first != u64::MAX).then(|| &around[first as usize & 3])
}
