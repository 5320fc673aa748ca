//! Keeping units apart: gently when they come close, firmly when they overlap.

use wide::f32x4;

use super::{Body, FixedSum, PairBlock, SortedDiscs, Tuning, positive_parts};
use crate::geometry::{LANES, Vec2x4, lanes};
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

/// Opens a gap of `space` in each pair, by a share of what it lacks.
fn separate(discs: &mut SortedDiscs, space: f32, share: f32, tuning: &Tuning) {
    let Tuning { steering, max_substep, .. } = *tuning;
    let wanted = |block: &PairBlock| (block.radii + space) * block.firmness;
    discs.push(
        |block, positions| {
            let (offset, wanted) = (block.offset_at(positions), wanted(block));
            // The root of a rounded square is the number itself, so this misses no overlap.
            (offset, offset.length_squared().simd_lt(wanted * wanted).any())
        },
        |block, offset, _, bodies| {
            let distance = offset.length_squared().sqrt();
            let overlap = positive_parts(wanted(block) - distance);
            match steering {
                Steering::Shortest => {
                    let each = apart(block, offset, distance, overlap * block.share, bodies);
                    lanes(|lane| [each[lane]; 2])
                }
                Steering::Spread => {
                    let whole = apart(block, offset, distance, overlap, bodies);
                    lanes(|lane| whole[lane].split(block.share.as_array()[lane]))
                }
            }
        },
        |total, _| (total * f32x4::splat(share)).clamp_length_max(max_substep),
    );
}

/// A move of some length by each first unit, straight away from the second.
#[inline(always)]
fn apart(
    block: &PairBlock,
    offset: Vec2x4,
    distance: f32x4,
    length: f32x4,
    bodies: &[Body],
) -> [FixedSum; LANES] {
    let has_direction = distance.simd_gt(0.0);
    let mut moves = offset * (-length / distance);
    if !has_direction.all() {
        let away = away_from_one_point(block, bodies) * length;
        moves.x = has_direction.select(moves.x, away.x);
        moves.y = has_direction.select(moves.y, away.y);
    }
    FixedSum::of_four(moves)
}

#[cold]
fn away_from_one_point(block: &PairBlock, bodies: &[Body]) -> Vec2x4 {
    Vec2x4::new(lanes(|lane| {
        let [first, second] = block.ends(lane);
        bodies[first].direction_away_from(&bodies[second])
    }))
}
