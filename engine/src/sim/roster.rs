use super::{AgentId, Fates, SpawnQueue, Tally};
use crate::geometry::StableHasher;
use crate::maze::{GroupId, Maze, Occupant, Tick};

/// An agent's part in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AgentRole {
    Walker,
    Frozen,
    /// On an exit. It takes no room, and the next tick removes it.
    Leaver,
}

impl AgentRole {
    pub fn of(occupant: Occupant) -> (GroupId, Self) {
        match occupant {
            Occupant::Agent(group) => (group, Self::Walker),
            Occupant::Frozen => (GroupId::FIRST, Self::Frozen),
        }
    }
}

/// The part of a state that every model has: the clock, and who has come and gone.
#[derive(Clone, Debug)]
pub(crate) struct Roster {
    pub tick: Tick,
    pub(super) exited: u32,
    pub(super) removed: u32,
    pub(super) fates: Fates,
    spawned: u32,
    next_id: AgentId,
    waves: SpawnQueue,
}

impl Roster {
    pub fn new(maze: &Maze) -> Self {
        Self {
            tick: 0,
            exited: 0,
            removed: 0,
            fates: Fates::default(),
            spawned: 0,
            next_id: AgentId(0),
            waves: SpawnQueue::new(maze),
        }
    }

    /// Counts an agent in, and gives it its id.
    pub fn admit(&mut self, role: AgentRole) -> AgentId {
        self.spawned += u32::from(role == AgentRole::Walker);
        self.next_id.0 += 1;
        AgentId(self.next_id.0 - 1)
    }

    /// Offers `place` each due agent with its spawner's number, until that spawner has no room.
    pub fn spawn_due(
        &mut self,
        maze: &Maze,
        mut place: impl FnMut(usize, AgentId, GroupId) -> bool,
    ) {
        let now_ms = self.now_ms(maze);
        let mut waves = std::mem::take(&mut self.waves);
        waves.release(maze, now_ms, |spawner, group| {
            let is_placed = place(spawner, self.next_id, group);
            if is_placed {
                self.admit(AgentRole::Walker);
            }
            is_placed
        });
        self.waves = waves;
    }

    /// Notes that an agent is gone, in whatever way.
    pub(super) fn release(&mut self, id: AgentId) {
        self.waves.forget(id);
    }

    pub fn released(&self) -> &[u32] {
        &self.waves.released
    }

    pub fn tally(&self, maze: &Maze) -> Tally {
        Tally {
            spawned: self.spawned,
            exited: self.exited,
            removed: self.removed,
            killed: self.fates.deaths.len() as u32,
            leaked: self.fates.leaks.len() as u32,
            ..self.waves.outstanding(maze, self.now_ms(maze))
        }
    }

    /// A hasher that has hashed the roster, for the model to add its agents to.
    pub fn hasher(&self) -> StableHasher {
        let mut hasher = StableHasher::new();
        for count in [self.tick, self.spawned, self.exited, self.next_id.0] {
            hasher.add(count);
        }
        self.waves.hash_into(&mut hasher);
        self.fates.hash_into(&mut hasher);
        hasher
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.waves.bytes() + self.fates.bytes()
    }

    fn now_ms(&self, maze: &Maze) -> u64 {
        u64::from(self.tick) * u64::from(maze.settings().tick_ms())
    }
}
