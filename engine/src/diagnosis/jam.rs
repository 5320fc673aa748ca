use crate::{
    grid::{Cell, Rect},
    jam_kind::JamKind,
    maze::Tick,
    sim::AgentId,
};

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
    /// The corner of a wall: a crowd hugs it though there is room to spare, or an agent is caught on it.
    Corner {
        /// The wall's cell.
        wall: Cell,
    },
    /// A bend or a junction that is as full as it can be.
    Bend,
    /// The face of a wall, which an agent walks into.
    Wall {
        /// The wall's cell.
        wall: Cell,
    },
    /// Two groups that cross or meet head on.
    Crossing,
    /// A spawner that sends more than can get away from it.
    Spawner,
    /// The near end of a link.
    Link,
    /// A checkpoint, which all must touch.
    Checkpoint,
    /// The edge of a zone that slows them.
    Zone,
    /// A barricade, which their field leads through.
    Barricade,
}

/// How fast agents come to a queue, and how fast it lets them through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flow {
    /// From its start until it is at its longest.
    pub arriving_per_minute: u32,
    /// While anyone waits in it.
    pub passing_per_minute: u32,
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
    /// The most agents that were in it at one time.
    pub most_at_once: u32,
    /// The agent that it is about: the one that blocks, leads, circles or is stuck.
    pub agent: Option<AgentId>,
    /// The box round the places that its cause has been in.
    pub area: Rect,
    /// A queue's rates, once enough have passed to tell.
    pub flow: Option<Flow>,
    /// The narrowest place on a way round a queue that hardly anyone takes.
    pub idle_way: Option<Cell>,
}
