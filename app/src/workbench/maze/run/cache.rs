use std::sync::Arc;

use jamscope_engine::diagnosis::Breakpoint;
use jamscope_engine::maze::{Maze, Tick};
use jamscope_engine::run::{Run, Sketches, Survey, Timeline};
use jamscope_engine::scratch::scratch_file;

use crate::export::TIMELINE_BUDGET;

/// A very large crowd gets more memory for keyframes, or it would have only a few.
const BUDGET_AN_AGENT: usize = 1400;

/// A recording needs less, since its keyframes hold no positions. Its checkpoints get half of this.
const RECORDING_BUDGET: usize = 32 << 20;
const LARGEST_BUDGET: usize = 900 << 20;

/// The memory for the survey's checkpoints, which only spare a changed maze from being run from its
/// start.
const CHECKPOINT_BUDGET: usize = 48 << 20;
/// Not even one checkpoint of a larger crowd would fit in that.
const LARGEST_CHECKPOINTED: usize = 250_000;

/// From this many agents on, a seek takes long enough to show a sketch meanwhile.
const WORTH_SKETCHING: usize = 50_000;
/// The disk space for a run's sketches: some 3,000 ticks of a million agents.
const SKETCH_BUDGET: u64 = 4 << 30;

/// What a run leaves for one of a changed maze to go on from.
pub(super) struct RunCache {
    maze: Arc<Maze>,
    pub keyframes: Arc<Timeline<Run>>,
    pub checkpoints: Timeline<Survey>,
    pub sketches: Option<Arc<Sketches>>,
    /// How many ticks are known from the run before, and can be shown before this one has surveyed them.
    pub inherited: Tick,
}

impl RunCache {
    /// `earlier` is another run's, with how many of its ticks the window knows.
    pub fn new(maze: Arc<Maze>, earlier: Option<(Arc<Self>, Tick)>) -> Self {
        let is_large = maze.crowd_size() >= WORTH_SKETCHING && maze.recording().is_none();
        let file = is_large.then(|| scratch_file().ok()).flatten();
        let Some((earlier, known)) =
            earlier.filter(|(cache, _)| cache.maze.crowd_size() == maze.crowd_size())
        else {
            let (least, for_checkpoints) = match maze.recording() {
                Some(_) => (RECORDING_BUDGET, RECORDING_BUDGET / 2),
                None => (TIMELINE_BUDGET, CHECKPOINT_BUDGET),
            };
            let budget = (maze.crowd_size() * BUDGET_AN_AGENT).clamp(least, LARGEST_BUDGET);
            return Self {
                sketches: file
                    .map(|file| Sketches::new(Arc::clone(&maze), file, SKETCH_BUDGET).into()),
                maze,
                keyframes: Timeline::new(budget).into(),
                checkpoints: Timeline::new(for_checkpoints),
                inherited: 0,
            };
        };
        let shared = maze.ticks_shared_with(&earlier.maze).min(known);
        // Agents are watched from the start, and no checkpoint holds how far that has got.
        let watches_agents = maze
            .annotations()
            .breakpoints()
            .iter()
            .any(|own| !matches!(own, Breakpoint::JamStarts(_)));
        Self {
            sketches: file
                .zip(earlier.sketches.as_ref())
                .map(|(file, old)| old.branch(Arc::clone(&maze), file, shared).into()),
            keyframes: earlier.keyframes.branch(shared).into(),
            checkpoints: earlier.checkpoints.branch(if watches_agents { 0 } else { shared }),
            inherited: shared,
            maze,
        }
    }

    pub fn record_checkpoint(&self, survey: &Survey) {
        if self.maze.crowd_size() <= LARGEST_CHECKPOINTED {
            self.checkpoints.record(survey);
        }
    }

    /// Keeps what is due of a run's tick.
    pub fn record(&self, run: &Run) {
        self.keyframes.record(run);
        if let Some(Err(error)) =
            self.sketches.as_ref().map(|sketches| sketches.record(run.frame()))
        {
            tracing::warn!("Later ticks have no sketch, and take longer to show: {error}");
        }
    }
}
