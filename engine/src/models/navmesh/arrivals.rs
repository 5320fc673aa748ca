//! Who has reached an exit or a target.

use glam::DVec2;

use super::PathStatus;
use super::layout::MeshLayout;
use super::state::{MeshAgent, NavigationState};
use crate::sim::AgentRole;

/// An agent this many cells from its own target has reached it.
const ARRIVAL: f64 = 0.02;
/// Two agents stand side by side when they are this many times their joint radii apart.
const BESIDE: f64 = 1.5;

pub(super) fn mark(state: &mut NavigationState, layout: &MeshLayout) {
    let tick = state.roster.tick;
    let parked: Vec<_> = state
        .agents
        .iter()
        .filter(|agent| agent.is_parked())
        .filter_map(|agent| TargetStand::of(agent, layout))
        .collect();
    for agent in state.agents.iter_mut().filter(|agent| agent.role == AgentRole::Walker) {
        let is_there = match TargetStand::of(agent, layout) {
            Some(own) => {
                let is_on_last_leg =
                    agent.active_path().is_some_and(|path| agent.next + 1 >= path.nodes().len());
                own.position.distance(own.target) <= ARRIVAL
                    || is_on_last_leg && parked.iter().any(|other| own.joins(other))
            }
            None => {
                agent.polygon.is_some()
                    && layout.groups[agent.group.index()].is_at_exit(agent.on_sheet())
            }
        };
        if is_there && agent.status() == PathStatus::Active {
            agent.set_status(PathStatus::Completed, tick);
        }
        if is_there && agent.target.is_none() {
            agent.role = AgentRole::Leaver;
            layout.rules.let_out(&mut state.roster, agent.walker());
        }
    }
}

/// An agent that has a target.
struct TargetStand {
    position: DVec2,
    target: DVec2,
    radius: f64,
}

impl TargetStand {
    fn of(agent: &MeshAgent, layout: &MeshLayout) -> Option<Self> {
        let radius = layout.groups[agent.group.index()].radius().into();
        Some(Self { position: agent.on_sheet(), target: agent.target?.at.into(), radius })
    }

    /// Two targets with no room for both gather their agents side by side, or one would circle for ever.
    fn joins(&self, other: &Self) -> bool {
        let touching = self.radius + other.radius;
        self.target.distance(other.target) < touching
            && self.position.distance(other.position) <= BESIDE * touching
    }
}
