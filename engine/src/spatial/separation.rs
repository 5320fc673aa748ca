//! Keeping units apart: gently when they come close, firmly when they overlap.

use glam::Vec2;

use super::{Body, Link, SortedDiscs, Tuning, positive_part};

/// All of a unit's overlaps are undone at once, so undoing each in full would overshoot.
const HARD_SHARE: f32 = 0.8;

pub(crate) fn soft_separation(discs: &mut SortedDiscs, tuning: &Tuning) {
    separate(discs, tuning.personal_space, tuning.soft_share, tuning.max_substep);
}

pub(crate) fn hard_separation(discs: &mut SortedDiscs, tuning: &Tuning) {
    separate(discs, 0.0, HARD_SHARE, tuning.max_substep);
}

fn separate(discs: &mut SortedDiscs, space: f32, share: f32, most: f32) {
    discs.push(
        |link, offset, bodies| separating_shift(link, offset, bodies, space),
        |total, _| (total * share).clamp_length_max(most),
    );
}

/// The first unit's part in opening a gap of `space` to the second.
#[inline]
fn separating_shift(link: &Link, offset: Vec2, bodies: &[Body], space: f32) -> Option<Vec2> {
    let usual = link.radii + space;
    if offset.length_squared() >= usual * usual {
        return None;
    }
    let distance = offset.length();
    let part = positive_part(usual * link.firmness - distance) * link.share;
    Some(if distance > 0.0 {
        offset * (-part / distance)
    } else {
        let [first, second] = link.ends();
        bodies[first].direction_away_from(&bodies[second]) * part
    })
}
