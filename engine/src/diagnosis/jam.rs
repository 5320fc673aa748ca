use std::sync::Arc;

use glam::Vec2;

use crate::geometry::{Cell, Position, Rect};
use crate::jam_kind::JamKind;
use crate::maze::{Maze, Tick};
use crate::sim::AgentId;

/// What there is at a jam's cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// The agent has a goal that it can reach, and never sets off.
    NeverStarted,
    /// It stops by itself, well short of a goal that it can reach.
    StoppedShort,
    /// It is stopped dead where the level shows open floor.
    UnseenCollider,
    /// It stands right above or below its goal.
    WrongFloor,
    /// The edge that it falls from.
    Edge,
    /// The middle of a floor, which it falls through.
    Floor,
    /// The place where its floor comes nearest to its goal's floor.
    Break,
    /// Its goal is deep inside a wall.
    GoalInWall,
    /// A much shorter way that it does not take.
    MissedWay,
    /// It turns back for a point that it had passed.
    TurnedBack,
    /// It begins inside the wall.
    SpawnedInside,
    /// It walks into the wall by itself.
    WalkedThrough,
    /// Something pushes it into the wall.
    PushedIn,
    /// The wall is put where it stands.
    WalledIn,
    /// A point that many are sent to, and never settle round.
    SharedGoal,
}

impl Cause {
    /// Whether a wall holds the agent.
    pub(crate) fn is_contact(self) -> bool {
        matches!(self, Self::Corner { .. } | Self::Wall { .. } | Self::Gap { .. })
    }

    /// The name used in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Door { .. } => "door",
            Self::Exit { .. } => "exit",
            Self::Agent(_) => "agent",
            Self::Crowd => "crowd",
            Self::Gap { .. } => "gap",
            Self::Corner { .. } => "corner",
            Self::Bend => "bend",
            Self::Wall { .. } => "wall",
            Self::Crossing => "crossing",
            Self::Spawner => "spawner",
            Self::Link => "link",
            Self::Checkpoint => "checkpoint",
            Self::Zone => "zone",
            Self::Barricade => "barricade",
            Self::NeverStarted => "never_started",
            Self::StoppedShort => "stopped_short",
            Self::UnseenCollider => "unseen_collider",
            Self::WrongFloor => "wrong_floor",
            Self::Edge => "edge",
            Self::Floor => "floor",
            Self::Break => "break",
            Self::GoalInWall => "goal_in_wall",
            Self::MissedWay => "missed_way",
            Self::TurnedBack => "turned_back",
            Self::SpawnedInside => "spawned_inside",
            Self::WalkedThrough => "walked_through",
            Self::PushedIn => "pushed_in",
            Self::WalledIn => "walled_in",
            Self::SharedGoal => "shared_goal",
        }
    }
}

/// How an agent came to stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It has not moved since it got its goal.
    NeverMoved,
    /// The path that its game gave it ends there.
    PathEnded,
    /// Its state changed to one for having nothing to do.
    WentIdle,
    /// It slowed down smoothly.
    Braked,
    /// It was knocked aside on open floor, and slid on to a stop.
    Glanced,
    /// It slowed down while it slid along a wall.
    Slid,
    /// It stopped at once and stood quite still, as its game's agents do at their goals.
    Halted,
    /// Its game still asks it to move, and it does not.
    Held,
    /// The same, after it slowed down over seconds, as it would to avoid others.
    Faded,
    /// It lost its speed at once, as in a collision.
    Dead,
}

/// What a recording shows of a finding's cause. Lengths are in cells.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Evidence {
    /// Nothing beyond the finding's own figures.
    #[default]
    None,
    /// An agent stands with nobody in its way.
    Halt {
        /// How it came to.
        stop: Stop,
        /// The length of the way to its goal, if it has one.
        to_go: Option<f32>,
        /// Whether it touches a wall that was put up after it set out.
        is_wall_new: bool,
    },
    /// A break in the floor, a gap, a door, or the ground that an agent paces or circles over.
    Span {
        /// From one side to the other.
        width: f32,
    },
    /// A goal on another floor, the far side of a break that is a step, or the mesh under an agent's origin.
    Rise {
        /// How far above that is. It is negative below.
        height: f32,
    },
    /// An agent falls.
    Drop {
        /// How far.
        height: f32,
        /// What comes of it.
        landing: Landing,
    },
    /// A trip that is longer than it needs to be.
    Detour {
        /// The length of the way that was taken.
        walked: f32,
        /// That of the shortest.
        shortest: f32,
    },
    /// An agent goes back along its own track.
    Return {
        /// How far.
        depth: f32,
    },
    /// An agent jumps.
    Jump {
        /// How far.
        length: f32,
        /// How far of that is upwards. It is negative downwards.
        rise: f32,
        /// The ticks that it would take to walk as far.
        walking_ticks: f32,
    },
    /// An agent is in a wall.
    Breach {
        /// How that ends.
        end: BreachEnd,
        /// Whether the wall was put up after it set out.
        is_wall_new: bool,
    },
    /// A crowd at its goal does not come to rest.
    Milling {
        /// The share of their speed at which they still move.
        pace: f32,
    },
    /// An agent goes back and forth, since its game keeps changing its mind.
    Flicker {
        /// What changes.
        of: Flickering,
        /// How often in a second.
        rate: f32,
    },
    /// The same happens in many places, and agents get over it.
    Habit {
        /// What happens.
        habit: Habit,
        /// In how many places.
        places: u32,
        /// The furthest from its goal that an agent stops, the longest pause in ticks, or the deepest drop.
        most: f32,
    },
}

/// How an agent gets out of a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BreachEnd {
    Never,
    /// On the side that it went in by, or on any if it began inside.
    Out,
    /// On the other side.
    Through,
    /// On the other side, in one fast step.
    Tunnelled,
}

/// What a game keeps changing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flickering {
    State,
    Goal,
}

/// Something that a game's agents do all over its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Habit {
    /// They stop some way from their goals, as they would to work or to shoot.
    StopsShort,
    /// They stand still on their way and then go on, as they would for their turn or at a red light.
    Pauses,
    /// They drop from ledges, and land.
    Drops,
}

/// How a fall ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Landing {
    /// It falls until it is removed, put back, or the recording ends.
    Never,
    /// It lands where no way leads to its goal.
    CutOff,
    /// It lands this many cells further from its goal, on foot.
    Further(f32),
    /// It lands on a floor below that of its goal.
    BelowGoal,
    /// It lands, and nothing says where it was going.
    Unknown,
}

/// What is drawn to show a finding, in cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sketch {
    /// The way that its agent took.
    pub taken: Vec<Vec2>,
    /// The way that it could have taken.
    pub shortest: Vec<Vec2>,
    /// The two sides of a break or an unused door, or the two ends of a jump.
    pub gap: Option<[Vec2; 2]>,
    /// Where it wanted to go.
    pub goal: Option<Vec2>,
}

/// How fast agents come to a queue, and how fast it lets them through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flow {
    /// From its start until it is at its longest.
    pub arriving_per_minute: u32,
    /// While anyone waits in it.
    pub passing_per_minute: u32,
}

/// Waiting that has one cause, in one place. If it comes back there, it is the same jam.
#[derive(Clone, Debug, PartialEq)]
pub struct Jam {
    /// What holds the agents up.
    pub kind: JamKind,
    /// What there is at its cell.
    pub cause: Cause,
    /// What shows that cause.
    pub evidence: Evidence,
    /// The ways that show it, if it was found by judging a trip.
    pub sketch: Option<Arc<Sketch>>,
    /// Whether it may be on purpose, since the recording does not say enough of what the agent wanted.
    pub is_possible: bool,
    /// The cell that the cause is in.
    pub cell: Cell,
    /// Where the cause is, in cells.
    pub at: Vec2,
    /// How high that is, in cells. With `None` it is on the floor.
    pub height: Option<f32>,
    /// The first tick on which someone waited in it.
    pub start_tick: Tick,
    /// The last such tick.
    pub end_tick: Tick,
    /// The first tick on which it cost the most.
    pub peak_tick: Tick,
    /// How many different agents waited in it.
    pub agents: u32,
    /// How many times it happens, if it is over in a moment, as a fall is.
    pub times: u32,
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

impl Jam {
    /// Where the cause is in the plan, with its height.
    pub fn position_in(&self, maze: &Maze) -> Position {
        let on_floor = maze.position_at(self.at.as_dvec2());
        Position::new(on_floor.plan, self.height.map_or(on_floor.height, f64::from))
    }

    /// Whether its agent meets a wall that was put up after it set out.
    pub fn is_at_new_wall(&self) -> bool {
        matches!(
            self.evidence,
            Evidence::Halt { is_wall_new: true, .. } | Evidence::Breach { is_wall_new: true, .. }
        )
    }

    /// Whether its agent crosses a wall in one fast step.
    pub fn has_tunnelled(&self) -> bool {
        matches!(self.evidence, Evidence::Breach { end: BreachEnd::Tunnelled, .. })
    }

    /// Whether a maze's designer has asked not to hear of it.
    pub fn is_muted_in(&self, maze: &Maze) -> bool {
        maze.annotations().mutes().iter().any(|mute| mute.covers(self.kind, self.cell))
    }

    /// Whether it is neither muted nor only possible.
    pub fn counts_in(&self, maze: &Maze) -> bool {
        !self.is_possible && !self.is_muted_in(maze)
    }
}
