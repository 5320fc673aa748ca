use std::sync::Arc;

use parking_lot::Mutex;

use super::{arrivals, blockers, frames::Playback};
use crate::{
    grid::{Grid, StableHasher, StateHash},
    maze::{Maze, Tick, Tile},
    recording::Recorded,
    sim::{Frame, Simulation, Status},
};

/// Plays a recording. Its whole state is the tick; after the last, those who were left stand still.
#[derive(Clone)]
pub(crate) struct Player {
    playback: Arc<Playback>,
    /// The furthest that any clone of it has followed a recording that grows.
    latest: Arc<Mutex<Arc<Playback>>>,
    tick: Tick,
    /// The indices of the tracks that are under way, in order.
    present: Vec<u32>,
    /// How many of the playback's arrivals have come.
    arrived: usize,
    /// The walls in force, and since when.
    walls: (Arc<Grid<Tile>>, Tick),
}

impl Player {
    pub fn new(maze: &Arc<Maze>, recorded: &Recorded) -> Self {
        let playback = Arc::new(Playback::new(maze, recorded));
        let mut player = Self {
            latest: Arc::new(Arc::clone(&playback).into()),
            playback,
            tick: 0,
            present: Vec::new(),
            arrived: 0,
            walls: (maze.walls_at(0), 0),
        };
        player.catch_up();
        player
    }

    /// Goes on with a maze whose recording has grown, or with a later one that a clone has been given.
    pub fn follow(&mut self, maze: &Arc<Maze>) -> Arc<Maze> {
        let mut latest = self.latest.lock();
        if let Some(recorded) = maze.recording()
            && maze.last_recorded_tick() > Some(latest.end)
        {
            *latest = latest.grown(maze, recorded).into();
        }
        let before = std::mem::replace(&mut self.playback, Arc::clone(&latest));
        drop(latest);
        if before.study.conducts.len() != self.playback.study.conducts.len() {
            let tick = self.tick;
            self.restore(&tick);
        }
        Arc::clone(&self.playback.maze)
    }

    /// Where each agent of this tick moves from an earlier tick to the next.
    pub fn moves(&self, tick: Tick) -> impl Iterator<Item = [[f32; 2]; 2]> {
        self.present.iter().map(move |&index| {
            let way = self.playback.way(index);
            [tick, tick + 1].map(|tick| way.position(tick).into())
        })
    }

    fn catch_up(&mut self) {
        let (Playback { maze, study, .. }, tick) = (&*self.playback, self.tick);
        let due = study.arrivals[self.arrived..].partition_point(|arrival| arrival.0 <= tick);
        self.present.extend(study.arrivals[self.arrived..][..due].iter().map(|arrival| arrival.1));
        self.arrived += due;
        self.present.retain(|&index| !self.playback.has_left(index, tick));
        self.present.sort();
        if maze.walls_since(tick) != self.walls.1 {
            self.walls = (maze.walls_at(tick), maze.walls_since(tick));
        }
    }

    pub fn write_frame(&self, frame: &mut Frame) {
        (frame.tick, frame.tally, frame.walls) =
            (self.tick, self.playback.study.tally(self.tick), Arc::clone(&self.walls.0));
        let gaits: Vec<_>;
        (frame.agents, gaits) = self
            .present
            .iter()
            .map(|&index| self.playback.view(index, self.tick.min(self.playback.end)))
            .unzip();
        let blockers = blockers::infer(&frame.agents, &gaits, &frame.walls);
        arrivals::park(
            &mut frame.agents,
            &gaits,
            &blockers,
            (&frame.walls, self.playback.has_exits),
        );
        for (index, blocker) in blockers.into_iter().enumerate() {
            let blocker = blocker.map(|blocker| frame.agents[blocker].id);
            let agent = &mut frame.agents[index];
            agent.blocker = blocker.filter(|_| agent.status != Status::Parked);
            // A body that others jostle is only queuing.
            if agent.status == Status::Oscillating && blocker.is_some() {
                agent.status = Status::Stalled;
            }
        }
    }
}

impl Simulation for Player {
    type Snapshot = Tick;

    fn tick(&self) -> Tick {
        self.tick
    }

    fn step(&mut self) {
        self.tick = self.tick.saturating_add(1);
        self.catch_up();
    }

    fn snapshot(&self) -> Tick {
        self.tick
    }

    fn restore(&mut self, &tick: &Tick) {
        (self.tick, self.arrived) = (tick, 0);
        self.present.clear();
        self.catch_up();
    }

    fn snapshot_bytes(tick: &Tick) -> usize {
        size_of_val(tick)
    }

    fn static_bytes(&self) -> usize {
        self.playback.study.bytes()
    }

    fn hash(&self) -> StateHash {
        let (mut hasher, tally) = (StableHasher::new(), self.playback.study.tally(self.tick));
        [self.tick, tally.spawned, tally.exited].into_iter().for_each(|value| hasher.add(value));
        for &index in &self.present {
            let at = self.playback.way(index).position(self.tick);
            [self.playback.study.conducts[index as usize].id.0, at.x.to_bits(), at.y.to_bits()]
                .into_iter()
                .for_each(|value| hasher.add(value));
        }
        hasher.finish()
    }
}
