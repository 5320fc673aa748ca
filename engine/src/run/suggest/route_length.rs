use std::sync::Arc;

use crate::fields::Itineraries;
use crate::maze::{Maze, Occupant, Tick};

/// Of a larger crowd that is there from the start, an even sample of this many stands for all.
const MOST_STARTS: usize = 2000;

/// The length of the way out in cells, for the average agent that has one once all edits have happened.
pub(super) fn mean(maze: &Maze) -> Option<f64> {
    let ways = &Itineraries::of(&Arc::new(maze.clone()), Tick::MAX);
    let stride = maze.agents().len().div_ceil(MOST_STARTS).max(1);
    let starters = maze.agents().step_by(stride).filter_map(|(cell, occupant)| {
        let Occupant::Agent(group) = occupant else { return None };
        Some((ways.starting_at(cell, group)?.length, stride as f64))
    });
    let waves = maze.spawners().flat_map(|spawner| {
        spawner
            .waves
            .iter()
            .filter_map(|wave| Some((ways.of_wave(spawner, wave.group)?.length, wave.count.into())))
    });
    let (total, agents) = starters
        .chain(waves)
        .fold((0.0, 0.0), |sums, (length, count)| (sums.0 + length * count, sums.1 + count));
    (agents > 0.0).then(|| total / agents)
}
