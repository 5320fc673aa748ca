//! The navmesh model's agents, as the rules handle them, and how barricades stop them.

use glam::{DVec2, Vec2};

use super::layout::MeshLayout;
use super::state::MeshAgent;
use super::{Invalidation, PathStatus};
use crate::geometry::{Cell, Grid, Rect};
use crate::maze::{GroupId, Tick};
use crate::models::avoidance::Patience;
use crate::sim::{AgentId, AgentRole, Bodies, Walker, remove_at};

pub(super) struct OnMesh<'a> {
    pub agents: &'a mut Vec<MeshAgent>,
    pub layout: &'a MeshLayout,
    pub tick: Tick,
}

impl Bodies for OnMesh<'_> {
    fn len(&self) -> usize {
        self.agents.len()
    }

    #[inline]
    fn walker(&self, index: usize) -> Option<Walker> {
        Some(&self.agents[index])
            .filter(|agent| agent.role == AgentRole::Walker)
            .map(MeshAgent::walker)
    }

    /// It asks for its new path on this very tick.
    fn redirect(&mut self, index: usize, leg: GroupId) {
        let agent = &mut self.agents[index];
        (agent.group, agent.patience) = (leg, Patience::FRESH);
        if agent.target.is_none() && agent.status() != PathStatus::Calculating {
            agent.invalidate(Invalidation::TargetChanged, self.tick);
            if agent.status() == PathStatus::Invalidated {
                agent.set_status(PathStatus::Calculating, self.tick);
            }
        }
    }

    fn remove(&mut self, indices: &[usize]) {
        remove_at(self.agents, indices);
    }

    fn land(&mut self, id: AgentId, leg: GroupId, cell: Cell) -> bool {
        let (layout, radius) = (self.layout, |agent: &MeshAgent| {
            f64::from(self.layout.groups[agent.group.index()].radius())
        });
        let agent = MeshAgent::new(
            id,
            (leg, AgentRole::Walker),
            cell,
            self.tick,
            layout.rules.maze(),
            layout,
        );
        let touches = |other: &MeshAgent| {
            other.on_sheet().distance(agent.on_sheet()) < radius(other) + radius(&agent)
        };
        let has_room = layout.walls.is_floor(cell)
            && agent.polygon.is_some()
            && !self.agents.iter().any(touches);
        if has_room {
            self.agents.insert(self.agents.partition_point(|other| other.id < id), agent);
        }
        has_room
    }
}

/// Where a short move ends that may go no deeper into a barricade: as it is, along one axis, or at its start.
pub(super) fn stopped(barricades: &Grid<bool>, [start, end]: [DVec2; 2], radius: f32) -> DVec2 {
    /// Even a point keeps this far off, or it could step in.
    const LEAST_RADIUS: f32 = 0.02;
    let radius = radius.max(LEAST_RADIUS);
    let depth = |point: DVec2| {
        let point = point.as_vec2();
        let near = Rect::new(Cell::containing(point), 1, 1).grown(radius.ceil() as i32).cells();
        let distance = |cell: Cell| ((point - cell.centre()).abs() - 0.5).max(Vec2::ZERO).length();
        near.filter(|&cell| barricades.get(cell) == Some(true))
            .map(|cell| radius - distance(cell))
            .fold(0.0, f32::max)
    };
    let deepest = depth(start);
    [end, end.with_y(start.y), end.with_x(start.x)]
        .into_iter()
        .find(|&point| depth(point) <= deepest)
        .unwrap_or(start)
}
