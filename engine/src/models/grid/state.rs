use super::agent::GridAgent;
use crate::geometry::{Lattice, StateHash};
use crate::maze::Maze;
use crate::sim::{AgentId, AgentRole, Roster};

/// Everything that the next tick depends on, apart from the maze.
#[derive(Clone, Debug)]
pub(crate) struct CrowdState {
    pub(super) roster: Roster,
    /// The agents in id order, which is the order of planning.
    pub(super) agents: Vec<GridAgent>,
    /// Whether someone is inside a wall for want of a free cell anywhere.
    pub(super) anyone_buried: bool,
}

impl CrowdState {
    pub(super) fn initial(maze: &Maze, lattice: &Lattice) -> Self {
        let mut roster = Roster::new(maze);
        let mut agents = Vec::with_capacity(maze.total_agents());
        agents.extend(maze.agents().map(|(cell, occupant)| {
            let (group, role) = AgentRole::of(occupant);
            GridAgent::new(roster.admit(role), group, role, lattice.place(cell))
        }));
        Self { roster, agents, anyone_buried: false }
    }

    pub(super) fn index_of(&self, id: AgentId) -> Option<usize> {
        self.agents.binary_search_by_key(&id, |agent| agent.id).ok()
    }

    pub(super) fn hash(&self, lattice: &Lattice) -> StateHash {
        let mut hasher = self.roster.hasher();
        self.agents.iter().for_each(|agent| agent.hash_into(&mut hasher, lattice));
        hasher.finish()
    }

    pub fn bytes(&self) -> usize {
        self.roster.bytes() + size_of_val(&*self.agents)
    }
}
