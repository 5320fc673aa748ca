use std::sync::Arc;

use parking_lot::{MappedMutexGuard, Mutex, MutexGuard};

use super::findings::TripAnalyser;
use super::{Defence, Findings, Run, RunSnapshot};
use crate::diagnosis::{
    Jam, JamFinder, JamKind, JamMemory, Reading, Together, TravelLog, TravelTimes, Waiting,
};
use crate::geometry::StateHash;
use crate::maze::{Maze, Tick};
use crate::playback::{Growth, Standing};
use crate::sim::{Frame, Simulation, Status};

/// A run is stuck once everyone has been waiting for this long with nothing left to happen.
const STUCK_MS: u32 = 10_000;

/// Where the crowd is at one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Agents that are in the maze and making progress.
    pub moving: u32,
    /// Agents that are in the maze and waiting.
    pub waiting: u32,
    /// Agents that stand at a target of their own.
    pub parked: u32,
    /// Due, but without room at their spawner.
    pub queued: u32,
    /// Out through an exit.
    pub left: u32,
    /// Dead.
    pub killed: u32,
}

/// How a run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Nobody is left and nobody is still to come, from this tick on.
    Cleared(Tick),
    /// Since this tick everyone has been waiting and nobody has entered, left or been hurt, and no
    /// wave or edit is still to come.
    Stuck(Tick),
    /// Since this tick all who are left stand at their targets, and no wave or edit is still to come.
    AtRest(Tick),
    /// The recording, or the time that the maze is to run for, ends on this tick with agents still in it.
    Ended(Tick),
}

/// One pass through a run from its start, gathering what is only known of the whole: its jams and
/// how it ends.
pub struct Survey {
    run: Run,
    finder: Mutex<LateFinder>,
    judge: TripAnalyser,
    travel: TravelLog,
    milestones: Milestones,
    last_target_move: Tick,
}

/// The finder observes a tick while the model works out the next, unless it is asked before then.
struct LateFinder {
    finder: JamFinder,
    is_behind: bool,
}

impl LateFinder {
    fn catch_up(&mut self, frame: &Frame, waiting: &Waiting) -> &mut JamFinder {
        if std::mem::take(&mut self.is_behind) {
            self.finder.observe(frame, waiting);
        }
        &mut self.finder
    }
}

#[derive(Clone, Copy)]
struct Milestones {
    parked: u32,
    /// The last tick on which anyone made progress, came or went, was being hurt, or was still to come.
    last_motion: Tick,
    cleared_at: Option<Tick>,
}

/// A [`Survey`]'s state: its run's, and all that it has gathered.
pub struct SurveySnapshot {
    run: RunSnapshot,
    jams: JamMemory,
    travel: TravelLog,
    milestones: Milestones,
}

impl Survey {
    /// Surveys a run from its current tick on. Travel times count from there too.
    pub fn new(run: Run) -> Self {
        let milestones = Milestones { parked: 0, last_motion: run.tick(), cleared_at: None };
        let finder = JamFinder::new(run.maze(), run.waiting());
        let last_target_move = finder.last_target_move;
        let finder = LateFinder { finder, is_behind: false }.into();
        let (travel, judge) = (TravelLog::new(run.maze()), TripAnalyser::default());
        let mut survey = Self { last_target_move, travel, judge, run, finder, milestones };
        survey.observe();
        survey
    }

    /// The run, at the tick that the survey has reached.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Goes on with a maze that [grows from](Maze::grows_from) its own, and whose take is still coming.
    pub fn follow(&mut self, maze: &Arc<Maze>) {
        self.go_on_with(maze, Growth::GoesOn);
    }

    /// The same, once the take has stopped.
    pub fn finish_take(&mut self, maze: &Arc<Maze>) {
        self.go_on_with(maze, Growth::Stopped);
    }

    fn go_on_with(&mut self, maze: &Arc<Maze>, growth: Growth) {
        self.run.follow(maze, growth);
        self.finder().maze = Arc::clone(self.run.maze());
    }

    /// Whether the next tick needs rows of a live take that have not come yet.
    pub fn awaits_rows(&self) -> bool {
        self.run.playback().is_some_and(|playback| {
            self.tick() + 1
                >= playback.recording_stats.crowd.look_ahead.ticks_to_judge(playback.end)
        })
    }

    pub fn standing(&self) -> Standing {
        self.run.standing()
    }

    fn finder(&self) -> MappedMutexGuard<'_, JamFinder> {
        MutexGuard::map(self.finder.lock(), |late| {
            late.catch_up(self.run.frame(), self.run.waiting())
        })
    }

    /// Goes on by one tick.
    pub fn advance(&mut self) {
        let before = self.run.frame().tally;
        let late = self.finder.get_mut();
        self.run.step_beside(|frame, waiting| _ = late.catch_up(frame, waiting));
        self.observe();
        let changed = self.run.frame().tally != before;
        if changed || before.scheduled > 0 || self.counts().moving > 0 || self.run.is_damage_due() {
            self.milestones.last_motion = self.run.tick();
        }
    }

    /// The head counts at the tick reached.
    pub fn counts(&self) -> Counts {
        let (tally, waiting) = (self.run.frame().tally, self.run.waiting().count());
        Counts {
            moving: tally.remaining() - waiting - self.milestones.parked,
            parked: self.milestones.parked,
            waiting,
            queued: tally.queued,
            left: tally.exited,
            killed: tally.killed,
        }
    }

    /// All that it has found so far.
    pub fn findings(&self) -> Findings {
        let finder = self.finder();
        let mut findings = self.judge.findings(finder.jams(), &self.run);
        // The tracks of a recording also put agents in a queue who only slow down for its door.
        for jam in findings.jams.iter_mut().filter(|jam| jam.kind == JamKind::Queue) {
            let waiting = finder.most_waiting([jam.start_tick, jam.end_tick]);
            jam.most_at_once = waiting.map_or(jam.most_at_once, |most| jam.most_at_once.min(most));
        }
        findings
    }

    /// The jams so far that the evidence supports and that are not muted, worst first.
    pub fn jams(&self) -> Vec<Jam> {
        let mut jams = self.findings().jams;
        jams.retain(|jam| jam.counts_in(self.run.maze()));
        jams
    }

    /// Goes through the rest of a recording, and lays it with some others.
    pub fn add_to(mut self, together: &mut Together) {
        while !self.is_over() {
            self.advance();
        }
        together.add(self.run().maze(), &self.jams(), self.run().waiting().heat());
    }

    /// The most ticks in a row that any agent has waited so far.
    pub fn longest_wait(&self) -> Tick {
        self.finder().longest_wait()
    }

    /// The travel times so far: everyone's, and then each cohort's if there are several.
    pub fn travel_times(&self) -> Vec<TravelTimes> {
        self.travel.times()
    }

    pub fn defence(&self) -> Defence {
        let frame = self.run.frame();
        Defence {
            waves: self.travel.waves(self.run.maze()),
            towers: frame.towers().to_vec(),
            barricades: frame.barricades().to_vec(),
            leaked: frame.tally.leaked,
        }
    }

    /// What each of the maze's gauges reads at the tick reached.
    pub fn readings(&self) -> impl Iterator<Item = Reading> {
        let maze = self.run.maze();
        maze.annotations()
            .gauges()
            .iter()
            .map(|gauge| gauge.read(self.run.frame(), maze.settings().exact_tick_ms()))
    }

    /// Whether going on could show nothing more: the maze has cleared, or has ended as planned.
    pub fn is_over(&self) -> bool {
        matches!(self.outcome(), Some(Outcome::Cleared(_) | Outcome::Ended(_)))
    }

    /// How the run ends, once that is known.
    pub fn outcome(&self) -> Option<Outcome> {
        if let Some(last) = self.run.maze().last_tick() {
            let ended = (self.run.tick() >= last).then_some(Outcome::Ended(last));
            return self.milestones.cleared_at.map(Outcome::Cleared).or(ended);
        }
        let patience = STUCK_MS.div_ceil(self.run.maze().settings().tick_ms());
        let is_stuck = self.run.tick() - self.last_activity() >= patience;
        let is_at_rest = self.milestones.parked == self.run.frame().tally.remaining()
            && self.counts().queued == 0;
        let end = if is_at_rest { Outcome::AtRest } else { Outcome::Stuck };
        self.milestones
            .cleared_at
            .map(Outcome::Cleared)
            .or(is_stuck.then_some(end(self.last_activity())))
    }

    fn observe(&mut self) {
        let frame = self.run.frame();
        if frame.course.is_some()
            || self.run.maze().has_targets()
            || self.run.maze().recording().is_some()
        {
            self.milestones.parked =
                frame.agents.iter().filter(|agent| agent.status == Status::Parked).count() as u32;
        }
        self.travel.observe(frame, self.run.waiting(), self.run.maze());
        self.finder.get_mut().is_behind = true;
        // A recording that grows can fill again.
        let since = self.milestones.cleared_at.unwrap_or(frame.tick);
        self.milestones.cleared_at = frame.tally.is_cleared().then_some(since);
    }

    fn last_activity(&self) -> Tick {
        let last_edit = self.run.maze().edits().last().map_or(0, |edit| edit.tick);
        self.milestones.last_motion.max(last_edit.max(self.last_target_move).min(self.run.tick()))
    }
}

impl Clone for Survey {
    fn clone(&self) -> Self {
        let mut finder = JamFinder::new(self.run.maze(), self.run.waiting());
        finder.memory = self.finder().memory.clone();
        let finder = LateFinder { finder, is_behind: false }.into();
        Self {
            run: self.run.clone(),
            finder,
            judge: self.judge.clone(),
            travel: self.travel.clone(),
            milestones: self.milestones,
            last_target_move: self.last_target_move,
        }
    }
}

/// So a timeline can keep checkpoints of a survey, from which one of a changed maze goes on.
impl Simulation for Survey {
    type Snapshot = SurveySnapshot;

    fn tick(&self) -> Tick {
        self.run.tick()
    }

    fn step(&mut self) {
        self.advance();
    }

    fn snapshot(&self) -> SurveySnapshot {
        SurveySnapshot {
            run: self.run.snapshot(),
            jams: self.finder().memory.clone(),
            travel: self.travel.clone(),
            milestones: self.milestones,
        }
    }

    fn restore(&mut self, snapshot: &SurveySnapshot) {
        self.run.restore(&snapshot.run);
        let late = self.finder.get_mut();
        late.is_behind = false;
        (late.finder.memory, self.travel, self.milestones) =
            (snapshot.jams.clone(), snapshot.travel.clone(), snapshot.milestones);
    }

    fn snapshot_bytes(snapshot: &SurveySnapshot) -> usize {
        Run::snapshot_bytes(&snapshot.run) + snapshot.jams.bytes() + snapshot.travel.bytes()
    }

    /// They count against the run's own timeline.
    fn static_bytes(&self) -> usize {
        0
    }

    fn hash(&self) -> StateHash {
        self.run.hash()
    }
}
