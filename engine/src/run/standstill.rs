use glam::Vec2;

use super::{Outcome, Survey};
use crate::maze::Tick;
use crate::sim::Simulation;

/// A crowd that only waits may still be creeping on, so it is watched for this long.
const WATCH_MS: u32 = 10_000;
/// Jostling, or stepping back and forth, takes an agent no further than this many cells.
const JOSTLE: f32 = 1.5;

/// Tells when a run can no longer change: nothing is still to come, and nobody gets anywhere.
#[derive(Default)]
pub(super) struct Standstill {
    /// Where everyone was, and when.
    watched: Option<(Tick, Vec<Vec2>)>,
}

impl Standstill {
    /// Must be asked on each tick in turn.
    pub fn is_reached(&mut self, survey: &Survey) -> bool {
        if !matches!(survey.outcome(), Some(Outcome::Stuck(_) | Outcome::AtRest(_))) {
            self.watched = None;
            return false;
        }
        let (tick, run) = (survey.tick(), survey.run());
        let positions = || run.frame().agents.iter().map(|agent| agent.position);
        let (since, before) = self.watched.get_or_insert_with(|| (tick, positions().collect()));
        if tick - *since < WATCH_MS.div_ceil(run.maze().settings().tick_ms()) {
            return false;
        }
        let has_stood = positions().zip(&*before).all(|(now, then)| now.distance(*then) <= JOSTLE);
        self.watched = None;
        has_stood
    }
}
