//! One agent's path and move, with a second run of the real search to show what it looked at.

use std::time::Duration;

use super::following::PathCursor;
use super::locator::MeshPoint;
use super::repath::search;
use super::state::PathKind;
use super::view::{agent_path, agent_view};
use super::{AgentPath, Invalidation, Navigation, PathFailure, PathFinder, PathStatus, PolygonId};
use crate::maze::Tick;
use crate::models::routing::{Gap, RouteChoice};
use crate::sim::{AgentId, Status};

/// One agent's move from a tick to the next. Lengths are in cells.
#[derive(Clone, Debug, PartialEq)]
pub struct NavmeshExplanation {
    /// Whose move it is.
    pub agent: AgentId,
    /// Where the agent starts.
    pub position: [f64; 2],
    /// The polygon that it is in, unless there is no room for it on the mesh.
    pub polygon: Option<PolygonId>,
    /// What the move amounts to.
    pub status: Status,
    /// Its advance along its path, as a share of its normal speed.
    pub progress: f32,
    /// Its path, unless it is frozen.
    pub path: Option<AgentPath>,
    /// How much of an active path is left.
    pub remaining: Option<f64>,
    /// Under spread steering, the way that it takes and any shorter one that it has turned down.
    pub choice: Option<RouteChoice>,
    /// Under spread steering, the gap that is too narrow for it, if that is why it has no way out.
    pub gap: Option<Gap>,
    /// The polygons that the search for that path expands, in order. A path round a crowd is read
    /// off a field, and has none.
    pub searched: Vec<PolygonId>,
    /// When its latest path was found.
    pub found_at: Option<Tick>,
    /// The wall-clock time that this took, unless the cache had it. It affects no result.
    pub search_time: Option<Duration>,
    /// How many times it has asked for a path.
    pub requests: u32,
    /// Why it last asked again.
    pub invalidation: Option<Invalidation>,
    /// Why its latest request gave no path.
    pub failure: Option<PathFailure>,
    /// The agent that it slows down for.
    pub leader: Option<AgentId>,
    /// The agent that it swerves round.
    pub passes: Option<AgentId>,
}

impl Navigation {
    /// Explains an agent's next move, unless it is not in the maze at this tick.
    pub fn explain(&self, id: AgentId) -> Option<NavmeshExplanation> {
        let index = self.state.agents.binary_search_by_key(&id, |agent| agent.id).ok()?;
        let (agent, motion) = (&self.state.agents[index], &self.plan.motions[index]);
        let (view, mut finder) = (agent_view(agent, motion, &self.layout), PathFinder::default());
        let kind = agent.active_path().and(agent.found.as_ref()).map(|found| found.kind);
        let searched_for = agent.active_path().filter(|_| kind != Some(PathKind::RoundCrowd));
        if let Some(start) = searched_for.map(|path| path.nodes()[0]) {
            let start = MeshPoint { point: start.position.into(), polygon: start.polygon };
            _ = search(&mut finder, start, agent.target, &self.layout.groups[agent.group.index()]);
        }
        let has_failed = matches!(agent.status(), PathStatus::NoPath | PathStatus::Failed);
        let routes = self
            .layout
            .routes
            .as_ref()
            .filter(|_| kind.is_some_and(|kind| kind != PathKind::Unguided));
        let choice = routes.and_then(|routes| {
            let speed = self.layout.rules.maze().leg(agent.group).speed as f32;
            self.router.choice(
                (&self.state.congestion, routes),
                agent.group,
                agent.position.as_vec2(),
                speed,
            )
        });
        Some(NavmeshExplanation {
            choice,
            gap: (self
                .layout
                .routes
                .as_ref()
                .filter(|_| view.status == Status::Unreachable && agent.target.is_none()))
            .and_then(|routes| {
                routes.gap(
                    (self.layout.rules.maze(), self.state.roster.tick),
                    view.group,
                    view.position,
                )
            }),
            agent: id,
            position: agent.position.into(),
            polygon: agent.polygon,
            status: view.status,
            progress: view.progress,
            path: agent_path(agent),
            remaining: agent
                .active_path()
                .map(|path| PathCursor { path, next: agent.next }.remaining(agent.position)),
            searched: finder.searched().into(),
            found_at: agent.found.as_ref().map(|found| found.at),
            search_time: agent.found.as_ref().and_then(|found| found.time),
            requests: agent.requests,
            invalidation: agent.invalidation,
            failure: agent.failure.filter(|_| has_failed),
            leader: motion.leader,
            passes: motion.obstacle,
        })
    }
}
