use std::sync::Arc;

use glam::Vec2;

use super::{BarricadeRecord, Fate, Fates, Roster, Rules, TowerRecord};
use crate::agent_id::AgentId;
use crate::geometry::{Cell, Grid, StableHasher, StateHash};
use crate::maze::MazeAtTick;
use crate::maze::{GroupId, Maze, Tick, Tile};

/// An agent behind another that makes less progress than this is trailing it, even if not waiting.
pub(crate) const TRAILING: f32 = 0.75;

/// What an agent does between a frame's tick and the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// It heads for its exit.
    Moving,
    /// It steps aside, goes round, or backs off.
    Detouring,
    /// It would move, but others are in its way.
    Stalled,
    /// No exit of its group can be reached from where it is.
    Unreachable,
    /// It never moves.
    Frozen,
    /// It has reached an exit, and this is the last frame that it is in.
    Leaving,
    /// It has reached a target of its own, and stands there.
    Parked,
    /// In a recording, it jitters in place or paces to and fro.
    Oscillating,
    /// In a recording, it goes round and round one point.
    Circling,
    /// It is on a link, where it takes no room.
    OnLink,
}

/// One agent in a [`Frame`]. Lengths are in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AgentView {
    /// Its number.
    pub id: AgentId,
    /// Its group.
    pub group: GroupId,
    /// Where it is, on the sheet of its storey.
    pub position: Vec2,
    /// Where its move takes it by the next tick, on the same sheet.
    pub next: Vec2,
    /// How much room it takes.
    pub radius: f32,
    /// What it does.
    pub status: Status,
    /// How fast it nears its exit, as a share of its normal speed: 1 unhindered, -1 in full retreat.
    pub progress: f32,
    /// The agent that keeps it from the direct way.
    pub blocker: Option<AgentId>,
}

impl AgentView {
    /// The cell that it stands in.
    pub fn cell(&self) -> Cell {
        Cell::containing(self.position)
    }
}

/// Head counts at one tick. Frozen agents are in none of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Agents that have been in the maze, from the start or through a spawner.
    pub spawned: u32,
    /// Those of them that have reached an exit.
    pub exited: u32,
    /// Those that an edit has taken out, or that have vanished from a recording away from any exit.
    pub removed: u32,
    /// Those that towers and zones have killed.
    pub killed: u32,
    /// Those that have reached an exit and should not have: all with health, or if none has any, all.
    pub leaked: u32,
    /// Agents that are due but have found no room at their spawner.
    pub queued: u32,
    /// Agents that are not due yet.
    pub scheduled: u32,
}

impl Tally {
    /// Agents that are in the maze and have yet to leave.
    pub fn remaining(&self) -> u32 {
        self.spawned.saturating_sub(self.exited).saturating_sub(self.removed + self.killed)
    }

    /// Whether nobody is left and nobody is still to come.
    pub fn is_cleared(&self) -> bool {
        self.remaining() == 0 && self.queued == 0 && self.scheduled == 0
    }
}

/// One tick, in the form that all models share.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// Which tick it is.
    pub tick: Tick,
    /// The walls in force.
    pub walls: Arc<Grid<Tile>>,
    /// The agents, in id order.
    pub agents: Vec<AgentView>,
    /// The height of each agent, in cells. It is empty unless a recording gives them.
    pub heights: Vec<f32>,
    /// The head counts.
    pub tally: Tally,
    /// How many agents each wave has sent, spawner by spawner.
    pub(crate) released: Vec<u32>,
    pub(crate) fates: Fates,
    /// The maze as it is now, with a group for each leg, if the rules have anything to do in it.
    pub(crate) course: Option<Arc<MazeAtTick>>,
}

impl Frame {
    pub fn empty(walls: Arc<Grid<Tile>>) -> Self {
        Self {
            tick: 0,
            walls,
            agents: Vec::new(),
            heights: Vec::new(),
            tally: Tally::default(),
            released: Vec::new(),
            fates: Fates::default(),
            course: None,
        }
    }

    pub(crate) fn fill(
        &mut self,
        roster: &Roster,
        rules: &Rules,
        walls: &Arc<Grid<Tile>>,
        agents: impl Iterator<Item = AgentView>,
    ) {
        (self.tick, self.tally, self.walls) =
            (roster.tick, roster.tally(rules.maze()), Arc::clone(walls));
        roster.released().clone_into(&mut self.released);
        self.agents.clear();
        self.agents.extend(agents);
        self.fates.clone_from(&roster.fates);
        let is_ruled = rules.has_legs
            || !rules.healths.is_empty()
            || !rules.maze().zones().is_empty()
            || !rules.maze().barricades().is_empty();
        self.course = is_ruled.then(|| Arc::clone(rules.maze()));
        if rules.healths.is_empty() {
            self.tally.leaked = self.tally.exited;
        }
        if rules.has_legs {
            rules.complete(self);
        }
    }

    /// Whether two are of one group and on different legs of its way, and so will squeeze past each other.
    pub(crate) fn are_on_other_legs(&self, [a, b]: [&AgentView; 2]) -> bool {
        a.group == b.group && self.fates.legs_of(a.id) != self.fates.legs_of(b.id)
    }

    /// The leg to the checkpoint that an agent visits next, or its group's last leg.
    pub(crate) fn stage_of(&self, id: AgentId) -> Option<GroupId> {
        self.fates.legs_of(id).map(|[stage, _]| stage)
    }

    /// The health that an agent has lost.
    pub fn wound(&self, id: AgentId) -> f32 {
        self.fates.wound(id)
    }

    /// The deaths so far, in order.
    pub fn deaths(&self) -> Vec<Fate> {
        self.fates.deaths.read().to_vec()
    }

    /// The agents with health that have reached an exit so far, in order.
    pub fn leaks(&self) -> Vec<Fate> {
        self.fates.leaks.read().to_vec()
    }

    /// What each tower that stands has done. It is empty if nobody can be hurt.
    pub fn towers(&self) -> &[TowerRecord] {
        &self.fates.towers
    }

    /// The tick on which a barricade last fell, or 0.
    pub(crate) fn last_fall(&self) -> Tick {
        self.fates.siege.last_fall_by(self.tick)
    }

    /// Every barricade so far, in the order that they were put up.
    pub fn barricades(&self) -> &[BarricadeRecord] {
        &self.fates.siege.records
    }

    /// Frames of a maze that agree on this tick have the same walls.
    pub fn walls_since(&self, maze: &Maze) -> Tick {
        maze.walls_since(self.tick).max(self.fates.siege.last_fall_by(self.tick))
    }

    /// The deaths after the first so many.
    pub(crate) fn deaths_after(&self, count: usize) -> Vec<Fate> {
        self.fates.deaths.read()[count..].to_vec()
    }

    /// A hash of who is where. Unlike a state's, it compares between models.
    pub fn fingerprint(&self) -> StateHash {
        let hash = |agent: &AgentView| {
            let [x, y] = agent.position.to_array().map(|value| u64::from(value.to_bits()));
            // Each on its own, so that the processor need not wait for the one before.
            let mixed = (x << 32 | y).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (mixed ^ mixed >> 29).wrapping_mul(u64::from(agent.id.0) * 2 + 1)
        };
        let mut hasher = StableHasher::new();
        hasher.add(self.agents.iter().map(hash).fold(self.agents.len() as u64, u64::wrapping_add));
        hasher.finish()
    }

    /// An agent, if it is in the maze at this tick.
    pub fn agent(&self, id: AgentId) -> Option<&AgentView> {
        let index = self.agents.binary_search_by_key(&id, |agent| agent.id).ok()?;
        Some(&self.agents[index])
    }
}
