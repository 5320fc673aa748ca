//! The thread that simulates ahead of the playhead, and what it reports.

use std::{
    sync::{Arc, mpsc::Receiver},
    time::{Duration, Instant},
};

use jamscope_engine::{
    diagnosis::{Hit, Jam, Reading, TravelTimes, Watch},
    grid::StateHash,
    maze::Tick,
    run::{Counts, Outcome, Survey},
    sim::Simulation,
};

use super::workers::{Record, Reporter, Update};

/// How far a run that neither clears nor sticks is simulated, unless the designer goes further.
const HORIZON: Tick = 10_000;
const REPORT_EVERY: Duration = Duration::from_millis(100);

pub(super) struct Findings {
    pub news: News,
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

/// What the ticks since the last findings have added.
#[derive(Default)]
pub(super) struct News {
    pub first_tick: Option<Tick>,
    pub counts: Vec<Counts>,
    pub fingerprints: Vec<StateHash>,
    pub readings: Vec<Vec<Reading>>,
    pub hits: Vec<Hit>,
}

impl News {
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

pub(super) fn survey_ahead(
    mut survey: Survey,
    mut watch: Watch,
    mut times: RunTimes,
    record: &Record,
    goals: &Receiver<Tick>,
    reporter: &Reporter,
) {
    let mut news = News::default();
    news.add(&survey, &mut watch);
    let mut goal = 0;
    let mut last_report = Instant::now();
    while reporter.is_wanted() {
        goal = goals.try_iter().fold(goal, Tick::max);
        let (tick, outcome) = (survey.run().tick(), survey.outcome());
        let resting = match outcome {
            Some(Outcome::Cleared(_) | Outcome::Ended(_)) => true,
            Some(_) => tick >= goal,
            None if survey.run().maze().recording().is_some() => false,
            None => tick >= goal.max(HORIZON),
        };
        if resting || last_report.elapsed() >= REPORT_EVERY {
            let (news, jams, travel) =
                (std::mem::take(&mut news), survey.jams().into(), survey.travel_times());
            (times.keyframe_bytes, times.spacing) =
                (record.keyframes.bytes(), record.keyframes.spacing());
            reporter.send(Update::Surveyed(
                Findings { news, jams, travel, outcome, resting, times }.into(),
            ));
            last_report = Instant::now();
        }
        if resting {
            let Ok(further) = goals.recv() else { return };
            goal = further;
        } else {
            step(&mut survey, record, &mut times);
            news.add(&survey, &mut watch);
        }
    }
}

fn step(survey: &mut Survey, record: &Record, times: &mut RunTimes) {
    let spent = |survey: &Survey| [survey.run().time_in_ticks(), survey.run().time_in_frames()];
    let (start, before) = (Instant::now(), spent(survey));
    record.checkpoints.record(survey);
    let stepping = Instant::now();
    survey.advance();
    let (stepped, after) = (stepping.elapsed(), spent(survey));
    record.keyframes.record(survey.run());

    let (model, frames) = (after[0] - before[0], after[1] - before[1]);
    times.ticks += 1;
    times.model += model;
    times.frames += frames;
    times.diagnosis += stepped.saturating_sub(model + frames);
    times.keyframes += start.elapsed().saturating_sub(stepped);
}
