//! The task that simulates ahead of the playhead, and what it reports.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use jamscope_engine::{
    diagnosis::{Breakpoint, Hit, Jam, Reading, TravelTimes, Watch, sealed_spawners},
    grid::{Cell, StateHash},
    maze::{Maze, Tick},
    run::{Counts, Outcome, Replay, Run, Survey},
    sim::Simulation,
};

use super::cache::RunCache;
use crate::tasks::Worker;

/// How far a run that neither clears nor sticks is simulated, unless the designer goes further.
const HORIZON: Tick = 10_000;
const REPORT_EVERY: Duration = Duration::from_millis(100);

pub(super) enum Update {
    Sealed(Vec<Cell>),
    Started(Box<Replay>, Arc<RunCache>),
    Failed(String),
    Surveyed(Box<SurveyUpdate>),
}

pub(super) struct SurveyUpdate {
    pub ticks: NewTicks,
    pub jams: Arc<[Jam]>,
    pub travel: Vec<TravelTimes>,
    pub outcome: Option<Outcome>,
    pub resting: bool,
    pub times: RunTimes,
}

/// Where the survey's time has gone, over the ticks that it has run.
#[derive(Clone, Copy, Default)]
pub struct RunTimes {
    pub ticks: u32,
    /// Building the static data of tick 0.
    pub fields: Duration,
    pub model: Duration,
    pub frames: Duration,
    pub diagnosis: Duration,
    pub keyframes: Duration,
    pub keyframe_bytes: usize,
    pub spacing: Tick,
}

/// What the ticks since the last update have added.
#[derive(Default)]
pub(super) struct NewTicks {
    pub first_tick: Option<Tick>,
    pub counts: Vec<Counts>,
    pub fingerprints: Vec<StateHash>,
    pub readings: Vec<Vec<Reading>>,
    pub hits: Vec<Hit>,
}

impl NewTicks {
    fn add(&mut self, survey: &Survey, watch: &mut Watch) {
        let run = survey.run();
        self.first_tick.get_or_insert(run.tick());
        self.counts.push(survey.counts());
        self.fingerprints.push(run.frame().fingerprint());
        self.readings.resize(run.maze().gauges().len(), Vec::new());
        self.readings.iter_mut().zip(survey.readings()).for_each(|(all, new)| all.push(new));
        self.hits.extend(watch.observe(run.frame(), run.waiting()));
    }
}

/// `earlier` is the cache of the run before, with how many of its ticks the window knows.
pub(super) fn run(
    maze: Arc<Maze>,
    breakpoints: &[Breakpoint],
    earlier: Option<(Arc<RunCache>, Tick)>,
    goal: Tick,
    worker: &Worker<Update, Tick>,
) {
    let cache = Arc::new(RunCache::new(Arc::clone(&maze), earlier));
    worker.send(Update::Sealed(sealed_spawners(&maze)));
    let start = Instant::now();
    let run = match Run::new(maze) {
        Ok(run) => run,
        Err(error) => return worker.send(Update::Failed(error.to_string())),
    };
    let replay = Replay::new(run.clone(), Arc::clone(&cache.keyframes));
    worker.send(Update::Started(replay.into(), Arc::clone(&cache)));
    let times = RunTimes { fields: start.elapsed(), ..RunTimes::default() };
    let mut survey = Survey::new(run);
    cache.checkpoints.resume(&mut survey);
    survey_ahead(survey, Watch::new(breakpoints), times, &cache, goal, worker);
}

fn survey_ahead(
    mut survey: Survey,
    mut watch: Watch,
    mut times: RunTimes,
    cache: &RunCache,
    mut goal: Tick,
    worker: &Worker<Update, Tick>,
) {
    let mut ticks = NewTicks::default();
    ticks.add(&survey, &mut watch);

    let mut last_report = Instant::now();
    while worker.progress.is_wanted() {
        goal = worker.requests.try_iter().fold(goal, Tick::max);
        let (tick, outcome) = (survey.run().tick(), survey.outcome());
        let resting = match outcome {
            Some(Outcome::Cleared(_) | Outcome::Ended(_)) => true,
            Some(_) => tick >= goal,
            None if survey.run().maze().recording().is_some() => false,
            None => tick >= goal.max(HORIZON),
        };
        if resting || last_report.elapsed() >= REPORT_EVERY {
            let (ticks, jams, travel) =
                (std::mem::take(&mut ticks), survey.jams().into(), survey.travel_times());
            (times.keyframe_bytes, times.spacing) =
                (cache.keyframes.bytes(), cache.keyframes.spacing());
            worker.send(Update::Surveyed(
                SurveyUpdate { ticks, jams, travel, outcome, resting, times }.into(),
            ));
            last_report = Instant::now();
        }
        if resting {
            let Ok(further) = worker.requests.recv() else { return };
            goal = further;
        } else {
            step(&mut survey, cache, &mut times);
            ticks.add(&survey, &mut watch);
        }
    }
}

fn step(survey: &mut Survey, cache: &RunCache, times: &mut RunTimes) {
    let spent = |survey: &Survey| [survey.run().time_in_ticks(), survey.run().time_in_frames()];
    let (start, before) = (Instant::now(), spent(survey));
    cache.checkpoints.record(survey);
    let stepping = Instant::now();
    survey.advance();
    let (stepped, after) = (stepping.elapsed(), spent(survey));
    cache.keyframes.record(survey.run());

    let (model, frames) = (after[0] - before[0], after[1] - before[1]);
    times.ticks += 1;
    times.model += model;
    times.frames += frames;
    times.diagnosis += stepped.saturating_sub(model + frames);
    times.keyframes += start.elapsed().saturating_sub(stepped);
}
