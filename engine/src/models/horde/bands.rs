//! Shares a crowd among threads: each takes a band of the map through a whole substep.
//!
//! A stage reaches only from a unit to its neighbours. So a band that also moves a fringe of units,
//! one range wide for each stage, gets its own units exactly right and waits for no other.

use std::ops::Range;

use glam::Vec2;

use super::state::Unit;
use crate::models::avoidance::Tuning;

/// With fewer units than this, waking another thread costs more than it saves.
const FEWEST_IN_A_BAND: usize = 1024;
const SAMPLES: usize = 256;
/// The stages that read neighbours' results, apart from the hard passes: looking around, the
/// pressure push and soft separation.
const OTHER_STAGES: u32 = 3;
/// Widens a fringe by this many cells, which is far above rounding error.
const SPARE: f32 = 0.05;

pub(super) fn band_count(units: usize) -> usize {
    match units / FEWEST_IN_A_BAND {
        0 | 1 => 1,
        most => most.min(rayon::current_num_threads()),
    }
}

#[derive(Clone)]
pub(super) struct HordeBand {
    /// The axis along which bands follow each other.
    axis: Vec2,
    own: Range<f32>,
    fringe: f32,
}

impl HordeBand {
    pub const WHOLE: Self = Self { axis: Vec2::Y, own: f32::MIN..f32::MAX, fringe: 0.0 };

    /// Bands that hold about as many units each. Where they part changes no result.
    pub fn divide(units: &[Unit], count: usize, tuning: &Tuning) -> impl Iterator<Item = Self> {
        let sorted_along = |axis: Vec2| {
            let mut places: [f32; SAMPLES] = std::array::from_fn(|sample| {
                units[sample * units.len() / SAMPLES].position.dot(axis)
            });
            places.sort_unstable_by(f32::total_cmp);
            (axis, places)
        };
        let spread = |places: &[f32; SAMPLES]| places[SAMPLES * 3 / 4] - places[SAMPLES / 4];
        // Ids start out in rows, so rows read memory in order. Only a flat crowd gets columns.
        let (rows, columns) = (sorted_along(Vec2::Y), sorted_along(Vec2::X));
        let (axis, places) =
            if spread(&columns.1) > 2.0 * spread(&rows.1) { columns } else { rows };

        let fringe = (OTHER_STAGES + tuning.hard_passes) as f32 * tuning.range() + SPARE;
        let border = move |number| match number {
            0 => f32::MIN,
            _ if number == count => f32::MAX,
            _ => places[number * SAMPLES / count],
        };
        (0..count).map(move |number| Self { axis, own: border(number)..border(number + 1), fringe })
    }

    #[inline]
    fn is_whole(&self) -> bool {
        self.fringe == 0.0
    }

    #[inline]
    pub fn owns(&self, position: Vec2) -> bool {
        self.is_whole() || self.own.contains(&position.dot(self.axis))
    }

    /// Whether a unit there is its own or in its fringe.
    #[inline]
    pub fn needs(&self, position: Vec2) -> bool {
        self.is_whole()
            || (self.own.start - self.fringe..=self.own.end + self.fringe)
                .contains(&position.dot(self.axis))
    }
}
