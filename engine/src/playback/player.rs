use std::sync::Arc;

use super::{
    arrivals, blockers,
    frames::Playback,
    placed_track::{Ending, PlacedTrack},
};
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
            playback,
            tick: 0,
            present: Vec::new(),
            arrived: 0,
            walls: (maze.walls_at(0), 0),
        };
        player.catch_up();
        player
    }

    fn catch_up(&mut self) {
        let Playback { maze, tracks, arrivals, .. } = &*self.playback;
        let tick = self.tick;
        let due =
            arrivals[self.arrived..].partition_point(|&index| tracks[index as usize].first <= tick);
        self.present.extend(&arrivals[self.arrived..][..due]);
        self.arrived += due;
        self.present.retain(|&index| {
            let placed = &tracks[index as usize];
            tick <= placed.last || matches!(placed.ending, Ending::Stays | Ending::Frozen)
        });
        self.present.sort();
        if maze.walls_since(tick) != self.walls.1 {
            self.walls = (maze.walls_at(tick), maze.walls_since(tick));
        }
    }

    fn tracks(&self) -> impl Iterator<Item = &PlacedTrack> {
        self.present.iter().map(|&index| &self.playback.tracks[index as usize])
    }

    pub fn write_frame(&self, frame: &mut Frame) {
        (frame.tick, frame.tally, frame.walls) =
            (self.tick, self.playback.tally(self.tick), Arc::clone(&self.walls.0));
        let gaits: Vec<_>;
        (frame.agents, gaits) = self
            .tracks()
            .map(|placed| self.playback.view(placed, self.tick.min(self.playback.end)))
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
        self.playback.bytes()
    }

    fn hash(&self) -> StateHash {
        let (mut hasher, tally) = (StableHasher::new(), self.playback.tally(self.tick));
        [self.tick, tally.spawned, tally.exited].into_iter().for_each(|value| hasher.add(value));
        for placed in self.tracks() {
            let at = placed.position(self.tick);
            [placed.id.0, at.x.to_bits(), at.y.to_bits()]
                .into_iter()
                .for_each(|value| hasher.add(value));
        }
        hasher.finish()
    }
}
