//! Several takes of one level, laid together on the cells of one of them.

use std::cmp::Reverse;
use std::sync::Arc;

use glam::Vec2;

use super::changes::FindingKey;
use super::{Heat, Jam};
use crate::geometry::{Cell, Grid};
use crate::maze::Maze;

/// One finding, over all the takes that have it.
#[derive(Clone, Debug)]
pub struct Recurrence {
    /// Its worst occurrence, and the take of that.
    pub jam: Jam,
    pub take: Arc<Maze>,
    /// Where it is on the cells that the takes are laid on.
    pub at: Option<Vec2>,
    pub takes: usize,
    pub seconds_lost: f64,
    identity: FindingKey,
    /// The number of the last take that had it, and the cost of its worst occurrence.
    latest: usize,
    worst_seconds: f64,
}

#[derive(Clone, Debug)]
pub struct Together {
    level: Arc<Maze>,
    pub takes: usize,
    /// Those that occur in the most takes come first, and then those that cost the most.
    pub findings: Vec<Recurrence>,
    /// The milliseconds that agents have waited on each cell, in all takes.
    pub waiting: Grid<u32>,
    pub longest_wait: u32,
}

impl Together {
    pub fn on(level: Arc<Maze>) -> Self {
        Self {
            waiting: Grid::filled(level.size(), 0),
            level,
            takes: 0,
            findings: Vec::new(),
            longest_wait: 0,
        }
    }

    pub fn add(&mut self, take: &Arc<Maze>, jams: &[Jam], heat: &Heat) {
        let (level, tick_ms) = (Arc::clone(&self.level), take.settings().exact_tick_ms());
        let moved = |at| {
            level
                .floor_cell_at(take.game_place(at))
                .ok()
                .filter(|&cell| level.size().contains(cell))
        };
        self.takes += 1;
        for cell in take.size().cells().filter(|&cell| heat.get(cell) > 0) {
            if let Some(own) = moved(take.position_at(cell.centre().as_dvec2())) {
                let total = self
                    .waiting
                    .get(own)
                    .unwrap_or(0)
                    .saturating_add((f64::from(heat.get(cell)) * tick_ms) as u32);
                self.waiting.set(own, total);
                self.longest_wait = self.longest_wait.max(total);
            }
        }
        for jam in jams {
            let (identity, seconds) =
                (FindingKey::of(jam, take), jam.ticks_lost as f64 * tick_ms / 1000.0);
            let at = moved(jam.position_in(take)).map(|cell: Cell| cell.centre());
            let own = Recurrence {
                jam: jam.clone(),
                take: Arc::clone(take),
                at,
                takes: 1,
                seconds_lost: seconds,
                identity,
                latest: self.takes,
                worst_seconds: seconds,
            };
            match self.findings.iter_mut().find(|known| known.identity.matches(identity)) {
                Some(known) => known.absorb(own),
                None => self.findings.push(own),
            }
        }
        self.findings.sort_by_key(|finding| {
            Reverse((finding.takes, (finding.seconds_lost * 1000.0) as u64))
        });
    }
}

impl Recurrence {
    fn absorb(&mut self, other: Self) {
        let takes = self.takes + usize::from(other.latest != self.latest);
        let (seconds_lost, latest) = (self.seconds_lost + other.seconds_lost, other.latest);
        if other.worst_seconds > self.worst_seconds {
            *self = other;
        }
        (self.takes, self.seconds_lost, self.latest) = (takes, seconds_lost, latest);
    }
}
