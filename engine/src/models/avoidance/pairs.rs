//! Finds the pairs of points that are within range of each other.
//!
//! Whether a candidate is in range cannot be predicted. So candidates are tested four at a time,
//! a table packs those that pass together, and nothing branches on the outcome.

use std::ops::Range;

use bytemuck::cast;
use glam::Vec2;
use wide::{f32x4, u64x2};

use crate::geometry::{LANES, SpatialHash, Vec2x4};

/// The candidates that one round takes from the stretch beside a point and from that below it, which
/// are as many as most stretches have.
const BESIDE: usize = LANES;
const BELOW: usize = 2 * LANES;
/// A round writes within this many places, as far as the compiler can tell.
const ROOM: usize = 5 * LANES;

/// For each set of lanes as bits: those lanes in order, each as the second of a pair, and their number.
static PACKED: ([[[u32; 2]; LANES]; 16], [u8; 16]) = {
    let (mut pairs, mut counts) = ([[[0; 2]; LANES]; 16], [0; 16]);
    let mut entry = 0;
    while entry < 16 * LANES {
        let (set, lane) = (entry / LANES, entry % LANES);
        if set >> lane & 1 == 1 {
            pairs[set][counts[set] as usize][1] = lane as u32;
            counts[set] += 1;
        }
        entry += 1;
    }
    (pairs, counts)
};

#[derive(Clone)]
pub(super) struct PairFinder {
    /// The points, with room for a round to run past the last.
    points: Vec<Vec2>,
    /// The pairs found, and then room to write more.
    ends: Vec<[u32; 2]>,
}

impl PairFinder {
    pub fn new(points: usize, pairs: usize) -> Self {
        Self { points: Vec::with_capacity(points + BELOW), ends: Vec::with_capacity(pairs + ROOM) }
    }

    /// Lists each pair once. Points are numbered in the hash's order.
    #[inline(never)]
    pub fn find(&mut self, hash: &SpatialHash) -> &[[u32; 2]] {
        hash.points().clone_into(&mut self.points);
        self.points.extend([Vec2::ZERO; BELOW]);
        let (points, limit) = (&self.points[..], f32x4::splat(hash.range() * hash.range()));
        let (mut ends, mut count) = (&mut self.ends[..], 0);
        for (own, (&point, stretches)) in hash.points().iter().zip(hash.stretches()).enumerate() {
            let [mut beside, mut below, mut wrapped] = stretches;
            loop {
                if ends.len() < count + ROOM {
                    self.ends.resize(count + ROOM, [0; 2]);
                    ends = &mut self.ends;
                }
                let [near_beside, near_below] = [
                    near::<BESIDE>(point, points, &beside, limit),
                    near::<BELOW>(point, points, &below, limit),
                ];
                let (room, own) = (&mut ends[count..][..ROOM], own as u32);
                let mut found = pack(near_beside, [own, beside.start], room);
                found += pack(near_below, [own, below.start], &mut room[found..]);
                let later = below.start + LANES as u32;
                count += found + pack(near_below >> LANES, [own, later], &mut room[found..]);

                (beside.start, below.start) = (beside.start + BESIDE as u32, later + LANES as u32);
                if beside.is_empty() & below.is_empty() & wrapped.is_empty() {
                    break;
                }
                beside.start = beside.start.min(beside.end);
                if below.is_empty() {
                    below = std::mem::take(&mut wrapped);
                }
            }
        }
        &self.ends[..count]
    }
}

/// A bit for each of the first candidates of a stretch: whether its squared distance from the point
/// is under the limit.
#[inline(always)]
fn near<const MOST: usize>(
    point: Vec2,
    points: &[Vec2],
    stretch: &Range<u32>,
    limit: f32x4,
) -> u32 {
    let (candidates, mut bits) = (&points[stretch.start as usize..][..MOST], 0);
    for (number, four) in candidates.as_chunks().0.iter().enumerate() {
        let offset = Vec2x4::consecutive(four) - Vec2x4::splat(point);
        bits |= offset.length_squared().simd_lt(limit).to_bitmask() << (number * LANES);
    }
    bits & !(u32::MAX << (stretch.end - stretch.start).min(MOST as u32))
}

/// Writes a pair for each of the lowest four bits that is set, given the pair of the lowest bit, and
/// says how many they are.
#[inline(always)]
fn pack(bits: u32, first: [u32; 2], room: &mut [[u32; 2]]) -> usize {
    let (set, first) = (bits as usize % 16, u64x2::splat(cast(first)));
    let [low, high]: [u64x2; 2] = cast(PACKED.0[set]);
    room[..LANES].copy_from_slice(&cast::<_, [[u32; 2]; LANES]>([low + first, high + first]));
    usize::from(PACKED.1[set]) % 8
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Random;

    #[test]
    fn the_pairs_are_those_of_a_comparison_of_all() {
        for (count, spread) in [(1, 1), (60, 2), (300, 40), (2500, 60), (900, 3000)] {
            let mut random = Random::new(count.into(), 0);
            let mut coordinate = || random.below(spread * 100) as f32 / 100.0 - 9.0;
            let mut hash = SpatialHash::new(1.3, count as usize);
            hash.sort((0..count).map(|label| (label, Vec2::new(coordinate(), coordinate()))));
            let mut found = PairFinder::new(0, 0).find(&hash).to_vec();
            found.iter_mut().for_each(|ends| ends.sort_unstable());
            found.sort_unstable();
            let is_near = |ends: &[u32; 2]| {
                let [a, b] = ends.map(|end| hash.points()[end as usize]);
                a.distance_squared(b) < 1.3 * 1.3
            };
            let all = (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b]));
            assert_eq!(found, all.filter(is_near).collect::<Vec<_>>());
        }
    }
}
