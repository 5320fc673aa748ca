//! The two threads behind a run: one simulates ahead, and one fetches the ticks to show.

use std::{
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use jamscope_engine::{
    diagnosis::{Breakpoint, Watch, sealed_spawners},
    grid::Cell,
    maze::{Maze, Tick},
    run::{Detail, Moment, Replay, Run, Survey},
    timeline::Timeline,
};

use super::{
    TIMELINE_BUDGET, Wake,
    surveying::{Findings, RunTimes, survey_ahead},
};

/// A very large crowd gets more memory for keyframes, or it would have only a few.
const BUDGET_AN_AGENT: usize = 1400;
const LARGEST_BUDGET: usize = 1400 << 20;
/// For the survey's checkpoints, which only spare a changed maze from being run from its start.
const CHECKPOINT_BUDGET: usize = 48 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Request {
    pub tick: Tick,
    pub detail: Detail,
}

pub(super) enum Update {
    Failed(String),
    Sealed(Vec<Cell>),
    Surveyed(Box<Findings>),
    Fetched(Request, Arc<Moment>, Duration),
}

/// What a run leaves for one of a changed maze to go on from.
pub(super) struct Record {
    maze: Arc<Maze>,
    pub keyframes: Arc<Timeline<Run>>,
    pub checkpoints: Timeline<Survey>,
}

impl Record {
    /// `earlier` is another run's, with how many of its ticks the window knows.
    fn new(maze: Arc<Maze>, earlier: Option<(Arc<Self>, Tick)>) -> Self {
        let Some((earlier, known)) =
            earlier.filter(|(record, _)| record.maze.total_agents() == maze.total_agents())
        else {
            let budget =
                (maze.total_agents() * BUDGET_AN_AGENT).clamp(TIMELINE_BUDGET, LARGEST_BUDGET);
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

/// The window's end of the threads. Dropping it stops them and discards whatever they had left.
pub(super) struct Workers {
    pub updates: Receiver<Update>,
    /// Asks for the survey to reach at least this tick.
    pub goals: Sender<Tick>,
    pub requests: Sender<Request>,
    pub record: Arc<OnceLock<Arc<Record>>>,
    cancelled: Arc<AtomicBool>,
}

#[derive(Clone)]
pub(super) struct Reporter {
    updates: Sender<Update>,
    wake: Wake,
    cancelled: Arc<AtomicBool>,
}

impl Reporter {
    pub fn send(&self, update: Update) {
        if self.updates.send(update).is_ok() {
            (self.wake)();
        }
    }

    pub fn is_wanted(&self) -> bool {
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
    pub fn start(
        maze: Arc<Maze>,
        breakpoints: Vec<Breakpoint>,
        earlier: Option<(Arc<Record>, Tick)>,
        wake: Wake,
    ) -> Self {
        let (update_sender, updates) = mpsc::channel();
        let (goals, goal_receiver) = mpsc::channel();
        let (requests, request_receiver) = mpsc::channel();
        let cancelled = Arc::new(AtomicBool::new(false));
        let reporter = Reporter { updates: update_sender, wake, cancelled: Arc::clone(&cancelled) };

        let record = Arc::<OnceLock<_>>::default();
        let slot = Arc::clone(&record);
        thread::spawn(move || {
            let record: &Arc<Record> =
                slot.get_or_init(|| Record::new(Arc::clone(&maze), earlier).into());
            reporter.send(Update::Sealed(sealed_spawners(&maze)));
            let start = Instant::now();
            let run = match Run::new(maze) {
                Ok(run) => run,
                Err(error) => return reporter.send(Update::Failed(error.to_string())),
            };
            let (replay, fetcher) =
                (Replay::new(run.clone(), Arc::clone(&record.keyframes)), reporter.clone());
            thread::spawn(move || fetch_moments(replay, &request_receiver, &fetcher));
            let times = RunTimes { fields: start.elapsed(), ..RunTimes::default() };
            let mut survey = Survey::new(run);
            record.checkpoints.resume(&mut survey);
            survey_ahead(
                survey,
                Watch::new(&breakpoints),
                times,
                record,
                &goal_receiver,
                &reporter,
            );
        });
        Self { updates, goals, requests, record, cancelled }
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

fn fetch_moments(mut replay: Replay, requests: &Receiver<Request>, reporter: &Reporter) {
    for request in requests {
        let start = Instant::now();
        let moment = replay.moment(request.tick, request.detail, || reporter.is_wanted());
        let Some(moment) = moment else { return };
        reporter.send(Update::Fetched(request, Arc::new(moment), start.elapsed()));
    }
}
