//! How crowded each unit is, and the push from more crowded places to less.

use glam::Vec2;

use crate::models::avoidance::{
    CROWDING_RANGE, DiscPair, FixedSum, SortedDiscs, Tuning, positive_part,
};

/// What six touching neighbours add up to, which is as many as fit.
const PACKED: f32 = 6.0 * (1.0 - 1.0 / (CROWDING_RANGE * CROWDING_RANGE));

/// 1 for a neighbour at the same point, falling to 0 at the crowding range.
#[inline]
fn closeness(link: &DiscPair, offset: Vec2) -> f32 {
    let range = link.touching() * CROWDING_RANGE;
    // Two points give NaN here, which counts as 0.
    positive_part(1.0 - offset.length_squared() / (range * range))
}

/// 0 for a unit on its own, 1 for one that is hemmed in on all sides, and more under compression.
pub(super) fn measure_pressure(discs: &mut SortedDiscs) {
    let (positions, sums) = (&discs.positions[..], &mut discs.sums[..discs.positions.len()]);
    for link in &discs.links {
        let [first, second] = link.ends();
        let term =
            FixedSum::of(Vec2::new(closeness(link, positions[second] - positions[first]), 0.0));
        sums[first] += term;
        sums[second] += term;
    }
    for (intent, sum) in discs.intents.iter_mut().zip(sums) {
        intent.pressure = sum.take().x / PACKED;
    }
}

/// Sends each unit that is under too much pressure to the side on which it has most room.
pub(super) fn pressure_push(discs: &mut SortedDiscs, tuning: &Tuning) {
    let Tuning { pressure_threshold, pressure_push, max_substep, .. } = *tuning;
    discs.push(
        |link, offset, _| Some([FixedSum::of(-offset * closeness(link, offset)); 2]),
        |total, intent| {
            let excess = positive_part(intent.pressure - pressure_threshold);
            (total * (excess * pressure_push)).clamp_length_max(max_substep)
        },
    );
}
