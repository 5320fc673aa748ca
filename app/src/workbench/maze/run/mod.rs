//! A run in the background: one task simulates ahead, and one fetches the ticks to show.

mod cache;
mod findings;
mod survey;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use cache::RunCache;
pub use findings::Findings;
use jamscope_engine::{
    diagnosis::Breakpoint,
    grid::Cell,
    maze::{Maze, Tick},
    run::{Detail, Moment, Outcome, Replay},
};
use survey::{Goal, Order, SurveyUpdate, Update};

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

/// Where a run's ticks come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Feed {
    /// A simulation, or a recording that is all there.
    Whole,
    /// A live take. Ticks that are not surveyed yet are shown as previews.
    Growing,
    /// A live take that has stopped, and is still shown so.
    Stopped,
}

/// A request, as it is fetched.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Ticket {
    request: Request,
    is_preview: bool,
}

/// A moment that was asked for, and how long it took to fetch.
type Fetched = (Ticket, Arc<Moment>, Duration);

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
    feed: Feed,
    survey: Task<Update, Order>,
    /// These are there once the survey has built the run.
    fetcher: Option<Task<Fetched, (Ticket, Arc<Maze>)>>,
    cache: Option<Arc<RunCache>>,
    started: Instant,
    findings: Findings,
    sealed_spawners: Vec<Cell>,
    /// Whether `findings` is still that of the run before.
    is_stale: bool,
    goal: Tick,
    /// The ticket is `None` for a moment of the run before.
    shown: Option<(Option<Ticket>, Arc<Moment>)>,
    ahead: Option<(Ticket, Arc<Moment>)>,
    /// One fetch at a time, so that a fast scrub skips ticks instead of queueing them.
    fetching: Option<Fetch>,
    /// How long the latest fetch took.
    pub seek_time: Duration,
}

impl ActiveRun {
    pub fn start(maze: Arc<Maze>, breakpoints: &[Breakpoint], feed: Feed, tasks: &Tasks) -> Self {
        Self::resume(maze, breakpoints, None, Goal { tick: 0, feed }, tasks)
    }

    fn resume(
        maze: Arc<Maze>,
        breakpoints: &[Breakpoint],
        earlier: Option<(Arc<RunCache>, Tick)>,
        goal: Goal,
        tasks: &Tasks,
    ) -> Self {
        let (surveyed, breakpoints) = (Arc::clone(&maze), breakpoints.to_vec());
        Self {
            maze,
            tasks: tasks.clone(),
            feed: goal.feed,
            survey: tasks.serve("simulating", move |worker| {
                survey::run(surveyed, &breakpoints, earlier, goal, worker)
            }),
            fetcher: None,
            cache: None,
            started: Instant::now(),
            findings: Findings::default(),
            sealed_spawners: Vec::new(),
            is_stale: false,
            goal: goal.tick,
            shown: None,
            ahead: None,
            fetching: None,
            seek_time: Duration::ZERO,
        }
    }

    /// A run of a changed maze that reaches at least the playhead, and shares what keyframes it can.
    /// The old results stay on show until there are new ones, or the window would flash at every change.
    pub fn successor(
        &self,
        maze: Arc<Maze>,
        breakpoints: &[Breakpoint],
        playhead: Tick,
        feed: Feed,
    ) -> Self {
        // Breakpoints are watched for from the start, and no checkpoint holds how far they have got.
        let can_share = !self.is_stale && breakpoints.is_empty() && self.feed != Feed::Growing;
        let cache = self.cache.clone().filter(|_| can_share);
        let earlier = cache.map(|cache| (cache, self.findings.counts.len() as Tick));
        Self {
            findings: Findings { is_complete: false, failure: None, ..self.findings.clone() },
            is_stale: true,
            sealed_spawners: self.sealed_spawners.clone(),
            shown: self.shown.clone().map(|(_, moment)| (None, moment)),
            ..Self::resume(maze, breakpoints, earlier, Goal { tick: playhead, feed }, &self.tasks)
        }
    }

    pub fn feed(&self) -> Feed {
        self.feed
    }

    /// Goes on with a maze that [grows from](Maze::grows_from) its own.
    pub fn follow(&mut self, maze: &Arc<Maze>) {
        self.survey.ask(Order::Follow(Arc::clone(maze)));
        (self.maze, self.feed) = (Arc::clone(maze), Feed::Growing);
        (self.findings.is_complete, self.findings.outcome) = (false, None);
    }

    /// Takes the place of another run of the same maze, whose picture stays until it has one.
    pub fn take_over_from(&mut self, before: &Self) {
        self.shown = before.shown.clone().map(|(_, moment)| (None, moment));
    }

    /// Whether its findings are its own, and no longer those of the run before.
    pub fn has_reported(&self) -> bool {
        !self.is_stale && !self.findings.counts.is_empty()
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
        let (surveyed, recorded) = (self.findings.last_tick(), self.maze.last_recorded_tick());
        match (self.feed, recorded) {
            _ if self.findings.is_complete => RunLength::Whole(surveyed),
            (Feed::Growing, Some(last)) => RunLength::Live(last),
            (Feed::Stopped, Some(last)) => RunLength::Growing(last),
            _ => RunLength::Growing(surveyed),
        }
    }

    pub fn is_busy(&self) -> bool {
        !self.findings.is_complete || self.fetching.is_some()
    }

    /// Simulates on to a tick beyond where the run stopped, unless it has cleared.
    pub fn extend_to(&mut self, tick: Tick) {
        let has_ended = self.findings.is_complete && !self.can_go_on();
        let is_beyond = self.is_stale || tick > self.findings.last_tick();
        if is_beyond && !has_ended && self.survey.ask(Order::Reach(tick)) {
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
        let is_over = resting && self.feed != Feed::Growing;
        self.findings.is_complete = is_over && (reached_goal || !self.can_go_on());
    }

    /// Works towards showing a tick, or the nearest one simulated so far.
    pub fn show(&mut self, wanted: Request, is_playing: bool) {
        let surveyed = self.has_reported().then(|| self.findings.last_tick());
        if surveyed.is_none() && self.feed == Feed::Whole {
            return;
        }
        let last = self.length().last();
        let ticket = |tick| Ticket {
            request: Request { tick, ..wanted },
            is_preview: Some(tick) > surveyed,
        };
        let tick = wanted.tick.min(last);
        let (wanted, next) = (ticket(tick), ticket(tick + 1));
        if let Some((ticket, moment)) = self.ahead.take_if(|(ticket, _)| *ticket == wanted) {
            self.shown = Some((Some(ticket), moment));
        }

        let has_next = self.ahead.as_ref().is_some_and(|(ticket, _)| *ticket == next);
        if self.shown.as_ref().is_none_or(|(ticket, _)| *ticket != Some(wanted)) {
            self.fetch(wanted, Fetch::ToShow);
        } else if is_playing && tick < last && !has_next {
            self.fetch(next, Fetch::Ahead);
        }
    }

    fn fetch(&mut self, ticket: Ticket, purpose: Fetch) {
        if self.fetching.is_none()
            && self
                .fetcher
                .as_ref()
                .is_some_and(|fetcher| fetcher.ask((ticket, Arc::clone(&self.maze))))
        {
            self.fetching = Some(purpose);
        }
    }
}

fn fetch_moments(mut replay: Replay, worker: &Worker<Fetched, (Ticket, Arc<Maze>)>) {
    for (ticket, maze) in &worker.requests {
        let (start, Request { tick, detail }) = (Instant::now(), ticket.request);
        replay.follow(&maze);
        let moment = if ticket.is_preview {
            replay.preview(tick, detail)
        } else {
            replay.moment(tick, detail, || worker.progress.is_wanted())
        };
        let Some(moment) = moment else { return };
        worker.send((ticket, Arc::new(moment), start.elapsed()));
    }
}
