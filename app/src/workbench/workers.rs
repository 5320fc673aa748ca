//! The two threads behind a run: one simulates ahead, and one fetches the ticks to show.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use jamscope_engine::{
    diagnosis::{Breakpoint, Hit, Jam, Reading, TravelTimes, Watch},
    maze::{Maze, Tick},
    run::{Counts, Detail, Moment, Outcome, Replay, Run, Survey},
    sim::Simulation,
    timeline::Timeline,
};

use super::{TIMELINE_BUDGET, Wake};

/// How far a run that neither clears nor sticks is simulated, unless the designer goes further.
const HORIZON: Tick = 10_000;
const REPORT_EVERY: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Request {
    pub tick: Tick,
    pub detail: Detail,
}

pub(super) enum Update {
    Failed(String),
    Surveyed(Findings),
    Fetched(Request, Arc<Moment>),
}

pub(super) struct Findings {
    pub news: News,
    pub jams: Arc<[Jam]>,
    pub travel: Vec<TravelTimes>,
    pub outcome: Option<Outcome>,
    pub resting: bool,
}

/// What the ticks since the last findings have added.
#[derive(Default)]
pub(super) struct News {
    pub counts: Vec<Counts>,
    pub readings: Vec<Vec<Reading>>,
    pub hits: Vec<Hit>,
}

impl News {
    fn add(&mut self, survey: &Survey, watch: &mut Watch) {
        let run = survey.run();
        self.counts.push(survey.counts());
        self.readings.resize(run.maze().gauges().len(), Vec::new());
        self.readings.iter_mut().zip(survey.readings()).for_each(|(all, new)| all.push(new));
        self.hits.extend(watch.observe(run.frame(), run.waiting()));
    }
}

/// The window's end of the threads. Dropping it stops them and discards whatever they had left.
pub(super) struct Workers {
    pub updates: Receiver<Update>,
    /// Asks for the survey to reach at least this tick.
    pub goals: Sender<Tick>,
    pub requests: Sender<Request>,
    cancelled: Arc<AtomicBool>,
}

#[derive(Clone)]
struct Reporter {
    updates: Sender<Update>,
    wake: Wake,
    cancelled: Arc<AtomicBool>,
}

impl Reporter {
    fn send(&self, update: Update) {
        if self.updates.send(update).is_ok() {
            (self.wake)();
        }
    }

    fn is_wanted(&self) -> bool {
        !self.cancelled.load(Ordering::Relaxed)
    }
}

/// Without this, a fault in the engine would leave the window saying "Simulating…" for ever.
impl Drop for Reporter {
    fn drop(&mut self) {
        if thread::panicking() {
            self.send(Update::Failed(
                "the simulation has hit a fault in Jamscope; the maze is unharmed".into(),
            ));
        }
    }
}

impl Workers {
    pub fn start(maze: Arc<Maze>, breakpoints: Vec<Breakpoint>, wake: Wake) -> Self {
        let (update_sender, updates) = mpsc::channel();
        let (goals, goal_receiver) = mpsc::channel();
        let (requests, request_receiver) = mpsc::channel();
        let cancelled = Arc::new(AtomicBool::new(false));
        let reporter = Reporter { updates: update_sender, wake, cancelled: Arc::clone(&cancelled) };

        thread::spawn(move || match Run::new(maze) {
            Ok(run) => {
                let timeline = Arc::new(Timeline::new(TIMELINE_BUDGET));
                let replay = Replay::new(run.clone(), Arc::clone(&timeline));
                let fetcher = reporter.clone();
                thread::spawn(move || fetch_moments(replay, &request_receiver, &fetcher));
                survey_ahead(
                    Survey::new(run),
                    Watch::new(&breakpoints),
                    &timeline,
                    &goal_receiver,
                    &reporter,
                );
            }
            Err(error) => reporter.send(Update::Failed(error.to_string())),
        });
        Self { updates, goals, requests, cancelled }
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

fn survey_ahead(
    mut survey: Survey,
    mut watch: Watch,
    timeline: &Timeline<Run>,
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
            Some(Outcome::Cleared(_)) => true,
            Some(_) => tick >= goal,
            None => tick >= goal.max(HORIZON),
        };
        if resting || last_report.elapsed() >= REPORT_EVERY {
            let (news, jams, travel) =
                (std::mem::take(&mut news), survey.jams().into(), survey.travel_times());
            reporter.send(Update::Surveyed(Findings { news, jams, travel, outcome, resting }));
            last_report = Instant::now();
        }
        if resting {
            let Ok(further) = goals.recv() else { return };
            goal = further;
        } else {
            survey.advance();
            timeline.record(survey.run());
            news.add(&survey, &mut watch);
        }
    }
}

fn fetch_moments(mut replay: Replay, requests: &Receiver<Request>, reporter: &Reporter) {
    for request in requests {
        let moment = replay.moment(request.tick, request.detail, || reporter.is_wanted());
        let Some(moment) = moment else { return };
        reporter.send(Update::Fetched(request, Arc::new(moment)));
    }
}
