use glam::Vec2;

use crate::geometry::{Cell, StateHash};
use crate::maze::{GroupId, Maze, Steering};
use crate::models::avoidance::{Delay, Patience, Tuning};
use crate::models::routing::Congestion;
use crate::sim::{AgentId, AgentRole, Roster};

#[derive(Clone, Copy, Debug)]
pub(super) struct Unit {
    pub id: AgentId,
    pub group: GroupId,
    pub role: AgentRole,
    pub position: Vec2,
    pub patience: Patience,
    pub delay: Delay,
}

impl Unit {
    pub fn new(id: AgentId, group: GroupId, role: AgentRole, cell: Cell) -> Self {
        Self {
            id,
            group,
            role,
            position: cell.centre(),
            patience: Patience::FRESH,
            delay: Delay::default(),
        }
    }

    /// How far it has run out of patience, from 0 to 1. A frozen unit has none to lose.
    #[inline]
    pub fn squeeze(&self, tuning: &Tuning) -> f32 {
        if self.role == AgentRole::Frozen { 0.0 } else { self.patience.squeeze(tuning.patience_ms) }
    }
}

/// Everything that the next tick depends on, apart from the maze. Units have no momentum.
#[derive(Clone, Debug)]
pub(crate) struct HordeState {
    pub(super) roster: Roster,
    /// The units in the maze, in id order.
    pub(super) units: Vec<Unit>,
    pub(super) congestion: Congestion,
}

impl HordeState {
    pub(super) fn initial(maze: &Maze) -> Self {
        let mut roster = Roster::new(maze);
        let mut units = Vec::with_capacity(maze.total_agents());
        units.extend(maze.agents().map(|(cell, occupant)| {
            let (group, role) = AgentRole::of(occupant);
            Unit::new(roster.admit(role), group, role, cell)
        }));
        Self { roster, units, congestion: Congestion::default() }
    }

    pub(super) fn hash(&self, steering: Steering) -> StateHash {
        let mut hasher = self.roster.hasher();
        for unit in &self.units {
            hasher.add(unit.id.0);
            hasher.add(unit.group.0);
            hasher.add(unit.role as u8);
            hasher.add(unit.position.x.to_bits());
            hasher.add(unit.position.y.to_bits());
            match steering {
                Steering::Spread => unit.delay.hash_into(&mut hasher),
                Steering::Shortest => unit.patience.hash_into(&mut hasher),
            }
        }
        if steering == Steering::Spread {
            self.congestion.hash_into(&mut hasher);
        }
        hasher.finish()
    }

    pub fn bytes(&self) -> usize {
        self.roster.bytes() + size_of_val(&*self.units) + self.congestion.bytes()
    }
}
