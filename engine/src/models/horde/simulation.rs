use std::sync::Arc;

use super::HordeView;
use super::bodies::Units;
use super::layout::HordeLayout;
use super::motion::CrowdInMotion;
use super::out_of_walls::{move_out_of_walls, step_clear_of_walls};
use super::plan::HordePlan;
use super::state::{HordeState, Unit};
use crate::geometry::StateHash;
use crate::maze::{Maze, Steering, Tick};
use crate::models::avoidance::Patience;
use crate::models::routing::{Presence, Router};
use crate::sim::{AgentRole, EpochCache, ReusableEpochs, Rules, Simulation, SpawnSpace, Walker};

/// A maze running under the horde model.
#[derive(Clone)]
pub(crate) struct Horde {
    pub(super) maze: Arc<Maze>,
    layouts: Arc<EpochCache<HordeLayout>>,
    pub(super) layout: Arc<HordeLayout>,
    pub(super) state: HordeState,
    pub(super) plan: HordePlan,
    pub(super) router: Router,
    spawn_space: SpawnSpace,
}

impl Horde {
    pub fn new(maze: Arc<Maze>, reusable: ReusableEpochs<HordeView>) -> Self {
        let layouts = Arc::new(EpochCache::<HordeLayout>::new(&maze));
        let layout = layouts.first(&maze, reusable.map(|view| Some(&*view.layout)));
        let mut state = HordeState::initial(&maze);
        move_out_of_walls(&mut state.units, |cell| maze.tiles().is_floor(cell), &layout.arena);
        state.units.iter_mut().for_each(|unit| step_clear_of_walls(unit, &layout));

        let (plan, spawn_space) =
            (HordePlan::new(&layout, maze.total_agents()), SpawnSpace::new(&maze, &layout.arena));
        let mut horde =
            Self { maze, layouts, layout, state, plan, router: Router::default(), spawn_space };
        horde.open_tick();
        horde
    }

    pub fn rules(&self) -> &Rules {
        &self.layout.rules
    }

    fn apply_moves(&mut self) {
        let tuning = &self.layout.tuning;
        for (unit, motion) in self.state.units.iter_mut().zip(&self.plan.motions) {
            unit.position = motion.end;
            match tuning.steering {
                Steering::Shortest => unit.patience.note(motion.cost, tuning.tick_ms),
                Steering::Spread => {
                    let has_way = motion.cost.is_finite() & (motion.free_advance > 0.0);
                    let progress = if has_way { motion.advance / motion.free_advance } else { 1.0 };
                    unit.delay.note(progress, motion.company, tuning.delay_weight);
                }
            }
        }
        self.state.units.retain(|unit| unit.role != AgentRole::Leaver);
    }

    fn apply_edits(&mut self) {
        if self.layouts.since(&self.state.roster, &self.maze) != self.layout.rules.since {
            let now = self.layouts.at(&self.state.roster, &self.maze);
            let before = std::mem::replace(&mut self.layout, now);
            move_out_of_walls(
                &mut self.state.units,
                |cell| before.arena.is_open(cell),
                &self.layout.arena,
            );
            self.state.units.iter_mut().for_each(|unit| step_clear_of_walls(unit, &self.layout));
            // The ways to the exits have changed length.
            self.state.units.iter_mut().for_each(|unit| unit.patience = Patience::FRESH);
            self.state.congestion.expire();
        }
    }

    fn open_tick(&mut self) {
        self.spawn_due();
        let (HordeState { roster, units, .. }, layout) = (&mut self.state, &*self.layout);
        layout.rules.apply(roster, &mut Units { units, layout });
        self.mark_arrivals();
        self.update_fields();
        self.plan_moves();
    }

    fn update_fields(&mut self) {
        let (HordeState { roster, units, congestion }, layout) = (&mut self.state, &*self.layout);
        let Some(routes) = &layout.routes else { return };
        let presence = |unit: &Unit| Presence {
            position: unit.position,
            radius: layout.groups[unit.group.index()].radius,
            group: unit.group,
            weight: unit.delay.crowding(),
            is_fixed: unit.role == AgentRole::Frozen,
        };
        let clock = (roster.tick, layout.tuning.tick_ms);
        self.router.update(congestion, routes, clock, units.iter().map(presence));
    }

    fn plan_moves(&mut self) {
        self.plan.work_out(CrowdInMotion::at_rest(&self.state.units, &self.router), &self.layout);
    }

    pub(super) fn crowd(&self) -> CrowdInMotion<'_> {
        CrowdInMotion::at_rest(&self.state.units, &self.router)
    }

    fn spawn_due(&mut self) {
        let (HordeState { roster, units, .. }, layout) = (&mut self.state, &*self.layout);
        let disc = |unit: &Unit| {
            (unit.position, layout.groups[unit.group.index()].radius + layout.tuning.largest_radius)
        };
        let create = |id, group, cell| {
            let mut unit = Unit::new(id, group, AgentRole::Walker, cell);
            step_clear_of_walls(&mut unit, layout);
            unit
        };
        self.spawn_space.spawn_due(
            roster,
            &self.maze,
            (&layout.spawners, &layout.arena),
            units,
            disc,
            create,
        );
    }

    fn mark_arrivals(&mut self) {
        let (HordeState { roster, units, .. }, layout) = (&mut self.state, &*self.layout);
        let groups = &layout.groups[..];
        for unit in units.iter_mut().filter(|unit| unit.role == AgentRole::Walker) {
            if groups[unit.group.index()].is_at_exit(unit.position) {
                unit.role = AgentRole::Leaver;
                let walker = Walker { id: unit.id, leg: unit.group, position: unit.position };
                layout.rules.let_out(roster, walker);
            }
        }
    }
}

impl Simulation for Horde {
    type Snapshot = HordeState;

    fn tick(&self) -> Tick {
        self.state.roster.tick
    }

    fn step(&mut self) {
        self.apply_moves();
        self.state.roster.tick += 1;
        self.apply_edits();
        self.open_tick();
    }

    fn snapshot(&self) -> HordeState {
        self.state.clone()
    }

    fn restore(&mut self, snapshot: &HordeState) {
        self.state = snapshot.clone();
        self.layout = self.layouts.at(&self.state.roster, &self.maze);
        if let Some(routes) = &self.layout.routes {
            self.router.solve(&self.state.congestion, routes);
        }
        self.plan_moves();
    }

    fn snapshot_bytes(snapshot: &HordeState) -> usize {
        snapshot.bytes()
    }

    fn static_bytes(&self) -> usize {
        self.layouts.bytes()
    }

    fn hash(&self) -> StateHash {
        self.state.hash(self.layout.tuning.steering)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::tests::text_maze;

    #[test]
    fn units_at_one_point_part_and_stay_finite() {
        for count in [2, 7] {
            let rows = format!(
                "{}\n.......\n.......\n.......\n#######\n......E",
                "b".repeat(count) + &".".repeat(7 - count)
            );
            let mut horde = Horde::new(text_maze(&rows).into(), ReusableEpochs::NONE);
            let mut state = horde.snapshot();
            state.units.iter_mut().for_each(|unit| unit.position = [3.5, 2.0].into());
            horde.restore(&state);
            (0..30).for_each(|_| horde.step());

            let units = &horde.state.units;
            for (index, unit) in units.iter().enumerate() {
                assert!(unit.position.is_finite());
                assert!(
                    units[..index]
                        .iter()
                        .all(|other| other.position.distance(unit.position) > 0.59)
                );
            }
        }
    }
}
