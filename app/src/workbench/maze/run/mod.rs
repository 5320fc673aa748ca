//! A run in the background: one task simulates ahead, and one fetches the ticks to show.

mod cache;
mod findings;
mod survey;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use cache::RunCache;
pub use cache::TIMELINE_BUDGET;
pub use findings::Findings;
use jamscope_engine::{
    diagnosis::Breakpoint,
    grid::Cell,
    maze::{Maze, Tick},
    run::{Detail, Moment, Outcome, Replay},
};
use survey::{SurveyUpdate, Update};

use crate::{
    tasks::{Poll, Task, Tasks, Worker},
    workbench::playback::RunLength,
};

const CRASHED: &str = "the simulation has hit a fault in Jamscope; the maze is unharmed";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Request {
    pub tick: Tick,
    pub detail: Detail,
}

/// A moment that was asked for, and how long it took to fetch.
type Fetched = (Request, Arc<Moment>, Duration);

#[derive(Clone, Copy, PartialEq)]
enum Fetch {
    ToShow,
    /// The next tick, fetched while this one glides, so that playback never waits at a boundary.
    Ahead,
}

/// A run, and the latest that it has delivered. No call here ever waits.
pub(super) struct ActiveRun {
    maze: Arc<Maze>,
    tasks: Tasks,
    /// A request to it is a tick to simulate at least as far as.
    survey: Task<Update, Tick>,
    /// These are there once the survey has built the run.
    fetcher: Option<Task<Fetched, Request>>,
    cache: Option<Arc<RunCache>>,
    started: Instant,
    findings: Findings,
    sealed_spawners: Vec<Cell>,
    /// Whether `findings` is still that of the run before.
    is_stale: bool,
    goal: Tick,
    /// The request is `None` for a moment of the run before.
    shown: Option<(Option<Request>, Arc<Moment>)>,
    ahead: Option<(Request, Arc<Moment>)>,
    /// One fetch at a time, so that a fast scrub skips ticks instead of queueing them.
    fetching: Option<Fetch>,
    /// How long the latest fetch took.
    pub seek_time: Duration,
}

impl ActiveRun {
    pub fn start(maze: Arc<Maze>, breakpoints: &[Breakpoint], tasks: &Tasks) -> Self {
        Self::resume(maze, breakpoints, None, 0, tasks)
    }

    fn resume(
        maze: Arc<Maze>,
        breakpoints: &[Breakpoint],
        earlier: Option<(Arc<RunCache>, Tick)>,
        goal: Tick,
        tasks: &Tasks,
    ) -> Self {
        let (surveyed, breakpoints) = (Arc::clone(&maze), breakpoints.to_vec());
        Self {
            maze,
            tasks: tasks.clone(),
            survey: tasks.serve("simulating", move |worker| {
                survey::run(surveyed, &breakpoints, earlier, goal, worker)
            }),
            fetcher: None,
            cache: None,
            started: Instant::now(),
            findings: Findings::default(),
            sealed_spawners: Vec::new(),
            is_stale: false,
            goal,
            shown: None,
            ahead: None,
            fetching: None,
            seek_time: Duration::ZERO,
        }
    }

    /// A run of a changed maze that reaches at least the playhead, and shares what keyframes it can.
    /// The old results stay on show until there are new ones, or the window would flash at every change.
    pub fn successor(&self, maze: Arc<Maze>, breakpoints: &[Breakpoint], playhead: Tick) -> Self {
        // Breakpoints are watched for from the start, and no checkpoint holds how far they have got.
        let cache = self.cache.clone().filter(|_| !self.is_stale && breakpoints.is_empty());
        let earlier = cache.map(|cache| (cache, self.findings.counts.len() as Tick));
        Self {
            findings: Findings { is_complete: false, failure: None, ..self.findings.clone() },
            is_stale: true,
            sealed_spawners: self.sealed_spawners.clone(),
            shown: self.shown.clone().map(|(_, moment)| (None, moment)),
            ..Self::resume(maze, breakpoints, earlier, playhead, &self.tasks)
        }
    }

    pub fn sealed_spawners(&self) -> &[Cell] {
        &self.sealed_spawners
    }

    /// Whether it has delivered a picture, or taken too long over it. Were a run replaced any
    /// sooner, a slider being dragged would show nothing until it stopped.
    pub fn has_had_its_chance(&self) -> bool {
        const CHANCE: Duration = Duration::from_millis(500);
        matches!(self.shown, Some((Some(_), _)))
            || self.findings.failure.is_some()
            || self.started.elapsed() > CHANCE
    }

    pub fn maze(&self) -> &Arc<Maze> {
        &self.maze
    }

    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    pub fn moment(&self) -> Option<&Arc<Moment>> {
        self.shown.as_ref().map(|(_, moment)| moment)
    }

    pub fn length(&self) -> RunLength {
        let last = self.findings.last_tick();
        if self.findings.is_complete { RunLength::Whole(last) } else { RunLength::Growing(last) }
    }

    pub fn is_busy(&self) -> bool {
        !self.findings.is_complete || self.fetching.is_some()
    }

    /// Simulates on to a tick beyond where the run stopped, unless it has cleared.
    pub fn extend_to(&mut self, tick: Tick) {
        let has_ended = self.findings.is_complete && !self.can_go_on();
        let is_beyond = self.is_stale || tick > self.findings.last_tick();
        if is_beyond && !has_ended && self.survey.ask(tick) {
            self.goal = self.goal.max(tick);
            self.findings.is_complete = false;
        }
    }

    fn can_go_on(&self) -> bool {
        self.findings.failure.is_none()
            && !matches!(self.findings.outcome, Some(Outcome::Cleared(_) | Outcome::Ended(_)))
    }

    pub fn receive(&mut self) {
        while self.findings.failure.is_none() {
            match self.survey.poll() {
                Poll::Result(Update::Started(replay, cache)) => {
                    let fetch = |worker: &Worker<_, _>| fetch_moments(*replay, worker);
                    (self.fetcher, self.cache) =
                        (Some(self.tasks.serve("fetching a tick", fetch)), Some(cache));
                }
                Poll::Result(Update::Sealed(spawners)) => self.sealed_spawners = spawners,
                Poll::Result(Update::Surveyed(update)) => self.take_in(*update),
                Poll::Result(Update::Failed(cause)) => self.fail(cause),
                Poll::Ended => self.fail(CRASHED.into()),
                Poll::Working => break,
            }
        }
        match self.fetcher.as_ref().map_or(Poll::Working, Task::poll) {
            Poll::Result((request, moment, time)) => {
                self.seek_time = time;
                match self.fetching.take() {
                    Some(Fetch::Ahead) => self.ahead = Some((request, moment)),
                    _ => self.shown = Some((Some(request), moment)),
                }
            }
            Poll::Ended => self.fail(CRASHED.into()),
            Poll::Working => {}
        }
    }

    fn fail(&mut self, cause: String) {
        self.findings = Findings { is_complete: true, failure: Some(cause), ..Findings::default() };
        (self.shown, self.fetcher, self.fetching) = (None, None, None);
    }

    fn take_in(&mut self, update: SurveyUpdate) {
        if std::mem::take(&mut self.is_stale) {
            self.findings.cut_before(update.ticks.first_tick.unwrap_or(0));
        }
        let (SurveyUpdate { ticks, jams, travel, outcome, resting, times }, findings) =
            (update, &mut self.findings);
        findings.counts.extend(ticks.counts);
        findings.fingerprints.extend(ticks.fingerprints);
        findings.hits.extend(ticks.hits);
        findings.readings.resize(self.maze.gauges().len(), Vec::new());
        findings.readings.iter_mut().zip(ticks.readings).for_each(|(all, new)| all.extend(new));
        (findings.jams, findings.travel, findings.outcome) = (jams, travel, outcome);
        findings.times = times;
        let reached_goal = findings.last_tick() >= self.goal;
        self.findings.is_complete = resting && (reached_goal || !self.can_go_on());
    }

    /// Works towards showing a tick, or the nearest one simulated so far.
    pub fn show(&mut self, wanted: Request, is_playing: bool) {
        if self.is_stale || self.findings.counts.is_empty() {
            return;
        }
        let last = self.findings.last_tick();
        let wanted = Request { tick: wanted.tick.min(last), ..wanted };
        if let Some((request, moment)) = self.ahead.take_if(|(request, _)| *request == wanted) {
            self.shown = Some((Some(request), moment));
        }

        let next = Request { tick: wanted.tick + 1, ..wanted };
        let has_next = self.ahead.as_ref().is_some_and(|(request, _)| *request == next);
        if self.shown.as_ref().is_none_or(|(request, _)| *request != Some(wanted)) {
            self.fetch(wanted, Fetch::ToShow);
        } else if is_playing && next.tick <= last && !has_next {
            self.fetch(next, Fetch::Ahead);
        }
    }

    fn fetch(&mut self, request: Request, purpose: Fetch) {
        if self.fetching.is_none()
            && self.fetcher.as_ref().is_some_and(|fetcher| fetcher.ask(request))
        {
            self.fetching = Some(purpose);
        }
    }
}

fn fetch_moments(mut replay: Replay, worker: &Worker<Fetched, Request>) {
    for request in &worker.requests {
        let start = Instant::now();
        let moment = replay.moment(request.tick, request.detail, || worker.progress.is_wanted());
        let Some(moment) = moment else { return };
        worker.send((request, Arc::new(moment), start.elapsed()));
    }
}
