use crate::{grid::Cell, maze::Tick};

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
}

impl JamKind {
    /// The name used in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Queue => "queue",
            Self::Blocked => "blocked",
            Self::Deadlock => "deadlock",
            Self::Oscillation => "oscillation",
            Self::Unreachable => "unreachable",
        }
    }
}

/// Waiting that has one cause, in one place, over one stretch of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Jam {
    /// What holds the agents up.
    pub kind: JamKind,
    /// Where the cause is.
    pub cell: Cell,
    /// The first tick on which someone waited in it.
    pub start_tick: Tick,
    /// The last such tick.
    pub end_tick: Tick,
    /// How many different agents waited in it.
    pub agents: u32,
    /// The ticks of free movement that their waiting cost, summed over the agents.
    pub ticks_lost: u64,
}
