use std::sync::Arc;

use super::GridView;
use super::arrivals::mark_arrivals;
use super::bodies::OnGrid;
use super::layout::GridLayout;
use super::moves::apply_moves;
use super::out_of_walls::move_out_of_walls;
use super::plan::GridPlan;
use super::spawn::spawn_due;
use super::state::CrowdState;
use crate::geometry::StateHash;
use crate::maze::{Maze, Tick};
use crate::sim::{EpochCache, ReusableEpochs, Rules, Simulation};

/// A maze running under the grid model.
#[derive(Clone)]
pub(crate) struct Crowd {
    pub(super) maze: Arc<Maze>,
    layouts: Arc<EpochCache<GridLayout>>,
    pub(super) layout: Arc<GridLayout>,
    pub(super) state: CrowdState,
    pub(super) plan: GridPlan,
}

impl Crowd {
    pub fn new(maze: Arc<Maze>, reusable: ReusableEpochs<GridView>) -> Self {
        let layouts = Arc::new(EpochCache::<GridLayout>::new(&maze));
        let layout = layouts.first(&maze, reusable.map(|view| Some(&*view.layout)));
        let mut state = CrowdState::initial(&maze, &layout.lattice);
        let mut plan = GridPlan::new(&layout, &state.agents, state.agents.capacity());
        move_out_of_walls(&mut state, &mut plan.ledger, maze.tiles(), &layout);

        let mut crowd = Self { maze, layouts, layout, state, plan };
        crowd.open_tick();
        crowd
    }

    pub fn rules(&self) -> &Rules {
        &self.layout.rules
    }

    fn apply_edits(&mut self) {
        if self.layouts.since(&self.state.roster, &self.maze) != self.layout.rules.since
            || self.state.anyone_buried
        {
            let now = self.layouts.at(&self.state.roster, &self.maze);
            let before = std::mem::replace(&mut self.layout, now);
            move_out_of_walls(&mut self.state, &mut self.plan.ledger, &before.walls, &self.layout);
        }
    }

    fn open_tick(&mut self) {
        spawn_due(&mut self.state, &mut self.plan.ledger, &self.maze, &self.layout);
        let (CrowdState { roster, agents, .. }, layout) = (&mut self.state, &*self.layout);
        layout.rules.apply(roster, &mut OnGrid { agents, ledger: &mut self.plan.ledger, layout });
        mark_arrivals(&mut self.state, &mut self.plan.ledger, &self.layout);
        self.plan.choose_moves(&self.state.agents, &self.layout);
    }
}

impl Simulation for Crowd {
    type Snapshot = CrowdState;

    fn tick(&self) -> Tick {
        self.state.roster.tick
    }

    fn step(&mut self) {
        apply_moves(&mut self.state.agents, &mut self.plan, &self.layout);
        self.state.roster.tick += 1;
        self.apply_edits();
        self.open_tick();
    }

    fn snapshot(&self) -> CrowdState {
        self.state.clone()
    }

    fn restore(&mut self, snapshot: &CrowdState) {
        self.state = snapshot.clone();
        self.layout = self.layouts.at(&self.state.roster, &self.maze);
        self.plan = GridPlan::new(&self.layout, &snapshot.agents, snapshot.agents.len());
        self.plan.choose_moves(&self.state.agents, &self.layout);
    }

    fn snapshot_bytes(snapshot: &CrowdState) -> usize {
        snapshot.bytes()
    }

    fn static_bytes(&self) -> usize {
        self.layouts.bytes()
    }

    fn hash(&self) -> StateHash {
        self.state.hash(&self.layout.lattice)
    }
}
