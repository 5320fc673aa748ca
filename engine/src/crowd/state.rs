use super::agent::{Agent, Role};
use crate::{
    grid::{Lattice, Place, StableHasher, StateHash},
    maze::{GroupId, Maze, Occupant, Tick},
    sim::{AgentId, SpawnQueue},
};

/// Everything that the next tick depends on, apart from the maze.
#[derive(Clone, Debug)]
pub(crate) struct State {
    pub(super) tick: Tick,
    /// In id order, which is the order of planning.
    pub(super) agents: Vec<Agent>,
    pub(super) waves: SpawnQueue,
    pub(super) spawned: u32,
    pub(super) exited: u32,
    pub(super) next_id: AgentId,
    /// Whether someone is inside a wall for want of a free cell anywhere.
    pub(super) anyone_buried: bool,
}

impl State {
    pub(super) fn initial(maze: &Maze, lattice: &Lattice) -> Self {
        let mut state = Self {
            tick: 0,
            agents: Vec::with_capacity(maze.agents().len() + maze.agents_to_spawn()),
            waves: SpawnQueue::new(maze),
            spawned: 0,
            exited: 0,
            next_id: AgentId(0),
            anyone_buried: false,
        };
        for (cell, occupant) in maze.agents() {
            let (group, role) = match occupant {
                Occupant::Agent(group) => (group, Role::Walker),
                Occupant::Frozen => (GroupId::FIRST, Role::Frozen),
            };
            state.admit(group, role, lattice.place(cell));
        }
        state
    }

    pub(super) fn admit(&mut self, group: GroupId, role: Role, place: Place) -> AgentId {
        let id = self.next_id;
        self.agents.push(Agent::new(id, group, role, place));
        self.next_id.0 += 1;
        self.spawned += u32::from(role == Role::Walker);
        id
    }

    pub(super) fn hash(&self, lattice: &Lattice) -> StateHash {
        let mut hasher = StableHasher::new();
        for count in [self.tick, self.spawned, self.exited, self.next_id.0] {
            hasher.add(count);
        }
        self.waves.hash_into(&mut hasher);
        self.agents.iter().for_each(|agent| agent.hash_into(&mut hasher, lattice));
        hasher.finish()
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.agents) + self.waves.bytes()
    }
}
