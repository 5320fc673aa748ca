use std::sync::Arc;

use super::bodies::OnMesh;
use super::layout::MeshLayout;
use super::plan::MeshPlan;
use super::state::{MeshAgent, NavigationState};
use super::{Invalidation, NavmeshView, PathFinder, PathStatus, arrivals, edits, repath};
use crate::geometry::StateHash;
use crate::maze::{Maze, Steering, Tick};
use crate::models::routing::{Presence, Router};
use crate::sim::{AgentRole, EpochCache, ReusableEpochs, Rules, Simulation, SpawnSpace};

/// A maze running under the navmesh model.
#[derive(Clone)]
pub(crate) struct Navigation {
    pub(super) maze: Arc<Maze>,
    layouts: Arc<EpochCache<MeshLayout>>,
    pub(super) layout: Arc<MeshLayout>,
    pub(super) state: NavigationState,
    pub(super) plan: MeshPlan,
    pub(super) router: Router,
    finder: PathFinder,
    spawn_space: SpawnSpace,
}

impl Navigation {
    pub fn new(maze: Arc<Maze>, reusable: ReusableEpochs<NavmeshView>) -> Self {
        let layouts = Arc::new(EpochCache::<MeshLayout>::new(&maze));
        let layout = layouts.first(&maze, reusable.map(|view| Some(&*view.layout)));
        let mut navigation = Self {
            state: NavigationState::initial(&maze, &layout),
            plan: MeshPlan::new(&layout, maze.total_agents()),
            router: Router::default(),
            finder: PathFinder::default(),
            spawn_space: SpawnSpace::new(&maze, &layout.arena),
            maze,
            layouts,
            layout,
        };
        navigation.open_tick();
        navigation
    }

    pub fn rules(&self) -> &Rules {
        &self.layout.rules
    }

    fn apply_moves(&mut self) {
        let (tick, tuning) = (self.tick(), &self.layout.tuning);
        for (agent, motion) in self.state.agents.iter_mut().zip(&self.plan.motions) {
            (agent.position, agent.next) = (motion.end.point, motion.next);
            agent.polygon = agent.polygon.and(Some(motion.end.polygon));
            if agent.polygon.is_some() {
                agent.sheet =
                    self.layout.groups[agent.group.index()].mesh.at(motion.end.polygon).sheet();
            }
            agent.is_astray = motion.is_astray;
            if tuning.steering == Steering::Spread {
                let progress = if motion.free_advance > 0.0 {
                    motion.advance / motion.free_advance
                } else {
                    1.0
                };
                agent.delay.note(progress, motion.company, tuning.delay_weight);
            }
            match agent.status() {
                PathStatus::Invalidated => agent.set_status(PathStatus::Calculating, tick),
                PathStatus::Active if motion.is_displaced => {
                    agent.invalidate(Invalidation::Displaced, tick)
                }
                PathStatus::Active => agent.patience.note(motion.cost, tuning.tick_ms),
                _ => {}
            }
        }
        self.state.agents.retain(|agent| agent.role != AgentRole::Leaver);
    }

    fn apply_edits(&mut self) {
        let tick = self.tick();
        if self.layouts.since(&self.state.roster, &self.maze) != self.layout.rules.since {
            let before = std::mem::replace(
                &mut self.layout,
                self.layouts.at(&self.state.roster, &self.maze),
            );
            if before.rules.walls_since != self.layout.rules.walls_since {
                edits::change_mesh(&mut self.state, &before, &self.layout);
            }
            edits::change_goals(&mut self.state, &before, &self.layout);
            self.state.congestion.expire();
        }
        edits::change_targets(&mut self.state.agents, &self.maze, tick);
    }

    fn open_tick(&mut self) {
        self.spawn_due();
        let (NavigationState { roster, agents, .. }, layout) = (&mut self.state, &*self.layout);
        layout.rules.apply(roster, &mut OnMesh { agents, layout, tick: roster.tick });
        self.update_fields();
        let fields = self.router.fields();
        repath::calculate(
            &mut self.state,
            &mut self.finder,
            fields,
            &self.layout,
            self.maze.settings(),
        );
        arrivals::mark(&mut self.state, &self.layout);
        self.plan.work_out(&self.state, self.router.fields(), &self.layout);
    }

    fn update_fields(&mut self) {
        let (NavigationState { roster, agents, congestion, .. }, layout) =
            (&mut self.state, &*self.layout);
        let Some(routes) = &layout.routes else { return self.router = Router::default() };
        if layout.tuning.steering == Steering::Shortest {
            self.router.solve(congestion, routes);
            return;
        }
        let presence = |agent: &MeshAgent| Presence {
            position: agent.on_sheet().as_vec2(),
            radius: layout.groups[agent.group.index()].radius(),
            group: agent.group,
            weight: agent.delay.crowding(),
            is_fixed: agent.is_fixed(),
        };
        let clock = (roster.tick, layout.tuning.tick_ms);
        self.router.update(congestion, routes, clock, agents.iter().map(presence));
    }

    fn spawn_due(&mut self) {
        let (NavigationState { roster, agents, .. }, layout, maze) =
            (&mut self.state, &*self.layout, &*self.maze);
        let (tick, radius) =
            (roster.tick, |agent: &MeshAgent| layout.groups[agent.group.index()].radius());
        let disc = |agent: &MeshAgent| {
            (agent.on_sheet().as_vec2(), radius(agent) + layout.tuning.largest_radius)
        };
        let create = |id, group, cell| {
            MeshAgent::new(id, (group, AgentRole::Walker), cell, tick, maze, layout)
        };
        self.spawn_space.spawn_due(
            roster,
            maze,
            (&layout.spawners, &layout.arena),
            agents,
            disc,
            create,
        );
    }
}

impl Simulation for Navigation {
    type Snapshot = NavigationState;

    fn tick(&self) -> Tick {
        self.state.roster.tick
    }

    fn step(&mut self) {
        self.state.roster.tick += 1;
        self.apply_moves();
        self.apply_edits();
        self.open_tick();
    }

    fn snapshot(&self) -> NavigationState {
        self.state.clone()
    }

    fn restore(&mut self, snapshot: &NavigationState) {
        self.state = snapshot.clone();
        self.layout = self.layouts.at(&self.state.roster, &self.maze);
        match &self.layout.routes {
            Some(routes) => _ = self.router.solve(&self.state.congestion, routes),
            None => self.router = Router::default(),
        }
        self.plan.work_out(&self.state, self.router.fields(), &self.layout);
    }

    fn snapshot_bytes(snapshot: &NavigationState) -> usize {
        snapshot.bytes()
    }

    fn static_bytes(&self) -> usize {
        self.layouts.bytes()
    }

    fn hash(&self) -> StateHash {
        self.state.hash(self.layout.tuning.steering)
    }
}
