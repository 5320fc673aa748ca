use glam::Vec2;

use super::{AgentId, Roster};
use crate::fields::Arena;
use crate::geometry::Cell;
use crate::maze::{GroupId, Maze, Spawner};

/// The cells whose middle is too near a disc for another to appear there. It is clear between ticks.
#[derive(Clone)]
pub(crate) struct SpawnSpace {
    is_taken: Vec<bool>,
}

impl SpawnSpace {
    pub fn new(maze: &Maze, arena: &Arena) -> Self {
        Self {
            is_taken: vec![false; if maze.spawners().len() == 0 { 0 } else { arena.cells().len() }],
        }
    }

    /// Has `create` make the agents that are due on free cells of their spawners. `disc` says where
    /// an agent is, and how far from there no other may appear.
    pub fn spawn_due<Agent>(
        &mut self,
        roster: &mut Roster,
        maze: &Maze,
        (spawners, arena): (&[Spawner], &Arena),
        agents: &mut Vec<Agent>,
        disc: impl Fn(&Agent) -> (Vec2, f32),
        create: impl Fn(AgentId, GroupId, Cell) -> Agent,
    ) {
        if roster.tally(maze).queued == 0 {
            return;
        }
        agents.iter().for_each(|agent| self.mark(disc(agent), true, arena));
        roster.spawn_due(maze, |spawner, id, group| {
            let is_free = |&cell: &Cell| arena.is_open(cell) && !self.is_taken[arena.index(cell)];
            let free = spawners[spawner].cells_for(maze.settings().seed, id.0).find(is_free);
            if let Some(agent) = free.map(|cell| create(id, group, cell)) {
                self.mark(disc(&agent), true, arena);
                agents.push(agent);
            }
            free.is_some()
        });
        agents.iter().for_each(|agent| self.mark(disc(agent), false, arena));
    }

    fn mark(&mut self, (position, reach): (Vec2, f32), is_taken: bool, arena: &Arena) {
        let [first, last] = [-reach, reach].map(|offset| Cell::containing(position + offset));
        for cell in
            (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Cell::new(x, y)))
        {
            if position.distance(cell.centre()) <= reach {
                self.is_taken[arena.index(cell)] = is_taken;
            }
        }
    }
}
