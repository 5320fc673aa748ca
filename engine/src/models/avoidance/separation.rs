//! Keeping units apart: gently when they come close, firmly when they overlap.

use glam::Vec2;

use super::{Body, DiscPair, FixedSum, SortedDiscs, Tuning, positive_part};
use crate::maze::Steering;

/// All of a unit's overlaps are undone at once, so undoing each in full would overshoot.
const HARD_SHARE: f32 = 0.8;

pub(crate) fn soft_separation(discs: &mut SortedDiscs, tuning: &Tuning) {
    separate(discs, tuning.personal_space, tuning.soft_share, tuning);
}

pub(crate) fn hard_separation(discs: &mut SortedDiscs, tuning: &Tuning) {
    let share = match tuning.steering {
        Steering::Shortest => HARD_SHARE,
        // The uneven parts of each pair damp that.
        Steering::Spread => 1.0,
    };
    separate(discs, 0.0, share, tuning);
}

fn separate(discs: &mut SortedDiscs, space: f32, share: f32, tuning: &Tuning) {
    let shift = |total: Vec2, _: &_| (total * share).clamp_length_max(tuning.max_substep);
    match tuning.steering {
        Steering::Shortest => discs.push(
            |link, offset, bodies| {
                separating_shift(link, offset, bodies, space).map(|each| [FixedSum::of(each); 2])
            },
            shift,
        ),
        Steering::Spread => discs.push(
            |link, offset, bodies| {
                // In a dense crowd, a test of whether they overlap costs more than it saves.
                let distance = offset.length();
                let overlap = positive_part(link.radii + space - distance);
                let whole = FixedSum::of(apart(link, offset, distance, overlap, bodies));
                Some([whole.times(link.share), whole.times(1.0 - link.share)])
            },
            shift,
        ),
    }
}

/// The first unit's part in opening a gap of `space` to the second.
#[inline]
fn separating_shift(link: &DiscPair, offset: Vec2, bodies: &[Body], space: f32) -> Option<Vec2> {
    let usual = link.radii + space;
    if offset.length_squared() >= usual * usual {
        return None;
    }
    let distance = offset.length();
    let part = positive_part(usual * link.firmness - distance) * link.share;
    Some(apart(link, offset, distance, part, bodies))
}

/// A move of some length by the first unit, straight away from the second.
#[inline(always)]
fn apart(link: &DiscPair, offset: Vec2, distance: f32, length: f32, bodies: &[Body]) -> Vec2 {
    if distance > 0.0 {
        offset * (-length / distance)
    } else {
        let [first, second] = link.ends();
        bodies[first].direction_away_from(&bodies[second]) * length
    }
}
