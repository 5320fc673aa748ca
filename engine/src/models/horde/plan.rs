use glam::Vec2;
use rayon::prelude::*;

use super::bands::{HordeBand, band_count};
use super::layout::HordeLayout;
use super::motion::{CrowdInMotion, UnitMotion};
use super::state::Unit;
use super::substep::{Substep, Tracer};
use crate::sim::AgentRole;

/// The moves from this tick to the next, and the buffers that it takes to find them.
#[derive(Clone)]
pub(super) struct HordePlan {
    /// The buffers of each band that the crowd can need.
    substeps: Vec<Substep>,
    /// Each unit's move, in the order of the units.
    pub motions: Vec<UnitMotion>,
}

impl HordePlan {
    pub fn new(layout: &HordeLayout, capacity: usize) -> Self {
        Self::in_bands(band_count(capacity), layout, capacity)
    }

    pub fn in_bands(count: usize, layout: &HordeLayout, capacity: usize) -> Self {
        // Twice its share leaves a band room for its fringe.
        let room = capacity.min(2 * capacity.div_ceil(count));
        Self {
            substeps: (0..count).map(|_| Substep::new(layout, room)).collect(),
            motions: Vec::with_capacity(capacity),
        }
    }

    pub fn work_out(&mut self, crowd: CrowdInMotion, layout: &HordeLayout) {
        match band_count(crowd.units.len()).min(self.substeps.len()) {
            1 => self.work_out_whole(crowd, layout, None),
            // Moving into the pool once spares each substep the wait for a thread to wake.
            count => rayon::scope(|_| self.work_out_in_bands(count, crowd, layout)),
        }
    }

    pub fn work_out_whole(
        &mut self,
        crowd: CrowdInMotion,
        layout: &HordeLayout,
        mut tracer: Option<&mut Tracer>,
    ) {
        self.begin(crowd.units);
        let substep = &mut self.substeps[0];
        substep.band = HordeBand::WHOLE;
        for number in 0..layout.tuning.substeps {
            substep.run(crowd.before(number, &self.motions), layout, tracer.as_deref_mut());
            let motions = &mut self.motions[..];
            match number {
                0 => substep.give_motions(layout, |index, motion| motions[index] = motion),
                _ => substep
                    .give_motions(layout, |index, motion| motions[index].extend(number, motion)),
            }
        }
    }

    fn work_out_in_bands(&mut self, count: usize, crowd: CrowdInMotion, layout: &HordeLayout) {
        self.begin(crowd.units);
        let substeps = &mut self.substeps[..count];
        for (substep, band) in
            substeps.iter_mut().zip(HordeBand::divide(crowd.units, count, &layout.tuning))
        {
            substep.band = band;
        }
        for number in 0..layout.tuning.substeps {
            let crowd = crowd.before(number, &self.motions);
            substeps.par_iter_mut().for_each(|substep| substep.run_in_band(crowd, layout));
            substeps.iter().for_each(|substep| substep.hand_over(number, &mut self.motions));
        }
    }

    fn begin(&mut self, units: &[Unit]) {
        self.substeps.iter_mut().for_each(|substep| substep.projections.clear());
        self.motions.truncate(units.len());
        self.motions.extend(units[self.motions.len()..].iter().map(UnitMotion::none));
        // The first substep writes over all the others.
        let leavers =
            units.iter().zip(&mut self.motions).filter(|(unit, _)| unit.role == AgentRole::Leaver);
        leavers.for_each(|(unit, motion)| *motion = UnitMotion::none(unit));
    }

    /// Each time that a unit is put back out of a wall, from and to, in no particular order.
    pub fn projections(&self) -> impl Iterator<Item = [Vec2; 2]> {
        self.substeps.iter().flat_map(|substep| &substep.projections).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Cell;
    use crate::maze::tests::text_maze;
    use crate::maze::{Maze, Model, Occupant};
    use crate::models::horde::Horde;
    use crate::sim::{ReusableEpochs, Simulation};

    /// Two groups that meet head on, among pillars and frozen units.
    fn melee(width: i32, height: i32) -> Maze {
        let symbol = |x: i32, y: i32| match x {
            _ if x == width - 1 => 'E',
            _ if x % 9 == 4 && y % 5 == 2 => '#',
            _ if (1..width / 2).contains(&x) => 'b',
            _ => '.',
        };
        let row = |y| (0..width).map(move |x| symbol(x, y)).chain(['\n']);
        let mut maze = text_maze(&(0..height).flat_map(row).collect::<String>());
        let others = maze.add_group().unwrap();
        maze.add_exit(others, Cell::new(0, height / 2)).unwrap();
        for cell in maze.size().cells().filter(|cell| cell.x > width / 2 && cell.x % 9 != 4) {
            let is_frozen = (cell.x + 3 * cell.y) % 23 == 0;
            let occupant = if is_frozen { Occupant::Frozen } else { Occupant::Agent(others) };
            maze.add_agent(cell, occupant).unwrap();
        }
        maze.settings_mut().model = Model::Horde;
        for (name, value) in [("tick_ms", "100"), ("hard_passes", "2"), ("patience_ms", "1000")] {
            maze.set(name, value).unwrap();
        }
        maze
    }

    #[test]
    fn any_number_of_bands_gives_the_moves_of_one() {
        let mut shortest = melee(30, 50);
        shortest.set("steering", "shortest").unwrap();
        for maze in [shortest, melee(30, 50), melee(120, 12)] {
            let mut horde = Horde::new(maze.into(), ReusableEpochs::NONE);
            let mut plan = HordePlan::in_bands(7, &horde.layout, horde.state.units.len());
            for count in (2..=7).cycle().take(60) {
                plan.work_out_in_bands(count, horde.crowd(), &horde.layout);
                assert!(plan.motions == horde.plan.motions, "{count} bands, tick {}", horde.tick());
                assert_eq!(plan.projections().count(), horde.plan.projections().count());
                horde.step();
            }
        }
    }
}
