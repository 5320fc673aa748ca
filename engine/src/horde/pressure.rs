//! How crowded each unit is, and the push from more crowded places to less.

use glam::Vec2;

use crate::spatial::{Body, CROWDING_RANGE, FixedSum, Throng, Tuning};

/// What six touching neighbours add up to, which is as many as fit.
const PACKED: f32 = 6.0 * (1.0 - 1.0 / (CROWDING_RANGE * CROWDING_RANGE));

/// 1 for a neighbour at the same point, falling to 0 at the crowding range.
#[inline]
fn closeness(body: &Body, other: &Body, offset: Vec2) -> f32 {
    let range = body.touching(other) * CROWDING_RANGE;
    // Two points give NaN here, which `max` discards.
    (1.0 - offset.length_squared() / (range * range)).max(0.0)
}

/// 0 for a unit on its own, 1 for one that is hemmed in on all sides, and more under compression.
#[inline]
pub(super) fn pressure(throng: &Throng, own: usize, neighbours: &[u32]) -> f32 {
    let mut sum = FixedSum::default();
    for (other, offset) in throng.around(own, neighbours) {
        sum.add(Vec2::new(closeness(&throng.bodies[own], other, offset), 0.0));
    }
    sum.total().x / PACKED
}

/// Sends a unit that is under too much pressure to the side on which it has most room.
#[inline]
pub(super) fn pressure_push(
    throng: &Throng,

    own: usize,
    neighbours: &[u32],
    tuning: &Tuning,
) -> Vec2 {
    let excess = throng.intents[own].pressure - tuning.pressure_threshold;
    if excess <= 0.0 {
        return Vec2::ZERO;
    }
    let mut sum = FixedSum::default();
    for (other, offset) in throng.around(own, neighbours) {
        sum.add(-offset * closeness(&throng.bodies[own], other, offset));
    }
    (sum.total() * (excess * tuning.pressure_push)).clamp_length_max(tuning.max_substep)
}
