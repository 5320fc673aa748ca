use std::sync::Arc;
use std::time::Duration;

use glam::DVec2;

use super::cache::PathCache;
use super::layout::{MeshLayout, middle};
use super::locator::MeshPoint;
use super::{Invalidation, Path, PathFailure, PathMetrics, PathStatus, PolygonId};
use crate::geometry::{Cell, StateHash};
use crate::maze::{GroupId, Maze, Steering, Target, Tick};
use crate::models::avoidance::{Delay, Patience};
use crate::models::routing::Congestion;
use crate::sim::{AgentId, AgentRole, Roster, Walker};

/// A path, and where and when it was found.
#[derive(Clone, Debug)]
pub(super) struct FoundPath {
    pub path: Arc<Path>,
    pub at: Tick,
    /// How long the search took, or `None` if the cache had the path. It is outside the hash.
    pub time: Option<Duration>,
    pub kind: PathKind,
}

/// How a path stands to the group's travel field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PathKind {
    /// There is no field for its goal, or the field misses a gap that it goes through.
    Unguided,
    /// It is the shortest, and the field takes over if a crowd forms.
    Shortest,
    /// It was traced down a field with a crowd in it.
    RoundCrowd,
}

#[derive(Clone, Debug)]
pub(super) struct MeshAgent {
    pub id: AgentId,
    pub group: GroupId,
    pub role: AgentRole,
    /// In the plan.
    pub position: DVec2,
    /// What takes that to the sheet of its storey.
    pub sheet: DVec2,
    /// The polygon that it is in, or `None` while there is no room for it on the mesh.
    pub polygon: Option<PolygonId>,
    pub patience: Patience,
    pub delay: Delay,
    pub target: Option<Target>,

    status: PathStatus,
    /// When it took on that status.
    pub since: Tick,
    pub found: Option<FoundPath>,
    /// The index of the node that it heads for.
    pub next: usize,
    pub failure: Option<PathFailure>,
    pub invalidation: Option<Invalidation>,
    pub requests: u32,
    /// Whether the field has led it another way than its path goes.
    pub is_astray: bool,
}

impl MeshAgent {
    pub fn new(
        id: AgentId,
        (group, role): (GroupId, AgentRole),
        cell: Cell,
        tick: Tick,
        maze: &Maze,
        layout: &MeshLayout,
    ) -> Self {
        let position = maze.sheets().plan(middle(cell));
        let mut agent = Self {
            id,
            group,
            role,
            position,
            sheet: middle(cell) - position,
            polygon: None,
            patience: Patience::FRESH,
            delay: Delay::default(),
            target: maze.target_at(id.0, tick),
            status: PathStatus::Calculating,
            since: tick,
            found: None,
            next: 0,
            failure: None,
            invalidation: None,
            requests: 0,
            is_astray: false,
        };
        agent.step_onto_mesh(layout);
        agent
    }

    /// Steps onto the mesh. One that was on the last mesh, or is buried, goes however far that is.
    pub fn step_onto_mesh(&mut self, layout: &MeshLayout) {
        let group = &layout.groups[self.group.index()];
        let is_buried = layout.walls.is_wall(self.cell());
        let nearest_free_point = || {
            (self.polygon.is_some() || is_buried)
                .then(|| group.mesh.nearest(self.on_sheet()))
                .flatten()
        };
        let spot = group.standing_point(self.on_sheet()).or_else(nearest_free_point);
        self.polygon = spot.map(|spot| spot.polygon);
        self.position = spot.map_or(self.position, |spot| spot.point);
    }

    #[inline]
    pub fn on_sheet(&self) -> DVec2 {
        self.position + self.sheet
    }

    pub fn cell(&self) -> Cell {
        Cell::containing(self.on_sheet().as_vec2())
    }

    #[inline]
    pub fn walker(&self) -> Walker {
        Walker { id: self.id, leg: self.group, position: self.on_sheet().as_vec2() }
    }

    pub fn spot(&self) -> Option<MeshPoint> {
        self.polygon.map(|polygon| MeshPoint { point: self.position, polygon })
    }

    pub fn status(&self) -> PathStatus {
        self.status
    }

    pub fn set_status(&mut self, status: PathStatus, tick: Tick) {
        assert!(self.status.can_become(status), "{:?} cannot become {status:?}", self.status);
        (self.status, self.since) = (status, tick);
    }

    /// An active path is invalidated; one that has ended is asked for again at once.
    pub fn invalidate(&mut self, why: Invalidation, tick: Tick) {
        self.invalidation = Some(why);
        match self.status {
            PathStatus::Active => self.set_status(PathStatus::Invalidated, tick),
            PathStatus::Invalidated | PathStatus::Calculating => {}
            _ => self.set_status(PathStatus::Calculating, tick),
        }
    }

    /// The path that it is following just now.
    pub fn active_path(&self) -> Option<&Path> {
        self.found.as_ref().filter(|_| self.status == PathStatus::Active).map(|found| &*found.path)
    }

    /// Whether it stands at a target of its own.
    pub fn is_parked(&self) -> bool {
        self.role == AgentRole::Walker && self.status == PathStatus::Completed
    }

    pub fn is_fixed(&self) -> bool {
        self.role == AgentRole::Frozen || self.is_parked() || self.polygon.is_none()
    }
}

/// Everything that the next tick depends on, apart from the maze.
#[derive(Clone, Debug)]
pub(crate) struct NavigationState {
    pub(super) roster: Roster,
    /// The agents in the maze, in id order.
    pub(super) agents: Vec<MeshAgent>,
    pub(super) congestion: Congestion,
    /// These are outside the hash. They are here so that they scrub with the rest.
    pub(super) cache: Arc<PathCache>,
    pub(super) metrics: PathMetrics,
    pub(super) last_request: Option<Tick>,
}

impl NavigationState {
    pub(super) fn initial(maze: &Maze, layout: &MeshLayout) -> Self {
        let mut roster = Roster::new(maze);
        let agent = |(cell, occupant)| {
            let (group, role) = AgentRole::of(occupant);
            MeshAgent::new(roster.admit(role), (group, role), cell, 0, maze, layout)
        };
        let agents = maze.agents().map(agent).collect();
        Self {
            roster,
            agents,
            congestion: Congestion::default(),
            cache: Arc::default(),
            metrics: PathMetrics::default(),
            last_request: None,
        }
    }

    pub(super) fn hash(&self, steering: Steering) -> StateHash {
        let mut hasher = self.roster.hasher();
        for agent in &self.agents {
            for number in [
                agent.id.0,
                agent.group.0.into(),
                agent.role as u32,
                agent.status as u32,
                agent.since,
            ] {
                hasher.add(number);
            }
            let ahead =
                agent.active_path().into_iter().flat_map(|path| path.waypoints().skip(agent.next));
            ahead
                .chain([agent.on_sheet().into()])
                .flatten()
                .for_each(|value| hasher.add(value.to_bits()));
            match steering {
                Steering::Spread => {
                    agent.delay.hash_into(&mut hasher);
                    if let Some(found) = &agent.found {
                        [found.at, found.kind as u32, agent.is_astray.into()]
                            .into_iter()
                            .for_each(|number| hasher.add(number));
                    }
                }
                Steering::Shortest => agent.patience.hash_into(&mut hasher),
            }
        }
        if steering == Steering::Spread {
            self.congestion.hash_into(&mut hasher);
        }
        hasher.finish()
    }

    pub(super) fn agent_bytes(&self) -> usize {
        let paths = self.agents.iter().filter_map(|agent| agent.found.as_ref());
        size_of_val(&*self.agents) + paths.map(|found| found.path.bytes()).sum::<usize>()
    }

    /// It counts paths in full, though keyframes share many.
    pub fn bytes(&self) -> usize {
        self.roster.bytes() + self.agent_bytes() + self.cache.bytes() + self.congestion.bytes()
    }
}
