//! The task that simulates ahead of the playhead, and what it reports.

use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use jamscope_engine::diagnosis::{Breakpoint, Hit, Reading, TravelTimes, Watch, sealed_spawners};
use jamscope_engine::geometry::{Cell, StateHash};
use jamscope_engine::maze::{Maze, Tick};
use jamscope_engine::run::{Counts, Defence, ModelView, Outcome, Replay, Run, Standing, Survey};
use jamscope_engine::sim::Simulation;

use super::Feed;
use super::cache::RunCache;
use crate::tasks::Worker;

/// How far a run that neither clears nor sticks is simulated, unless the designer goes further.
const HORIZON: Tick = 10_000;
const REPORT_EVERY: Duration = Duration::from_millis(100);

pub(super) enum SurveyOrder {
    /// Simulate at least as far as this tick.
    Reach(Tick),
    /// Go on with this maze, whose take has grown or stopped.
    /// Orders pile up while the survey is busy, so they do not keep a maze that has been replaced.
    Follow(Weak<Maze>, Feed),
}

/// How far a survey is to go.
#[derive(Clone, Copy)]
pub(super) struct SurveyGoal {
    pub tick: Tick,
    pub feed: Feed,
}

pub(super) enum Update {
    Sealed(Vec<Cell>),
    Started(Box<Replay>, Arc<RunCache>),
    Failed(String),
    /// Later rows of the take have changed ticks that are already surveyed, so it needs a new run.
    Outdated,
    Surveyed(Box<SurveyUpdate>),
}

pub(super) struct SurveyUpdate {
    pub ticks: NewTicks,
    pub found: jamscope_engine::run::Findings,
    pub travel: Vec<TravelTimes>,
    pub defence: Defence,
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
        self.readings.resize(run.maze().annotations().gauges().len(), Vec::new());
        self.readings.iter_mut().zip(survey.readings()).for_each(|(all, new)| all.push(new));
        self.hits.extend(watch.observe(run.frame(), run.waiting()));
    }
}

/// What the run before a change has to offer.
#[derive(Default)]
pub(super) struct Inheritance {
    /// With how many of its ticks the window knows.
    pub cache: Option<(Arc<RunCache>, Tick)>,
    pub fields: Option<ModelView>,
}

pub(super) fn run(
    maze: Arc<Maze>,
    breakpoints: &[Breakpoint],
    earlier: Inheritance,
    goal: SurveyGoal,
    worker: &Worker<Update, SurveyOrder>,
) {
    let cache = Arc::new(RunCache::new(Arc::clone(&maze), earlier.cache));
    let start = Instant::now();
    let started = match earlier.fields {
        Some(fields) => Run::after(maze, &fields),
        None => Run::new(maze),
    };
    let run = match started {
        Ok(run) => run,
        Err(error) => return worker.send(Update::Failed(error.to_string())),
    };
    let replay = Replay::new(run.clone(), Arc::clone(&cache.keyframes));
    worker.send(Update::Started(replay.into(), Arc::clone(&cache)));
    let times = RunTimes { fields: start.elapsed(), ..RunTimes::default() };
    cache.record(&run);
    worker.send(Update::Sealed(sealed_spawners(run.maze())));
    let mut survey = Survey::new(run);
    cache.checkpoints.resume(&mut survey);
    survey_ahead(survey, Watch::new(breakpoints), times, &cache, goal, worker);
}

fn survey_ahead(
    mut survey: Survey,
    mut watch: Watch,
    mut times: RunTimes,
    cache: &RunCache,
    mut goal: SurveyGoal,
    worker: &Worker<Update, SurveyOrder>,
) {
    let mut ticks = NewTicks::default();
    ticks.add(&survey, &mut watch);

    let (mut last_report, mut waited_for) = (None::<Instant>, None);
    while worker.progress.is_wanted() {
        goal.take(waited_for.take().into_iter().chain(worker.requests.try_iter()), &mut survey);
        let (is_growing, resting) = (goal.feed == Feed::Growing, goal.is_reached_by(&survey));
        let bearable = if is_growing { Standing::Provisional } else { Standing::Exact };
        if survey.standing() > bearable {
            worker.send(Update::Outdated);
            return worker.requests.iter().for_each(drop);
        }
        let is_due = last_report.is_none_or(|last| last.elapsed() >= REPORT_EVERY);
        if resting && !is_growing || is_due && (is_growing || last_report.is_some()) {
            let outcome = survey.outcome().filter(|_| !is_growing);
            let (ticks, found, travel) =
                (std::mem::take(&mut ticks), survey.findings(), survey.travel_times());
            (times.keyframe_bytes, times.spacing) =
                (cache.keyframes.bytes(), cache.keyframes.spacing());
            worker.send(Update::Surveyed(
                SurveyUpdate {
                    ticks,
                    found,
                    travel,
                    defence: survey.defence(),
                    outcome,
                    resting: resting && !is_growing,
                    times,
                }
                .into(),
            ));
            last_report = Some(Instant::now());
        }
        last_report.get_or_insert_with(Instant::now);
        if resting {
            let Ok(order) = worker.requests.recv() else { return };
            waited_for = Some(order);
        } else {
            step(&mut survey, cache, &mut times);
            ticks.add(&survey, &mut watch);
        }
    }
}

impl SurveyGoal {
    fn take(&mut self, orders: impl Iterator<Item = SurveyOrder>, survey: &mut Survey) {
        let mut latest = None;
        for order in orders {
            match order {
                SurveyOrder::Reach(tick) => self.tick = self.tick.max(tick),
                SurveyOrder::Follow(maze, feed) => latest = maze.upgrade().zip(Some(feed)),
            }
        }
        match &latest {
            Some((maze, Feed::Growing)) => survey.follow(maze),
            Some((maze, _)) => survey.finish_take(maze),
            None => {}
        }
        self.feed = latest.map_or(self.feed, |(_, feed)| feed);
    }

    fn is_reached_by(self, survey: &Survey) -> bool {
        let (maze, tick) = (survey.run().maze(), survey.run().tick());
        if self.feed == Feed::Growing {
            return survey.awaits_rows();
        }
        match survey.outcome() {
            Some(Outcome::Cleared(_) | Outcome::Ended(_)) => true,
            Some(_) => tick >= self.tick,
            None => maze.last_tick().is_none() && tick >= self.tick.max(HORIZON),
        }
    }
}

fn step(survey: &mut Survey, cache: &RunCache, times: &mut RunTimes) {
    let spent = |survey: &Survey| [survey.run().time_in_ticks(), survey.run().time_in_frames()];
    let (start, before) = (Instant::now(), spent(survey));
    cache.record_checkpoint(survey);
    let stepping = Instant::now();
    survey.advance();
    let (stepped, after) = (stepping.elapsed(), spent(survey));
    cache.record(survey.run());

    let (model, frames) = (after[0] - before[0], after[1] - before[1]);
    times.ticks += 1;
    times.model += model;
    times.frames += frames;
    times.diagnosis += stepped.saturating_sub(model + frames);
    times.keyframes += start.elapsed().saturating_sub(stepped);
}
