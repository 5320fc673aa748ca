use std::sync::Arc;

use super::{
    layout::Layout,
    out_of_walls::move_out_of_walls,
    plan::Plan,
    state::{State, Unit},
};
use crate::{
    grid::StateHash,
    maze::{Maze, Tick},
    sim::{EpochCache, Role, Simulation, SpawnSpace},
    spatial::Patience,
};

/// A maze running under the horde model.
#[derive(Clone)]
pub(crate) struct Horde {
    pub(super) maze: Arc<Maze>,
    layouts: Arc<EpochCache<Layout>>,
    pub(super) layout: Arc<Layout>,
    pub(super) state: State,
    pub(super) plan: Plan,
    spawn_space: SpawnSpace,
}

impl Horde {
    pub fn new(maze: Arc<Maze>) -> Self {
        let layouts = Arc::new(EpochCache::<Layout>::new());
        let layout = layouts.at(0, &maze);
        let mut state = State::initial(&maze);
        move_out_of_walls(&mut state.units, |cell| maze.tiles().is_floor(cell), &layout.arena);

        let (plan, spawn_space) =
            (Plan::new(&layout, maze.total_agents()), SpawnSpace::new(&maze, &layout.arena));
        let mut horde = Self { maze, layouts, layout, state, plan, spawn_space };
        horde.open_tick();
        horde
    }

    fn apply_moves(&mut self) {
        let (mut motions, tick_ms) = (self.plan.motions.iter(), self.layout.tuning.tick_ms);
        self.state.units.retain_mut(|unit| {
            if let Some(motion) = motions.next() {
                unit.position = motion.end;
                unit.patience.note(motion.cost, tick_ms);
            }
            unit.role != Role::Leaver
        });
    }

    fn apply_edits(&mut self) {
        if self.maze.walls_since(self.tick()) != self.layout.since {
            let now = self.layouts.at(self.tick(), &self.maze);
            let before = std::mem::replace(&mut self.layout, now);
            move_out_of_walls(
                &mut self.state.units,
                |cell| before.arena.is_open(cell),
                &self.layout.arena,
            );
            // The ways to the exits have changed length.
            self.state.units.iter_mut().for_each(|unit| unit.patience = Patience::FRESH);
        }
    }

    fn open_tick(&mut self) {
        self.spawn_due();
        self.mark_arrivals();
        self.plan.work_out(&self.state.units, &self.layout);
    }

    fn spawn_due(&mut self) {
        let (State { roster, units }, layout) = (&mut self.state, &*self.layout);
        let disc = |unit: &Unit| {
            (unit.position, layout.groups[unit.group.index()].radius + layout.tuning.largest_radius)
        };
        let create = |id, group, cell| Unit::new(id, group, Role::Walker, cell);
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
        for unit in self.state.units.iter_mut().filter(|unit| unit.role == Role::Walker) {
            let flow = &self.layout.groups[unit.group.index()].flow;
            if flow.is_exit(unit.position) {
                unit.role = Role::Leaver;
                self.state.roster.exited += 1;
            }
        }
    }
}

impl Simulation for Horde {
    type Snapshot = State;

    fn tick(&self) -> Tick {
        self.state.roster.tick
    }

    fn step(&mut self) {
        self.apply_moves();
        self.state.roster.tick += 1;
        self.apply_edits();
        self.open_tick();
    }

    fn snapshot(&self) -> State {
        self.state.clone()
    }

    fn restore(&mut self, snapshot: &State) {
        self.state = snapshot.clone();
        self.layout = self.layouts.at(self.tick(), &self.maze);
        self.plan.work_out(&self.state.units, &self.layout);
    }

    fn snapshot_bytes(snapshot: &State) -> usize {
        snapshot.bytes()
    }

    fn static_bytes(&self) -> usize {
        self.layouts.bytes()
    }

    fn hash(&self) -> StateHash {
        self.state.hash()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::tests::text_maze;

    #[test]
    fn units_at_one_point_part_and_stay_finite() {
        for count in [2, 7] {
            let rows = format!(
                "{}\n.......\n.......\n.......\n#######\n......E",
                "b".repeat(count) + &".".repeat(7 - count)
            );
            let mut horde = Horde::new(text_maze(&rows).into());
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
