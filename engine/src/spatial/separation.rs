//! Keeping units apart: gently when they come close, firmly when they overlap.

use glam::Vec2;

use super::{FixedSum, Throng, Tuning};

/// All of a unit's overlaps are undone at once, so undoing each in full would overshoot.
const HARD_SHARE: f32 = 0.8;

#[inline]
pub(crate) fn soft_separation(
    throng: &Throng,
    own: usize,
    neighbours: &[u32],
    tuning: &Tuning,
) -> Vec2 {
    (way_out(throng, own, neighbours, tuning.personal_space) * tuning.soft_share)
        .clamp_length_max(tuning.max_substep)
}

#[inline]
pub(crate) fn hard_separation(
    throng: &Throng,
    own: usize,
    neighbours: &[u32],
    tuning: &Tuning,
) -> Vec2 {
    (way_out(throng, own, neighbours, 0.0) * HARD_SHARE).clamp_length_max(tuning.max_substep)
}

/// The sum of this unit's part in opening a gap of `space` to each neighbour.
#[inline]
fn way_out(throng: &Throng, own: usize, neighbours: &[u32], space: f32) -> Vec2 {
    let body = &throng.bodies[own];
    let mut sum = FixedSum::default();
    for (other, offset) in throng.around(own, neighbours) {
        let usual = body.radius + other.radius + space;
        if offset.length_squared() >= usual * usual {
            continue;
        }
        let distance = offset.length();
        let part = (usual * body.firmness(other) - distance).max(0.0)
            * if other.is_frozen { 1.0 } else { 0.5 };
        sum.add(if distance > 0.0 {
            offset * (-part / distance)
        } else {
            body.parting_from(other) * part
        });
    }
    sum.total()
}
