use std::sync::Arc;

use jamscope_engine::diagnosis::{Jam, Reading, TravelTimes};
use jamscope_engine::geometry::StateHash;
use jamscope_engine::maze::{Maze, Tick};
use jamscope_engine::run::{Counts, Defence, Run};

use crate::describe::RunFigures;
use crate::export::{ExportError, RunAtTick};
use crate::routes::{self, SpawnerRoute};
use crate::tasks::Progress;
use crate::views::{Look, Subject};

/// All that a page says of one run. Any of its ticks can be pictured.
pub(super) struct RunRecord {
    run: RunAtTick,
    pub maze: Arc<Maze>,
    /// These two have an entry for each tick, as each gauge's readings have.
    pub counts: Vec<Counts>,
    pub fingerprints: Vec<StateHash>,
    pub readings: Vec<Vec<Reading>>,
    pub jams: Arc<[Jam]>,
    pub travel: Vec<TravelTimes>,
    pub defence: Defence,
    routes: Vec<SpawnerRoute>,
}

impl RunRecord {
    /// Runs a maze until it is over, for at most `ticks`.
    pub fn of(maze: Arc<Maze>, ticks: Tick, progress: &Progress) -> Result<Self, ExportError> {
        let (mut counts, mut fingerprints) = (Vec::new(), Vec::new());
        let mut readings = vec![Vec::new(); maze.annotations().gauges().len()];
        let run = RunAtTick::run_while(Run::new(Arc::clone(&maze))?, |survey| {
            counts.push(survey.counts());
            fingerprints.push(survey.run().frame().fingerprint());
            readings.iter_mut().zip(survey.readings()).for_each(|(all, new)| all.push(new));
            survey.run().frame().tick < ticks && !survey.is_over() && progress.is_wanted()
        });
        if !progress.is_wanted() {
            return Err(ExportError::Cancelled);
        }
        let (jams, travel) = (run.survey.jams().into(), run.survey.travel_times());
        let routes = routes::of_spawners(&maze, run.run().frame().tick);
        Ok(Self {
            defence: run.survey.defence(),
            run,
            maze,
            counts,
            fingerprints,
            readings,
            jams,
            travel,
            routes,
        })
    }

    pub fn last_tick(&self) -> Tick {
        self.run.run().frame().tick
    }

    pub fn spawned(&self) -> u32 {
        self.run.run().frame().tally.spawned
    }

    pub fn figures(&self) -> RunFigures<'_> {
        let Self { maze, counts, jams, travel, routes, .. } = self;
        RunFigures {
            maze,
            counts,
            jams,
            travel,
            routes,
            trips: self.run.survey.findings().counts,
            outcome: self.run.survey.outcome(),
        }
    }

    pub fn subject(&mut self, tick: Tick, look: Look) -> Subject {
        Subject { jams: Arc::clone(&self.jams), ..self.run.subject_at(tick, look) }
    }
}
