use std::sync::Arc;

use jamscope_engine::{
    maze::{Maze, Tick},
    run::{Run, Survey},
    timeline::Timeline,
};

/// What a run's keyframes and static data may take together.
const TIMELINE_BUDGET: usize = 256 << 20;
/// A very large crowd gets more memory for keyframes, or it would have only a few.
const BUDGET_AN_AGENT: usize = 1400;

const LARGEST_BUDGET: usize = 1400 << 20;

/// The memory for the survey's checkpoints, which only spare a changed maze from being run from its
/// start.
const CHECKPOINT_BUDGET: usize = 48 << 20;

/// What a run leaves for one of a changed maze to go on from.
pub(super) struct RunCache {
    maze: Arc<Maze>,
    pub keyframes: Arc<Timeline<Run>>,
    pub checkpoints: Timeline<Survey>,
}

impl RunCache {
    /// `earlier` is another run's, with how many of its ticks the window knows.
    pub fn new(maze: Arc<Maze>, earlier: Option<(Arc<Self>, Tick)>) -> Self {
        let Some((earlier, known)) =
            earlier.filter(|(cache, _)| cache.maze.crowd_size() == maze.crowd_size())
        else {
            let budget =
                (maze.crowd_size() * BUDGET_AN_AGENT).clamp(TIMELINE_BUDGET, LARGEST_BUDGET);
            return Self {
                maze,
                keyframes: Timeline::new(budget).into(),
                checkpoints: Timeline::new(CHECKPOINT_BUDGET),
            };
        };
        let shared = maze.ticks_shared_with(&earlier.maze).min(known);
        Self {
            maze,
            keyframes: earlier.keyframes.branch(shared).into(),
            checkpoints: earlier.checkpoints.branch(shared),
        }
    }
}
