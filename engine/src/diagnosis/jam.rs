use crate::{grid::Cell, maze::Tick, sim::AgentId};

/// What holds a jam's agents up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum JamKind {
    /// More agents want through than fit, but the front keeps moving.
    Queue,
    /// They wait behind an agent that cannot move.
    Blocked,
    /// They wait on each other in a circle.
    Deadlock,
    /// They step back and forth and get no nearer.
    Oscillation,
    /// No exit can be reached from where they are.
    Unreachable,
    /// They are inside a wall. Each tick there counts as one lost.
    WallBreach,
}

impl JamKind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Queue,
        Self::Blocked,
        Self::Deadlock,
        Self::Oscillation,
        Self::Unreachable,
        Self::WallBreach,
    ];

    /// The name used in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Queue => "queue",
            Self::Blocked => "blocked",
            Self::Deadlock => "deadlock",
            Self::Oscillation => "oscillation",
            Self::Unreachable => "unreachable",
            Self::WallBreach => "wall_breach",
        }
    }
}

/// What there is at a jam's cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// A passage between walls.
    Door {
        /// In cells.
        width: u32,
    },
    /// An exit.
    Exit {
        /// In cells.
        width: u32,
    },
    /// The agent that blocks, is in the wall, or has the lowest id in a circle.
    Agent(AgentId),
    /// Nothing but the waiting agents themselves.
    Crowd,
}

/// Waiting that has one cause, in one place. If it comes back there, it is the same jam.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Jam {
    /// What holds the agents up.
    pub kind: JamKind,
    /// What there is at its cell.
    pub cause: Cause,
    /// Where the cause is.
    pub cell: Cell,
    /// The first tick on which someone waited in it.
    pub start_tick: Tick,
    /// The last such tick.
    pub end_tick: Tick,
    /// The first tick on which it cost the most.
    pub peak_tick: Tick,
    /// How many different agents waited in it.
    pub agents: u32,
    /// The ticks of free movement that their waiting cost, summed over the agents.
    pub ticks_lost: u64,
}
