//! The routes that a designer judges a level by: where each spawner's agents walk.

use std::sync::Arc;

use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{Maze, Occupant, Tick};
use jamscope_engine::run::{Walk, Walks};

/// In a maze with no spawner, so many of the agents stand for all.
const MOST_STARTERS: usize = 16;
/// A route takes a run of its own, which on a larger maze would hold up its run.
const MOST_CELLS: usize = 4_200_000;

#[derive(Clone, Debug, PartialEq)]
pub struct SpawnerRoute {
    /// A spawner's top-left cell, or an agent's.
    pub from: Cell,
    /// `None` if there is no way.
    pub way: Option<Walk>,
}

impl SpawnerRoute {
    pub fn length(&self) -> Option<f64> {
        self.way.as_ref().map(|way| way.length)
    }
}

/// One for each spawner that has a wave.
pub fn of_spawners(maze: &Arc<Maze>, tick: Tick) -> Vec<SpawnerRoute> {
    if maze.spawners().len() == 0 || !can_have_routes(maze) {
        return Vec::new();
    }
    let mut ways = Walks::of(maze, tick);
    let senders = maze.spawners().filter(|spawner| !spawner.waves.is_empty());
    senders
        .map(|spawner| SpawnerRoute { from: spawner.at, way: ways.of_spawner(spawner) })
        .collect()
}

/// Those of the spawners, or if there are none, of some of the agents.
pub fn of_crowd(maze: &Arc<Maze>, tick: Tick) -> Vec<SpawnerRoute> {
    if maze.spawners().len() > 0 || !can_have_routes(maze) {
        return of_spawners(maze, tick);
    }
    let (mut ways, stride) = (Walks::of(maze, tick), maze.agents().len().div_ceil(MOST_STARTERS));
    let route = |(from, occupant)| {
        let Occupant::Agent(group) = occupant else { return None };
        Some(SpawnerRoute { from, way: ways.starting_at(from, group) })
    };
    maze.agents().step_by(stride.max(1)).filter_map(route).collect()
}

fn can_have_routes(maze: &Maze) -> bool {
    maze.recording().is_none() && maze.has_goal() && maze.size().area() <= MOST_CELLS
}
