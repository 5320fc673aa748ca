use crate::{grid::Cell, jam_kind::JamKind, maze::Tick, sim::AgentId};

/// What there is at a jam's cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// A passage between walls.
    Door {
        /// Its width in cells.
        width: u32,
    },
    /// An exit.
    Exit {
        /// Its width in cells.
        width: u32,
    },
    /// The agent that blocks, is in the wall, or has the lowest id in a circle.
    Agent(AgentId),
    /// Nothing but the waiting agents themselves.
    Crowd,
    /// An opening that is too narrow for the agents, on the widest way out that they have.
    Gap {
        /// Its width in hundredths of a cell.
        hundredths: u32,
    },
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
