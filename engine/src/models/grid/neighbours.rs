//! How an agent judges and ranks the four cells beside it.

use super::agent::GridAgent;
use super::layout::GridLayout;
use super::ledger::{Claim, Ledger};
use crate::fields::{DistanceField, Sides, Slopes, side_numbered};
use crate::geometry::{Direction, Lattice, Place};
use crate::sim::AgentId;

/// What the planner makes of a neighbouring cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// An agent that has planned earlier steps on in this tick.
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
pub(super) struct AgentContext<'a> {
    pub agent: &'a GridAgent,
    pub lattice: &'a Lattice,
    pub field: &'a DistanceField,
    pub ledger: &'a Ledger,
}

/// What lies on each side of a cell.
#[derive(Clone, Copy)]
pub(super) struct Surroundings {
    pub slopes: Slopes,
    /// The sides that nobody has claimed. Walls are not among them.
    pub free: Sides,
    pub vacating: Sides,
}

impl<'a> AgentContext<'a> {
    #[inline]
    pub fn new(agent: &'a GridAgent, layout: &'a GridLayout, ledger: &'a Ledger) -> Self {
        Self { agent, lattice: &layout.lattice, field: layout.field_of(agent), ledger }
    }

    #[inline]
    pub fn beside(&self, side: Direction) -> Place {
        self.lattice.step(self.agent.place, side)
    }

    #[inline]
    pub fn holder(&self, side: Direction) -> Option<AgentId> {
        self.ledger.holder(self.beside(side))
    }

    #[inline]
    pub fn congestion(&self, place: Place) -> u8 {
        self.ledger.get(place).congestion()
    }

    #[inline(always)]
    pub fn around(&self, place: Place) -> Surroundings {
        let slopes = self.field.slopes(place);
        let open = |claim| self.ledger.sides_with(claim, place) & slopes.open();
        Surroundings { slopes, free: open(Claim::Free), vacating: open(Claim::Vacating) }
    }

    pub fn verdict(&self, side: Direction) -> Verdict {
        let (slopes, place) = (self.field.slopes(self.agent.place), self.beside(side));
        match self.holder(side).map(|id| (self.ledger.get(place).claim(), id)) {
            _ if !slopes.open().contains(side) => Verdict::Wall,
            Some((Claim::Occupied, id)) => Verdict::Occupied(id),
            Some((Claim::Vacating, id)) => Verdict::Vacating(id),
            Some((Claim::Reserved, id)) => Verdict::Reserved(id),
            _ if slopes.downhill().contains(side) => Verdict::Downhill,
            _ if !slopes.level().contains(side) => Verdict::Uphill,
            _ if self.congestion(place) >= self.congestion(self.agent.place) => {
                Verdict::NoLessCongested
            }
            _ if self.agent.last_places.contains(&place) => Verdict::JustLeft,
            _ => Verdict::Level,
        }
    }

    /// Of sides that are equally far from an exit, the first by congestion and then cell order.
    #[inline(always)]
    pub fn best(&self, sides: Sides) -> Option<Direction> {
        let first = sides.first()?;
        // The ranking packed into one number, to spare branches. Two sides is the usual most.
        let rank = |side| usize::from(self.congestion(self.beside(side))) << 2 | side as usize;
        let second = sides.without(first).first().unwrap_or(first);
        let others = sides.without(first).without(second).iter();
        Some(side_numbered(others.map(rank).fold(rank(first).min(rank(second)), usize::min)))
    }
}
