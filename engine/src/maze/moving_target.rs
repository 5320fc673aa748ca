use glam::DVec2;

use super::{GroupId, MazeError, NumberSpec};
use crate::geometry::Cell;

/// A point that a group follows and gathers round, as zombies do a player. It walks its path once, in
/// straight lines, and stays at the end.
#[derive(Clone, Debug, PartialEq)]
pub struct MovingTarget {
    /// Who follows it, instead of heading for their exits.
    pub group: GroupId,
    /// The cells that it walks through, from the first. There is at least one.
    pub path: Vec<Cell>,
    /// In cells a second.
    pub speed: f64,
    /// When it sets out: 0, unless a timed edit has put it there.
    pub(super) start_ms: u64,
}

impl MovingTarget {
    /// The range and default of its speed.
    pub const SPEED: NumberSpec = NumberSpec::new(("speed", "Speed", "cells/s"), [0.0, 100.0], 2.0)
        .with_help("How fast the target walks its path.");

    /// One that walks at the default speed.
    pub const fn new(group: GroupId, path: Vec<Cell>) -> Self {
        Self { group, path, speed: Self::SPEED.default, start_ms: 0 }
    }

    fn points(&self) -> impl Iterator<Item = DVec2> + Clone {
        self.path.iter().map(|cell| DVec2::new(cell.x.into(), cell.y.into()) + 0.5)
    }

    /// Where it is at a time of the run.
    pub fn position(&self, ms: u64) -> [f64; 2] {
        let mut left = ms.saturating_sub(self.start_ms) as f64 / 1000.0 * self.speed;
        let mut here = self.points().next().unwrap_or_default();
        for next in self.points().skip(1) {
            let length = here.distance(next);
            if left < length {
                return here.lerp(next, left / length).into();
            }
            (here, left) = (next, left - length);
        }
        here.into()
    }

    /// Each cell that it comes to, with the time, from its start on.
    pub(super) fn visits(&self) -> Vec<(u64, Cell)> {
        let mut visits = Vec::from_iter(self.path.first().map(|&first| (self.start_ms, first)));
        let mut walked = 0.0;
        for (from, to) in self.points().zip(self.points().skip(1)).filter(|_| self.speed > 0.0) {
            let (steps, length) = ((to - from).abs().max_element() as u32, from.distance(to));
            for step in 1..=steps {
                // It is in a cell from half way there.
                let [edge, middle] =
                    [0.5, 0.0].map(|back| (f64::from(step) - back) / f64::from(steps));
                let ms = (walked + edge * length) / self.speed * 1000.0;
                let cell = Cell::containing(from.lerp(to, middle).as_vec2());
                visits.push((self.start_ms.saturating_add(ms as u64), cell));
            }
            walked += length;
        }
        visits
    }

    pub(super) fn check(&self) -> Result<(), MazeError> {
        const LONGEST_PATH: u64 = 1_000_000;
        Self::SPEED.check(self.speed)?;
        match self.path.windows(2).map(|leg| u64::from(leg[0].steps_to(leg[1]))).sum::<u64>() {
            _ if self.path.is_empty() => {
                Err(MazeError::bad_value("path", "one cell or more", "[]"))
            }
            0..=LONGEST_PATH => Ok(()),
            length => Err(MazeError::bad_value("path", "at most a million cells long", length)),
        }
    }
}
