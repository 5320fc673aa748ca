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

    #[inline]
    pub fn judge(&self, direction: Direction) -> Verdict {
        let place = self.beside(direction);
        let distance = self.field.at(place);
        if distance == DistanceField::CLOSED {
            return Verdict::Wall;
        }
        match self.ledger.get(place) {
            Claim::Occupied(id) => Verdict::Occupied(id),
            Claim::Vacating(id) => Verdict::Vacating(id),
            Claim::Reserved(id) => Verdict::Reserved(id),
            Claim::Free if distance < self.distance => Verdict::Downhill,
            Claim::Free if distance > self.distance => Verdict::Uphill,
            Claim::Free => self.judge_side_step(place),
        }
    }

    fn judge_side_step(&self, place: Place) -> Verdict {
        if self.congestion.at(place) >= self.congestion.at(self.agent.place) {
            Verdict::NoLessCongested
        } else if self.agent.last_places.contains(&place) {
            Verdict::JustLeft
        } else {
            Verdict::Level
        }
    }

    /// The first by (distance, congestion, cell order) of the neighbours that `admits` accepts.
    #[inline]
    pub fn best(&self, admits: impl Fn(Direction) -> bool) -> Option<Direction> {
        let rank = |&direction: &Direction| {
            let place = self.beside(direction);
            (self.field.at(place), self.congestion.at(place), direction)
        };
        Direction::ALL.into_iter().filter(|&direction| admits(direction)).min_by_key(rank)
    }

    /// Who has the cell that the agent would take if it were alone.
    pub fn blocker(&self) -> Option<AgentId> {
        let wanted =
            self.best(|direction| self.field.at(self.beside(direction)) < self.distance)?;
        self.ledger.get(self.beside(wanted)).holder()
    }
}
