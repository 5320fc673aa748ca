use super::GroupId;
use super::Maze;
use crate::geometry::{Cell, Random, Size};

/// A number of agents of one group, due one after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wave {
    /// The group that the agents belong to.
    pub group: GroupId,
    /// How many agents it spawns.
    pub count: u32,
    /// Simulated time from one agent to the next. With 0, all are due at once.
    pub interval_ms: u32,
    /// Simulated time at which the first agent is due.
    pub start_ms: u32,
    /// With a number, it sends only while fewer than that of its own are alive in the maze.
    pub keep_alive: Option<u32>,
}

impl Wave {
    /// `count` agents, one a second from the start.
    pub const fn new(group: GroupId, count: u32) -> Self {
        Self { group, count, interval_ms: 1000, start_ms: 0, keep_alive: None }
    }

    /// When the agent after the first `released` ones is due, if there is one.
    pub fn next_due_ms(&self, released: u32) -> Option<u64> {
        (released < self.count)
            .then(|| u64::from(self.start_ms) + u64::from(released) * u64::from(self.interval_ms))
    }

    /// How many agents have fallen due by a time.
    pub(crate) fn due_by(&self, now_ms: u64) -> u32 {
        let Some(elapsed) = now_ms.checked_sub(self.start_ms.into()) else { return 0 };
        let intervals = elapsed.checked_div(self.interval_ms.into()).unwrap_or(u64::MAX);
        intervals.saturating_add(1).min(self.count.into()) as u32
    }
}

impl Default for Wave {
    /// What `S` sends in a text maze.
    fn default() -> Self {
        Self::new(GroupId::FIRST, 20)
    }
}

/// A rectangle of cells on which agents appear. Those that find no free cell queue for one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spawner {
    /// The top-left cell.
    pub at: Cell,
    /// The extent, one cell by default.
    pub size: Size,
    /// What it sends, and when.
    pub waves: Vec<Wave>,
}

impl Spawner {
    /// A one-cell spawner.
    pub fn new(at: Cell, waves: Vec<Wave>) -> Self {
        Self { at, size: Size::ONE, waves }
    }

    /// Whether a cell is one of the spawner's.
    pub fn covers(&self, cell: Cell) -> bool {
        let offset = Cell::new(cell.x.wrapping_sub(self.at.x), cell.y.wrapping_sub(self.at.y));
        self.size.contains(offset)
    }

    /// How many agents it sends over the whole run.
    pub fn total(&self) -> u64 {
        self.waves.iter().map(|wave| u64::from(wave.count)).sum()
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.size.area()).map(|index| self.cell(index))
    }

    /// Its cells in the order that one agent tries them, from a start that the seed picks.
    pub(crate) fn cells_for(&self, seed: u64, agent: u32) -> impl Iterator<Item = Cell> {
        let area = self.size.area();
        let first = Random::new(seed, agent.into()).below(area);
        (first..area).chain(0..first).map(|index| self.cell(index))
    }

    /// Its cells, numbered in reading order.
    pub(crate) fn cell(&self, index: usize) -> Cell {
        let width = self.size.width() as usize;
        let (column, row) = ((index % width) as i32, (index / width) as i32);
        Cell::new(self.at.x.saturating_add(column), self.at.y.saturating_add(row))
    }
}

/// Which wave of a maze one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaveId {
    /// From 1, among all of the maze's waves in the order of their starts.
    pub number: usize,
    /// Its spawner's top-left cell.
    pub spawner: Cell,
    /// From 0, among that spawner's waves.
    pub index: usize,
}

impl Maze {
    /// Every wave, spawner by spawner.
    pub fn waves(&self) -> Vec<(WaveId, Wave)> {
        let all = self.spawners().flat_map(|spawner| {
            let id = |index| WaveId { number: 0, spawner: spawner.at, index };
            spawner.waves.iter().enumerate().map(move |(index, &wave)| (id(index), wave))
        });
        let mut waves = Vec::from_iter(all);
        let mut by_start = Vec::from_iter(&mut waves);
        by_start.sort_by_key(|(_, wave)| wave.start_ms);
        (1..).zip(by_start).for_each(|(number, (id, _))| id.number = number);
        waves
    }

    /// The time at which a further wave would follow all the others, after one more interval.
    pub fn end_of_waves_ms(&self) -> u32 {
        let end =
            |wave: &Wave| wave.start_ms.saturating_add(wave.interval_ms.saturating_mul(wave.count));
        self.spawners().flat_map(|spawner| &spawner.waves).map(end).max().unwrap_or(0)
    }
}
