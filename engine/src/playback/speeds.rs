//! How fast agents can go, as far as a recording has shown that by each tick.

use super::placed_track::PlacedTrack;
use crate::geometry::Position;
use crate::recording::quantile;

/// A speed is measured over a second, this many times a second.
const READINGS_A_SECOND: u32 = 4;
/// An agent whose speed varies may never have been seen unhindered, so it is taken to be at least this share as fast as most.
const SLOWEST_SHARE: f64 = 0.6;
/// An agent is steady if it has walked this many cells, at this share of its top speed on average.
const STEADY_CELLS: f64 = 5.0;
const STEADY_SHARE: f64 = 0.8;
/// A top speed is logged again once it has changed by this share.
const LOGGED_CHANGE: f64 = 0.02;

#[derive(Clone, Copy, Default)]
pub(crate) struct AgentSpeed {
    /// In cells a tick.
    pub top: f64,
    /// Whether it goes at about that speed all the time, as one that is slow by nature does.
    is_steady: bool,
}

impl AgentSpeed {
    /// Its speed when nothing is in its way, in a crowd with this usual speed.
    pub fn normal(self, usual: f64) -> f32 {
        let least = if self.is_steady { 0.0 } else { usual * SLOWEST_SHARE };
        self.top.max(least).max(1e-9) as f32
    }
}

/// The median of some top speeds, without those of agents that have never moved.
pub(super) fn usual(speeds: impl Iterator<Item = AgentSpeed>) -> f64 {
    quantile(speeds.map(|speed| speed.top).filter(|&top| top > 0.0).collect(), 0.5).unwrap_or(1.0)
}

/// Enough of some agents to tell their usual speed, evenly spread.
pub(super) fn sample_of<T>(agents: &[T]) -> impl Iterator<Item = &T> {
    agents.iter().step_by(agents.len().div_ceil(256).max(1))
}

/// One agent's speed.
#[derive(Clone)]
pub(crate) struct SpeedLog {
    /// By all of its track that has been appended.
    pub latest: AgentSpeed,
    /// Each with the tick from which it is known.
    changes: Vec<(f64, AgentSpeed)>,
    until: f64,
    start: Position,
    readings: u32,
    /// The best speed over two seconds in a row, which no jump passes for.
    best: f64,
    walked: f64,
}

impl SpeedLog {
    pub(super) fn new(way: &PlacedTrack) -> Self {
        Self {
            latest: AgentSpeed::default(),
            changes: Vec::new(),
            until: way.span[0],
            start: way.sample(0).at,
            readings: 0,
            best: 0.0,
            walked: 0.0,
        }
    }

    /// Reads a track on to a tick. A second has this many ticks.
    pub(super) fn append(&mut self, way: &PlacedTrack, until: f64, second: f64) {
        let (first, interval) = (way.span[0], second / f64::from(READINGS_A_SECOND));
        let ticks = (self.readings + 1..).map(|reading| first + f64::from(reading) * interval);
        for tick in ticks.take_while(|&tick| tick <= until) {
            self.readings += 1;
            if self.readings < READINGS_A_SECOND {
                continue;
            }
            let (before, now) = (way.at(tick - second), way.at(tick));
            let lately = before.distance(now) / second;
            self.walked += lately * interval;
            if self.readings < 2 * READINGS_A_SECOND {
                continue;
            } else if lately > self.best {
                let earlier = way.at(tick - 2.0 * second).distance(before) / second;
                self.best = self.best.max(lately.min(earlier));
            }
            self.log(tick, self.speed_at(now, tick - first, second));
        }
        let (age, now) = (until - first, way.at(until));
        (self.latest, self.until) = (self.speed_at(now, age, second), until);
        if self.changes.is_empty() && age > 0.0 {
            let middle = way.at(first + age / 2.0);
            let slower_half = self.start.distance(middle).min(middle.distance(now));
            self.latest.top = self.latest.top.max(2.0 * slower_half / age);
        }
    }

    fn speed_at(&self, now: Position, age: f64, second: f64) -> AgentSpeed {
        // One that takes a step every few seconds has no two good seconds in a row.
        let overall = if age > 0.0 { self.start.distance(now) / age } else { 0.0 };
        let top = self.best.max(overall);
        let is_steady = self.walked >= STEADY_CELLS.max(STEADY_SHARE * top * (age - second));
        AgentSpeed { top, is_steady }
    }

    fn log(&mut self, tick: f64, speed: AgentSpeed) {
        let is_news = |(_, known): &(f64, AgentSpeed)| {
            known.is_steady != speed.is_steady
                || (speed.top - known.top).abs() > LOGGED_CHANGE * known.top
        };
        if self.changes.last().is_none_or(is_news) {
            self.changes.push((tick, speed));
        }
    }

    /// What is known of it by a tick.
    #[inline]
    pub(super) fn by(&self, tick: f64) -> AgentSpeed {
        if tick >= self.until { self.latest } else { self.logged_by(tick) }
    }

    /// The same, if its track may go on after that tick.
    pub(super) fn logged_by(&self, tick: f64) -> AgentSpeed {
        let known = &self.changes[..self.changes.partition_point(|change| change.0 <= tick)];
        known.last().map_or_else(AgentSpeed::default, |change| change.1)
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.changes)
    }
}
