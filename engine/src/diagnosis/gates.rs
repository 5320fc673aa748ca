//! Counts who passes a bottleneck, whether or not they had to wait for it.

use std::num::NonZeroU32;

use super::block_grid::BlockGrid;
use super::episode::{Count, JamEpisode};
use crate::geometry::{Cell, Rect};
use crate::maze::{Maze, Tick};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct GateId(NonZeroU32);

#[derive(Clone)]
pub(super) struct Gates {
    cells: BlockGrid<Option<GateId>>,
    /// The cells of each gate, and how many have entered it.
    all: Vec<(Rect, u32)>,
}

impl Gates {
    pub fn new(maze: &Maze) -> Self {
        Self { cells: BlockGrid::over(maze), all: Vec::new() }
    }

    /// `None` if another gate has some of the cells, which would then count for only one of the two.
    pub fn lay(&mut self, line: Rect) -> Option<GateId> {
        if let Some(other) = line.cells().find_map(|cell| self.cells.get(cell)) {
            return (self.gate(other).0 == line).then_some(other);
        }
        self.all.push((line, 0));
        let id = NonZeroU32::new(self.all.len() as u32).map(GateId);
        line.cells().for_each(|cell| self.cells.set(cell, id));
        id
    }

    /// Counts an agent that moves between two cells, unless the gate is the `last` that counted it.
    #[inline]
    pub fn count(&mut self, mut from: Cell, to: Cell, last: &mut Option<GateId>) {
        /// Further than this in a tick is a jump, which passes nothing.
        const LONGEST_MOVE: u32 = 16;
        while from != to && from.steps_to(to) <= LONGEST_MOVE {
            from = Cell::new(from.x + (to.x - from.x).signum(), from.y + (to.y - from.y).signum());
            if let Some(id) = self.cells.get(from).filter(|&id| *last != Some(id)) {
                self.all[id.0.get() as usize - 1].1 += 1;
                *last = Some(id);
            }
        }
    }

    fn gate(&self, id: GateId) -> (Rect, u32) {
        self.all[id.0.get() as usize - 1]
    }

    pub fn bytes(&self) -> usize {
        self.cells.bytes() + size_of_val(&*self.all)
    }
}

/// A gate, with its count and the tick when it was last read.
#[derive(Clone, Copy)]
struct GateCounter {
    gate: GateId,
    last: Option<(u32, Tick)>,
}

impl GateCounter {
    fn read(&mut self, gates: &Gates, tick: Tick) -> Count {
        let count = gates.gate(self.gate).1;
        let (before, then) = self.last.replace((count, tick)).unwrap_or((count, tick));
        Count { agents: count - before, ticks: tick - then }
    }
}

/// The gates of one queue: across its bottleneck, and across the nearest way round that.
#[derive(Clone, Copy, Default)]
pub(super) struct Meter {
    through: Option<GateCounter>,
    round: Option<GateCounter>,
    pub way_round: Option<Cell>,
    pub has_sought_way_round: bool,
}

impl Meter {
    pub fn line(&self, gates: &Gates) -> Option<Rect> {
        Some(gates.gate(self.through?.gate).0)
    }

    pub fn count_through(&mut self, gate: Option<GateId>) {
        self.through = gate.map(|gate| GateCounter { gate, last: None });
    }

    pub fn count_round(&mut self, gate: Option<GateId>, at: Cell) {
        (self.round, self.way_round) =
            (gate.map(|gate| GateCounter { gate, last: None }), Some(at));
    }

    /// Adds those who have passed since the last reading to an episode in which agents wait.
    pub fn read(&mut self, gates: &Gates, tick: Tick, episode: Option<&mut JamEpisode>) {
        let [through, round] = [&mut self.through, &mut self.round].map(|reader| {
            reader.as_mut().map(|reader| reader.read(gates, tick)).unwrap_or_default()
        });
        if let Some(episode) = episode {
            episode.passed.add(through);
            episode.passed_round.add(round);
        }
    }

    pub fn pause(&mut self) {
        self.through.iter_mut().chain(&mut self.round).for_each(|reader| reader.last = None);
    }
}
