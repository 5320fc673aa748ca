use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use jamscope_engine::{
    diagnosis::{Breakpoint, Hit, Jam, Reading, TravelTimes},
    grid::{Cell, StateHash},
    maze::{Maze, Tick},
    run::{Counts, Moment, Outcome},
};

use super::{
    Wake,
    playback::Reel,
    surveying::{Findings, RunTimes},
    workers::{Request, Update, Workers},
};

/// What is known of the whole run so far.
#[derive(Clone, Default)]
pub struct Progress {
    /// By tick.
    pub counts: Vec<Counts>,
    pub fingerprints: Vec<StateHash>,
    /// The ticks before this one were taken over from the run before a change.
    pub resumed_at: Tick,
    /// For each gauge, by tick.
    pub readings: Vec<Vec<Reading>>,
    /// Those of the breakpoints that are about agents.
    pub hits: Vec<Hit>,
    pub jams: Arc<[Jam]>,
    pub travel: Vec<TravelTimes>,
    pub outcome: Option<Outcome>,
    pub times: RunTimes,
    /// Whether the simulation has gone as far as it is going to.
    pub is_complete: bool,
    /// Why there is no run, as a sentence without its full stop.
    pub failure: Option<String>,
}

impl Progress {
    fn cut_before(&mut self, tick: Tick) {
        self.resumed_at = tick;
        self.counts.truncate(tick as usize);
        self.fingerprints.truncate(tick as usize);
        self.readings.iter_mut().for_each(|series| series.truncate(tick as usize));
        self.hits.clear();
    }

    pub fn last_tick(&self) -> Tick {
        self.counts.len().saturating_sub(1) as Tick
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Fetch {
    ToShow,
    /// The next tick, fetched while this one glides, so that playback never waits at a boundary.
    Ahead,
}

/// A run in the background, and the latest that it has delivered. No call here ever waits.
pub(super) struct ActiveRun {
    maze: Arc<Maze>,
    workers: Workers,
    started: Instant,
    progress: Progress,
    sealed_spawners: Vec<Cell>,
    /// Whether `progress` is still that of the run before.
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
    pub fn start(maze: Arc<Maze>, wake: Wake) -> Self {
        Self::with(Workers::start(Arc::clone(&maze), Vec::new(), None, wake), maze)
    }

    fn with(workers: Workers, maze: Arc<Maze>) -> Self {
        Self {
            workers,
            sealed_spawners: Vec::new(),
            maze,
            started: Instant::now(),
            progress: Progress::default(),
            is_stale: false,
            goal: 0,
            shown: None,
            ahead: None,
            fetching: None,
            seek_time: Duration::ZERO,
        }
    }

    /// Runs a changed maze. The old results stay on show until there are new ones, or the window
    /// would flash at every change.
    pub fn restart(&mut self, maze: Arc<Maze>, breakpoints: Vec<Breakpoint>, wake: Wake) {
        *self = self.successor(maze, breakpoints, wake);
    }

    /// The same run again, with threads of its own. It shares the keyframes so far.
    pub fn fork(&self, wake: Wake) -> Self {
        self.successor(Arc::clone(&self.maze), Vec::new(), wake)
    }

    fn successor(&self, maze: Arc<Maze>, breakpoints: Vec<Breakpoint>, wake: Wake) -> Self {
        // Breakpoints are watched for from the start, and no checkpoint holds how far they have got.
        let record = self.workers.record.get().filter(|_| !self.is_stale && breakpoints.is_empty());
        let earlier = record.map(|record| (Arc::clone(record), self.progress.counts.len() as Tick));
        Self {
            progress: Progress { is_complete: false, failure: None, ..self.progress.clone() },
            is_stale: true,
            sealed_spawners: self.sealed_spawners.clone(),
            shown: self.shown.clone().map(|(_, moment)| (None, moment)),
            ..Self::with(Workers::start(Arc::clone(&maze), breakpoints, earlier, wake), maze)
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
            || self.progress.failure.is_some()
            || self.started.elapsed() > CHANCE
    }

    pub fn maze(&self) -> &Arc<Maze> {
        &self.maze
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn moment(&self) -> Option<&Arc<Moment>> {
        self.shown.as_ref().map(|(_, moment)| moment)
    }

    pub fn reel(&self) -> Reel {
        let last = self.progress.last_tick();
        if self.progress.is_complete { Reel::Whole(last) } else { Reel::Growing(last) }
    }

    pub fn is_busy(&self) -> bool {
        !self.progress.is_complete || self.fetching.is_some()
    }

    /// Simulates on to a tick beyond where the run stopped, unless it has cleared.
    pub fn extend_to(&mut self, tick: Tick) {
        let has_ended = self.progress.is_complete && !self.can_go_on();
        if tick > self.progress.last_tick() && !has_ended && self.workers.goals.send(tick).is_ok() {
            self.goal = self.goal.max(tick);
            self.progress.is_complete = false;
        }
    }

    fn can_go_on(&self) -> bool {
        self.progress.failure.is_none()
            && !matches!(self.progress.outcome, Some(Outcome::Cleared(_) | Outcome::Ended(_)))
    }

    pub fn receive(&mut self) {
        while let Ok(update) = self.workers.updates.try_recv() {
            match update {
                Update::Failed(cause) => {
                    self.progress =
                        Progress { is_complete: true, failure: Some(cause), ..Progress::default() };
                    self.shown = None;
                }
                Update::Sealed(spawners) => self.sealed_spawners = spawners,
                Update::Surveyed(findings) => self.take_in(*findings),
                Update::Fetched(request, moment, time) => {
                    self.seek_time = time;
                    match self.fetching.take() {
                        Some(Fetch::Ahead) => self.ahead = Some((request, moment)),
                        _ => self.shown = Some((Some(request), moment)),
                    }
                }
            }
        }
    }

    fn take_in(&mut self, findings: Findings) {
        if std::mem::take(&mut self.is_stale) {
            self.progress.cut_before(findings.news.first_tick.unwrap_or(0));
        }
        let (Findings { news, jams, travel, outcome, resting, times }, progress) =
            (findings, &mut self.progress);
        progress.counts.extend(news.counts);
        progress.fingerprints.extend(news.fingerprints);
        progress.hits.extend(news.hits);
        progress.readings.resize(self.maze.gauges().len(), Vec::new());
        progress.readings.iter_mut().zip(news.readings).for_each(|(all, new)| all.extend(new));
        (progress.jams, progress.travel, progress.outcome) = (jams, travel, outcome);
        progress.times = times;
        let reached_goal = progress.last_tick() >= self.goal;
        self.progress.is_complete = resting && (reached_goal || !self.can_go_on());
    }

    /// Works towards showing a tick, or the nearest one simulated so far.
    pub fn show(&mut self, wanted: Request, is_playing: bool) {
        if self.is_stale || self.progress.counts.is_empty() {
            return;
        }
        let last = self.progress.last_tick();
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
        if self.fetching.is_none() && self.workers.requests.send(request).is_ok() {
            self.fetching = Some(purpose);
        }
    }
}
