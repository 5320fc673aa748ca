use super::route::PackedSteps;
use crate::sim::AgentId;

/// The rule that settles what a grid agent does in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    /// It takes the best free neighbour that is nearer an exit.
    Progress,
    /// It takes a free neighbour that is as far from an exit and less congested.
    SideStep,
    /// It steps into a nearer cell whose occupant steps off in the same tick.
    Follow,
    /// It starts or continues a way round to a nearer cell.
    Detour,
    /// It finds no nearer cell and heads for the best free one. Only the literal planner does.
    BackOff,
    /// It changes places with an agent of its own way.
    Swap,
    /// It finds no move.
    Stall,
    /// It has not yet saved up the time for a step.
    NotReady,
    /// No exit can be reached from its cell.
    Unreachable,
    /// It never moves.
    Frozen,
    /// It is on an exit.
    Exit,
    /// It is on its target, or at a link that has no room.
    AtGoal,
    /// Its field leads on through a barricade.
    Barricaded,
}

impl Rule {
    /// The name used in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Progress => "progress",
            Self::SideStep => "side_step",
            Self::Follow => "follow",
            Self::Detour => "detour",
            Self::BackOff => "back_off",
            Self::Swap => "swap",
            Self::Stall => "stall",
            Self::NotReady => "not_ready",
            Self::Unreachable => "unreachable",
            Self::Frozen => "frozen",
            Self::Exit => "exit",
            Self::AtGoal => "at_goal",
            Self::Barricaded => "barricaded",
        }
    }
}

/// The planner's command for one agent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Decision {
    pub rule: Rule,
    /// The way it has chosen. Only the first step is taken in this tick.
    pub route: PackedSteps,
    /// These are an `Option` in two parts, which saves a third of the size.
    is_blocked: bool,
    blocker: AgentId,
}

impl Decision {
    #[inline(always)]
    pub fn new(rule: Rule, route: PackedSteps, blocker: Option<AgentId>) -> Self {
        Self { rule, route, is_blocked: blocker.is_some(), blocker: blocker.unwrap_or(AgentId(0)) }
    }

    #[inline(always)]
    pub fn stay(rule: Rule) -> Self {
        Self::new(rule, PackedSteps::EMPTY, None)
    }

    /// The agent that keeps it from the direct way.
    #[inline]
    pub fn blocker(&self) -> Option<AgentId> {
        self.is_blocked.then_some(self.blocker)
    }
}
