//! Finds the pairs of points that are within range of each other.
//!
//! Whether a candidate is in range cannot be predicted. So candidates are tested four at a time
//! into a set of bits, and only the loop over those bits branches.

use std::ops::Range;

use glam::{Vec2, Vec4};

use crate::geometry::SpatialHash;

const LANES: usize = 4;
/// The candidates tested in one go, which is as many as most stretches have.
const SWEEP: usize = 2 * LANES;

/// The points' coordinates, with room for a sweep to run past the last.
#[derive(Clone)]
pub(super) struct PairFinder {
    xs: Vec<f32>,
    ys: Vec<f32>,
}

impl PairFinder {
    pub fn new(capacity: usize) -> Self {
        Self { xs: Vec::with_capacity(capacity + SWEEP), ys: Vec::with_capacity(capacity + SWEEP) }
    }

    /// Visits each pair once. Points are numbered in the hash's order.
    #[inline]
    pub fn for_each(&mut self, hash: &SpatialHash, mut visit: impl FnMut([usize; 2])) {
        let (points, limit) = (hash.points(), hash.range() * hash.range());
        for (axis, coordinates) in [&mut self.xs, &mut self.ys].into_iter().enumerate() {
            coordinates.clear();
            coordinates.extend(points.iter().map(|point| point[axis]).chain([0.0; SWEEP]));
        }
        let coordinates = [&self.xs[..], &self.ys[..self.xs.len()]];
        for (own, (&point, stretches)) in points.iter().zip(hash.stretches()).enumerate() {
            let [mut beside, mut below, wrapped] = stretches;
            loop {
                let firsts = [beside.start, below.start.wrapping_sub(SWEEP)];
                let mut near = sweep(&mut beside, coordinates, point, limit)
                    | sweep(&mut below, coordinates, point, limit) << SWEEP;
                while near != 0 {
                    let bit = near.trailing_zeros() as usize;
                    visit([own, firsts[bit / SWEEP % 2].wrapping_add(bit)]);
                    near &= near - 1;
                }
                if beside.is_empty() & below.is_empty() {
                    break;
                }
            }
            let is_near = |&other: &usize| points[other].distance_squared(point) < limit;
            wrapped.filter(is_near).for_each(|other| visit([own, other]));
        }
    }
}

/// Takes the first candidates off a stretch, and gives a bit for each: whether its squared distance
/// from the point is under the limit.
#[inline(always)]
fn sweep(stretch: &mut Range<usize>, [xs, ys]: [&[f32]; 2], point: Vec2, limit: f32) -> u32 {
    let (first, count) = (stretch.start, (stretch.end - stretch.start).min(SWEEP));
    let (xs, ys) = (&xs[first..first + SWEEP], &ys[first..first + SWEEP]);
    let from = |lane: usize| {
        let dx = Vec4::from_slice(&xs[lane..]) - point.x;
        let dy = Vec4::from_slice(&ys[lane..]) - point.y;
        (dx * dx + dy * dy).cmplt(Vec4::splat(limit)).bitmask() << lane
    };
    stretch.start += count;
    (from(0) | from(LANES)) & ((1 << count) - 1)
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
            let mut found = Vec::new();
            PairFinder::new(count as usize)
                .for_each(&hash, |[a, b]| found.push([a.min(b) as u32, a.max(b) as u32]));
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
