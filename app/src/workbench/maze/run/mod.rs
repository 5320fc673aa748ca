//! A run in the background: one task simulates ahead, and one fetches the ticks to show.

mod cache;
mod findings;
mod sketching;
mod survey;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use cache::RunCache;
pub use findings::RunFindings;
use jamscope_engine::diagnosis::Breakpoint;
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{Maze, Tick};
use jamscope_engine::run::{Detail, Moment, Outcome, Replay};
use sketching::Sketching;
use survey::{Inheritance, SurveyGoal, SurveyOrder, SurveyUpdate, Update};

use crate::tasks::{Poll, Task, Tasks, Worker};
use crate::workbench::playback::RunLength;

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

/// A moment that was asked for, unless that was given up, and how long it took to fetch.
type Fetched = (Ticket, Option<Arc<Moment>>, Duration);
/// What to fetch, from which maze, and a flag that gives it up.
type FetchRequest = (Ticket, Arc<Maze>, Arc<AtomicBool>);

/// A tick at most this far after the last one fetched comes too soon to need a sketch.
const SOON: Tick = 2;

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
    survey: Task<Update, SurveyOrder>,
    /// These are there once the survey has built the run.
    fetcher: Option<Task<Fetched, FetchRequest>>,
    sketching: Option<Sketching>,
    cache: Option<Arc<RunCache>>,
    started: Instant,
    findings: RunFindings,
    sealed_spawners: Vec<Cell>,
    /// Whether `findings` is still that of the run before.
    is_stale: bool,
    /// Whether it has followed a take, and would not give what a new run does.
    is_outdated: bool,
    goal: Tick,
    /// The ticket is `None` for a sketch, and for a moment of the run before.
    shown: Option<(Option<Ticket>, Arc<Moment>)>,
    ahead: Option<(Ticket, Arc<Moment>)>,
    /// One fetch at a time, so that a fast scrub skips ticks instead of queueing them.
    fetching: Option<(Fetch, Tick, Arc<AtomicBool>)>,
    /// The tick that the fetcher was last brought to.
    fetched: Option<Tick>,
    /// The tick that was wanted in the frame before.
    wanted: Tick,
    /// How long the latest fetch took.
    pub seek_time: Duration,
}

impl ActiveRun {
    pub fn start(maze: Arc<Maze>, breakpoints: &[Breakpoint], feed: Feed, tasks: &Tasks) -> Self {
        Self::resume(maze, breakpoints, Inheritance::default(), SurveyGoal { tick: 0, feed }, tasks)
    }

    fn resume(
        maze: Arc<Maze>,
        breakpoints: &[Breakpoint],
        earlier: Inheritance,
        goal: SurveyGoal,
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
            sketching: None,
            fetched: Some(0),
            wanted: goal.tick,
            cache: None,
            started: Instant::now(),
            findings: RunFindings::default(),
            sealed_spawners: Vec::new(),
            is_stale: false,
            is_outdated: false,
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
        let is_final = self.feed == Feed::Whole || self.findings.is_complete;
        let cache = self.cache.clone().filter(|_| !self.is_stale && is_final);
        let known = (self.findings.counts.len() as Tick).max(self.inherited());
        let earlier = Inheritance {
            cache: cache.map(|cache| (cache, known)),
            fields: self.moment().map(|moment| moment.model.clone()),
        };
        Self {
            findings: RunFindings { is_complete: false, failure: None, ..self.findings.clone() },
            is_stale: true,
            sealed_spawners: self.sealed_spawners.clone(),
            shown: self.shown.clone().map(|(_, moment)| (None, moment)),
            ..Self::resume(
                maze,
                breakpoints,
                earlier,
                SurveyGoal { tick: playhead, feed },
                &self.tasks,
            )
        }
    }

    fn inherited(&self) -> Tick {
        self.cache.as_ref().map_or(0, |cache| cache.inherited)
    }

    pub fn feed(&self) -> Feed {
        self.feed
    }

    /// Goes on with a maze that [grows from](Maze::grows_from) its own.
    pub fn follow(&mut self, maze: &Arc<Maze>, feed: Feed) {
        self.survey.ask(SurveyOrder::Follow(Arc::downgrade(maze), feed));
        (self.maze, self.feed) = (Arc::clone(maze), feed);
        (self.findings.is_complete, self.findings.outcome) = (false, None);
    }

    pub fn is_outdated(&self) -> bool {
        self.is_outdated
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
        self.shown.as_ref().is_some_and(|(ticket, moment)| {
            ticket.is_some() || Arc::ptr_eq(&moment.maze, &self.maze)
        }) || self.findings.failure.is_some()
            || self.started.elapsed() > CHANCE
    }

    pub fn maze(&self) -> &Arc<Maze> {
        &self.maze
    }

    pub fn findings(&self) -> &RunFindings {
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
        !self.findings.is_complete
            || self.fetching.is_some()
            || self.sketching.as_ref().is_some_and(Sketching::is_busy)
    }

    /// Simulates on to a tick beyond where the run stopped, unless it has cleared.
    pub fn extend_to(&mut self, tick: Tick) {
        let has_ended = self.findings.is_complete && !self.can_go_on();
        let is_beyond = self.is_stale || tick > self.findings.last_tick();
        if is_beyond && !has_ended && self.survey.ask(SurveyOrder::Reach(tick)) {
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
                    self.sketching = cache
                        .sketches
                        .as_ref()
                        .map(|sketches| Sketching::start(sketches, &self.tasks));
                    (self.fetcher, self.cache) =
                        (Some(self.tasks.serve("fetching a tick", fetch)), Some(cache));
                }
                Poll::Result(Update::Sealed(spawners)) => self.sealed_spawners = spawners,
                Poll::Result(Update::Surveyed(update)) => self.append(*update),
                Poll::Result(Update::Outdated) => self.is_outdated = true,
                Poll::Result(Update::Failed(cause)) => self.fail(cause),
                Poll::Ended => self.fail(CRASHED.into()),
                Poll::Working => break,
            }
        }
        if let Some(sketch) = self.sketching.as_mut().and_then(Sketching::receive) {
            self.shown = Some((None, sketch));
        }
        match self.fetcher.as_ref().map_or(Poll::Working, Task::poll) {
            Poll::Result((ticket, moment, time)) => {
                let Some(((purpose, _, is_given_up), moment)) = self.fetching.take().zip(moment)
                else {
                    return;
                };
                (self.seek_time, self.fetched) = (time, Some(ticket.request.tick));
                match purpose {
                    Fetch::Ahead => self.ahead = Some((ticket, moment)),
                    Fetch::ToShow if is_given_up.load(Relaxed) => {}
                    Fetch::ToShow => {
                        self.sketching.iter_mut().for_each(Sketching::forget);
                        self.shown = Some((Some(ticket), moment));
                    }
                }
            }
            Poll::Ended => self.fail(CRASHED.into()),
            Poll::Working => {}
        }
    }

    fn fail(&mut self, cause: String) {
        self.findings =
            RunFindings { is_complete: true, failure: Some(cause), ..RunFindings::default() };
        (self.shown, self.fetcher, self.fetching) = (None, None, None);
    }

    fn append(&mut self, update: SurveyUpdate) {
        if std::mem::take(&mut self.is_stale) {
            self.findings.cut_before(update.ticks.first_tick.unwrap_or(0));
        }
        let (SurveyUpdate { ticks, found, travel, defence, outcome, resting, times }, findings) =
            (update, &mut self.findings);
        findings.counts.extend(ticks.counts);
        findings.fingerprints.extend(ticks.fingerprints);
        findings.hits.extend(ticks.hits);
        findings.readings.resize(self.maze.annotations().gauges().len(), Vec::new());
        findings.readings.iter_mut().zip(ticks.readings).for_each(|(all, new)| all.extend(new));
        (findings.all_jams, findings.trips) = (found.jams.into(), found.trips.into());
        findings.heed_mutes_of(&self.maze);
        (findings.travel, findings.outcome) = (travel, outcome);
        findings.defence = defence;
        findings.times = times;
        let reached_goal = findings.last_tick() >= self.goal;
        let is_over = resting && self.feed != Feed::Growing;
        self.findings.is_complete = is_over && (reached_goal || !self.can_go_on());
    }

    /// Works towards showing a tick, or the nearest one simulated so far.
    pub fn show(&mut self, wanted: Request, is_playing: bool) {
        let known = match self.has_reported() {
            true => Some(self.findings.last_tick()),
            // The start of a simulation needs no survey, and a stroke's picture should not wait for one.
            false => (wanted.tick == 0 && self.feed == Feed::Whole && self.fetcher.is_some())
                .then_some(0),
        };
        let surveyed =
            known.max(self.inherited().checked_sub(1).filter(|&last| wanted.tick <= last));
        if surveyed.is_none() && self.feed == Feed::Whole {
            return;
        }
        let last = self.length().last().max(surveyed.unwrap_or(0));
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
            if !self.sketch_first(tick, is_playing) {
                self.fetch(wanted, Fetch::ToShow);
            }
        } else if is_playing && tick < last && !has_next {
            self.fetch(next, Fetch::Ahead);
        }
        self.wanted = tick;
    }

    /// Asks for a sketch of a tick that is far to simulate to, and says whether that is still to come.
    fn sketch_first(&mut self, tick: Tick, is_playing: bool) -> bool {
        let is_soon = |from: Tick| (from..=from.saturating_add(SOON)).contains(&tick);
        let has_jumped = !(self.wanted..=self.wanted.saturating_add(SOON)).contains(&tick);
        let Some(sketching) = self.sketching.as_mut().filter(|sketching| sketching.has(tick))
        else {
            return false;
        };
        match &self.fetching {
            // Playback that outruns the simulation waits for it, and does not flicker between the two.
            _ if is_playing && !has_jumped => return false,
            Some((_, from, is_given_up)) if is_soon(*from) && !is_given_up.load(Relaxed) => {
                return false;
            }
            None if self.fetched.is_some_and(is_soon) => return false,
            Some((.., is_given_up)) => is_given_up.store(true, Relaxed),
            None => {}
        }
        self.fetched = None;
        sketching.ask(tick);
        sketching.is_busy()
    }

    fn fetch(&mut self, ticket: Ticket, purpose: Fetch) {
        let is_given_up = Arc::default();
        let request = (ticket, Arc::clone(&self.maze), Arc::clone(&is_given_up));
        if self.fetching.is_none()
            && self.fetcher.as_ref().is_some_and(|fetcher| fetcher.ask(request))
        {
            self.fetching = Some((purpose, ticket.request.tick, is_given_up));
        }
    }
}

fn fetch_moments(mut replay: Replay, worker: &Worker<Fetched, FetchRequest>) {
    for (ticket, maze, is_given_up) in &worker.requests {
        let (start, Request { tick, detail }) = (Instant::now(), ticket.request);
        replay.follow(&maze);
        let moment = if ticket.is_preview {
            replay.preview(tick, detail)
        } else {
            replay
                .moment(tick, detail, || worker.progress.is_wanted() && !is_given_up.load(Relaxed))
        };
        worker.send((ticket, moment.map(Arc::new), start.elapsed()));
    }
}
