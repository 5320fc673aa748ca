use std::sync::Arc;

use glam::Vec2;
use parking_lot::Mutex;

use super::batch::Batch;
use super::frames::RecordingPlayback;
use super::opening::FirstSeconds;
use super::recording_stats::Growth;
use crate::geometry::{Grid, StableHasher, StateHash};
use crate::maze::{Maze, Tick, Tile};
use crate::recording::Recorded;
use crate::sim::{AgentId, Frame, Simulation};

/// A batch has about this many views. That of a large crowd has a glance of ticks, within these bounds.
const BATCH_VIEWS: usize = 50_000;
const BATCH_TICKS: [Tick; 2] = [4, 16];

/// How a run that has followed a live take compares with a run of the take's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// It is the same.
    Exact,
    /// It has gone by something that has turned out otherwise, and is to start again when the take stops.
    Provisional,
    /// The same, while the take is so short that it is best to start again at once.
    Outdated,
}

/// Plays a recording. Its whole state is the tick; after the last, those who were left stand still.
#[derive(Clone)]
pub(crate) struct Player {
    playback: Arc<RecordingPlayback>,
    /// The furthest that any clone of it has followed a recording that grows.
    latest: Arc<Mutex<Arc<RecordingPlayback>>>,
    tick: Tick,
    /// The indices of the tracks that are under way, in order.
    present: Vec<u32>,
    /// How many of the playback's arrivals have come.
    arrived: usize,
    /// The walls in force, and since when.
    walls: (Arc<Grid<Tile>>, Tick),
    batch: Arc<Batch>,
    /// The steps since it last jumped. A batch is no longer than this, so a seek wastes little.
    steps: Tick,
    pub standing: Standing,
}

impl Player {
    pub fn new(maze: &Arc<Maze>, recorded: &Recorded) -> Self {
        let playback = Arc::new(RecordingPlayback::new(maze, recorded));
        let mut player = Self {
            latest: Arc::new(Arc::clone(&playback).into()),
            playback,
            tick: 0,
            present: Vec::new(),
            arrived: 0,
            walls: (maze.walls_at(0), 0),
            batch: Arc::default(),
            steps: 0,
            standing: Standing::Exact,
        };
        player.catch_up();
        player
    }

    /// Goes on with a maze whose recording has grown, or with a later one that a clone has been given.
    pub fn follow(&mut self, maze: &Arc<Maze>, growth: Growth) -> Arc<Maze> {
        let mut latest = self.latest.lock();
        let is_news = growth == Growth::Stopped || maze.last_recorded_tick() > Some(latest.end);
        if let Some(recorded) = maze.recording().filter(|_| is_news) {
            *latest = latest.grown(maze, recorded, growth).into();
        }
        let playback = Arc::clone(&latest);
        drop(latest);
        self.go_on_with(playback);
        Arc::clone(&self.playback.maze)
    }

    fn go_on_with(&mut self, playback: Arc<RecordingPlayback>) {
        let before = std::mem::replace(&mut self.playback, playback);
        let (old, new) = (&before.recording_stats, &self.playback.recording_stats);
        if Arc::ptr_eq(old, new) {
            return;
        }
        if new.end > old.end && self.tick >= old.ticks_to_judge() || !new.bears_out(old) {
            self.standing = self.standing.max(Standing::Provisional);
            self.batch = Arc::default();
        }
        if self.standing == Standing::Provisional
            && matches!(old.opening, FirstSeconds::Open(_))
            && new.opening != old.opening
        {
            self.standing = Standing::Outdated;
        }
        if old.track_stats.len() != new.track_stats.len() {
            (self.arrived, self.present) = (0, Vec::new());
            self.catch_up();
        }
    }

    pub fn playback(&self) -> &Arc<RecordingPlayback> {
        &self.playback
    }

    /// Where each agent of this tick moves from an earlier tick to the next.
    pub fn moves(&self, tick: Tick) -> impl Iterator<Item = [Vec2; 2]> {
        self.present.iter().map(move |&index| self.playback.step(&self.playback.way(index), tick))
    }

    fn catch_up(&mut self) {
        let (RecordingPlayback { maze, recording_stats, .. }, tick) = (&*self.playback, self.tick);
        let due =
            recording_stats.arrivals[self.arrived..].partition_point(|arrival| arrival.0 <= tick);
        self.present.extend(
            recording_stats.arrivals[self.arrived..][..due].iter().map(|arrival| arrival.1),
        );
        self.arrived += due;
        self.present.retain(|&index| !self.playback.has_left(index, tick));
        if due > 0 {
            self.present.sort();
        }
        if maze.walls_since(tick) != self.walls.1 {
            self.walls = (maze.walls_at(tick), maze.walls_since(tick));
        }
    }

    /// Analyses a take as far as the next tick needs, and shares that with its clones.
    fn analyse_ahead(&mut self) {
        let Some(analysed) = self.playback.analysed_for(self.tick.saturating_add(1)) else {
            return;
        };
        let (mut latest, stats) = (self.latest.lock(), &analysed.recording_stats);
        if latest.recording_stats.end < stats.end
            && latest.recording_stats.track_stats.len() == stats.track_stats.len()
        {
            Arc::make_mut(&mut latest).recording_stats = Arc::clone(stats);
        }
        drop(latest);
        self.go_on_with(analysed.into());
    }

    /// How many ticks to work out at once. Those near the end must wait for what may come after them.
    fn batch_ticks(&self) -> Tick {
        let RecordingPlayback { maze, recording_stats, end, .. } = &*self.playback;
        let last = Some(recording_stats.ticks_to_judge()).filter(|&ticks| self.tick < ticks);
        let most = (BATCH_VIEWS / self.present.len().max(1)) as Tick;
        let left = last.unwrap_or(*end).saturating_sub(self.tick);
        let fewest = recording_stats.crowd.look_ahead.glance.clamp(BATCH_TICKS[0], BATCH_TICKS[1]);
        let mut ticks = most.max(fewest).min(left).min(self.steps).max(1);
        let crowd = |ticks| self.present.len() + self.arrivals_within(ticks).len();
        while ticks > 1
            && (maze.walls_since(self.tick + ticks - 1) != self.walls.1
                || ticks > BATCH_TICKS[0] && crowd(ticks) * ticks as usize > 4 * BATCH_VIEWS)
        {
            ticks /= 2;
        }
        ticks
    }

    /// Those who have not come yet, and do in so many ticks from this one.
    fn arrivals_within(&self, ticks: Tick) -> &[(Tick, u32)] {
        let later = &self.playback.recording_stats.arrivals[self.arrived..];
        &later[..later.partition_point(|arrival| arrival.0 - self.tick < ticks)]
    }

    fn batch_of(&self, ticks: Tick) -> Batch {
        let mut tracks = self.present.clone();
        tracks.extend(self.arrivals_within(ticks).iter().map(|arrival| arrival.1));
        tracks.sort();
        let first = self.tick.min(Tick::MAX - ticks);
        Batch::new(&self.playback, &tracks, first..first + ticks, &self.walls.0)
    }

    fn write_header(&self, frame: &mut Frame) {
        (frame.tick, frame.tally, frame.walls) =
            (self.tick, self.playback.recording_stats.tally(self.tick), Arc::clone(&self.walls.0));
    }

    /// The frame, or of a large take a rougher one. Returns the state's hash.
    pub fn write_preview(&self, frame: &mut Frame) -> StateHash {
        if self.playback.is_large() {
            self.write_header(frame);
            frame.agents =
                self.present.iter().map(|&index| self.playback.glimpse(index, self.tick)).collect();
        } else {
            self.write_frame(frame);
        }
        if self.playback.maze.sheets().are_several() {
            return self.hash();
        }
        self.hash_of(frame.agents.iter().map(|agent| (agent.id, agent.position)))
    }

    fn hash_of(&self, agents: impl Iterator<Item = (AgentId, Vec2)>) -> StateHash {
        let (mut hasher, tally) =
            (StableHasher::new(), self.playback.recording_stats.tally(self.tick));
        [self.tick, tally.spawned, tally.exited].into_iter().for_each(|value| hasher.add(value));
        for (id, Vec2 { x, y }) in agents {
            [id.0, x.to_bits(), y.to_bits()].into_iter().for_each(|value| hasher.add(value));
        }
        hasher.finish()
    }

    pub fn write_frame(&self, frame: &mut Frame) {
        self.write_header(frame);
        let alone = self.batch.at(self.tick).is_none().then(|| self.batch_of(1));
        if let Some(crowd) = alone.as_ref().unwrap_or(&self.batch).at(self.tick.min(Tick::MAX - 1))
        {
            frame.agents.clone_from(&crowd.agents);
            frame.heights.clone_from(&crowd.heights);
        }
    }
}

impl Simulation for Player {
    type Snapshot = Tick;

    fn tick(&self) -> Tick {
        self.tick
    }

    fn step(&mut self) {
        self.analyse_ahead();
        (self.tick, self.steps) = (self.tick.saturating_add(1), self.steps.saturating_add(1));
        self.catch_up();
        if self.batch.at(self.tick).is_none() {
            self.batch = self.batch_of(self.batch_ticks()).into();
        }
    }

    fn snapshot(&self) -> Tick {
        self.tick
    }

    fn restore(&mut self, &tick: &Tick) {
        (self.tick, self.arrived, self.steps, self.batch) = (tick, 0, 0, Arc::default());
        self.present.clear();
        self.catch_up();
    }

    fn snapshot_bytes(tick: &Tick) -> usize {
        size_of_val(tick)
    }

    fn static_bytes(&self) -> usize {
        self.playback.recording_stats.bytes()
    }

    fn hash(&self) -> StateHash {
        let playback = &*self.playback;
        let place = |&index: &u32| {
            (
                playback.recording_stats.track_stats[index as usize].id,
                playback.way(index).position(self.tick),
            )
        };
        self.hash_of(self.present.iter().map(place))
    }
}
