//! What the rest of the program sees of the navmesh model.

use std::sync::Arc;

use super::layout::MeshLayout;
use super::plan::Motion;
use super::state::MeshAgent;
use super::{Mesh, Navigation, Path, PathFinder, PathMetrics, PathStatus};
use crate::maze::{GroupId, Target, Tick};
use crate::models::avoidance::{HELD_UP_BELOW, STALLED_BELOW};
use crate::models::routing::TravelField;
use crate::sim::{AgentRole, AgentView, Epoch, Frame, Status};

/// Where the meshes of one epoch are in their life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MeshState {
    /// Built, and not yet asked for a path.
    Created,
    /// In use.
    Active,
    /// Replaced at a later edit.
    Disposed,
}

/// One agent's path at one tick.
#[derive(Clone, Debug, PartialEq)]
pub struct AgentPath {
    /// Where the path is in its life.
    pub status: PathStatus,
    /// Its latest path. Unless that is active or completed, it may be for an earlier mesh.
    pub path: Option<Arc<Path>>,
    /// The index of the node that it heads for.
    pub next: usize,
    /// Its own target, if it does not head for its group's exits.
    pub target: Option<Target>,
}

/// The navmesh model's meshes, paths and metrics at one tick.
#[derive(Clone, Debug)]
pub struct NavmeshView {
    pub(super) layout: Arc<MeshLayout>,
    fields: Vec<Arc<TravelField>>,
    paths: Vec<Option<AgentPath>>,
    history: Vec<(Tick, MeshState)>,
    metrics: PathMetrics,
    cached_paths: usize,
    bytes: usize,
}

impl NavmeshView {
    /// The mesh for a group's radius.
    pub fn mesh(&self, group: GroupId) -> Option<&Arc<Mesh>> {
        self.layout.groups.get(group.index()).map(|group| &group.mesh)
    }

    /// The field that leads a group round the crowd at this tick, under spread steering.
    pub fn travel_field(&self, group: GroupId) -> Option<&Arc<TravelField>> {
        self.fields.get(group.index())
    }

    /// For each of the frame's agents, its path. A frozen one has none.
    pub fn paths(&self) -> &[Option<AgentPath>] {
        &self.paths
    }

    /// The tick and state of each build so far. The last is the one in force.
    pub fn history(&self) -> &[(Tick, MeshState)] {
        &self.history
    }

    /// What the searches have cost so far.
    pub fn metrics(&self) -> PathMetrics {
        self.metrics
    }

    /// How many paths the cache holds.
    pub fn cached_paths(&self) -> usize {
        self.cached_paths
    }

    /// The memory held by the meshes, the agents, their paths, the cache and the search's buffers.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Whether an agent of a group that is put at a point can get to one of its exits.
    pub fn leads_out(&self, group: GroupId, point: [f64; 2]) -> bool {
        let Some(group) = self.layout.groups.get(group.index()) else { return false };
        let spot = group.standing_point(point.into());
        spot.is_some_and(|spot| {
            group.goals.reach(&group.mesh, group.mesh.topology.island(spot.polygon))
        })
    }
}

impl Navigation {
    pub fn view(&self) -> NavmeshView {
        let state = &self.state;
        let changes = self.maze.wall_changes().take_while(|&tick| tick <= state.roster.tick);
        let mut builds = Vec::from_iter([0].into_iter().chain(changes));
        builds.dedup();
        let since = builds.pop().unwrap_or(0);
        let mut history =
            Vec::from_iter(builds.into_iter().map(|tick| (tick, MeshState::Disposed)));
        history.push((
            since,
            if state.last_request >= Some(since) { MeshState::Active } else { MeshState::Created },
        ));
        let buffers =
            self.layout.meshes().into_iter().map(|mesh| PathFinder::bytes_for(mesh)).max();
        NavmeshView {
            layout: Arc::clone(&self.layout),
            fields: self.router.fields().into(),
            paths: state.agents.iter().map(agent_path).collect(),
            history,
            metrics: state.metrics,
            cached_paths: state.cache.len(),
            bytes: self.layout.bytes() + state.bytes() + self.router.bytes() + buffers.unwrap_or(0),
        }
    }

    pub fn write_frame(&self, frame: &mut Frame) {
        let planned = self.state.agents.iter().zip(&self.plan.motions);
        let agents = planned.map(|(agent, motion)| agent_view(agent, motion, &self.layout));
        frame.fill(&self.state.roster, &self.layout.rules, &self.layout.walls, agents);
    }
}

pub(super) fn agent_path(agent: &MeshAgent) -> Option<AgentPath> {
    (agent.role != AgentRole::Frozen).then(|| AgentPath {
        status: agent.status(),
        path: agent.found.as_ref().map(|found| Arc::clone(&found.path)),
        next: agent.next,
        target: agent.target,
    })
}

pub(super) fn agent_view(agent: &MeshAgent, motion: &Motion, layout: &MeshLayout) -> AgentView {
    let progress = match motion.free_advance {
        _ if agent.role == AgentRole::Leaver || agent.is_parked() => 1.0,
        0.0 => 0.0,
        free => (motion.advance / free).clamp(-2.0, 2.0),
    };
    let status = match (agent.role, agent.status()) {
        (AgentRole::Frozen, _) => Status::Frozen,
        (AgentRole::Leaver, _) => Status::Leaving,
        (_, PathStatus::Completed) => Status::Parked,
        (_, PathStatus::NoPath | PathStatus::Failed) => Status::Unreachable,
        _ if progress < STALLED_BELOW => Status::Stalled,
        _ if motion.obstacle.is_some() => Status::Detouring,
        _ => Status::Moving,
    };
    AgentView {
        id: agent.id,
        group: agent.group,
        position: agent.on_sheet().as_vec2(),
        next: (motion.end.point + agent.sheet).as_vec2(),
        radius: layout.groups[agent.group.index()].radius(),
        status,
        progress,
        blocker: motion.obstacle.or(motion.leader).filter(|_| progress < HELD_UP_BELOW),
    }
}
