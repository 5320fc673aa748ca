use glam::Vec2;
use rayon::prelude::*;

use super::SpatialHash;

/// Points that one thread works on at a time.
const BATCH: usize = 512;
/// With fewer batches than this, waking another thread costs more than it saves.
const FEWEST_PARALLEL_BATCHES: usize = 4;
/// Room for this many neighbours a point is set aside, which a crowd of one size does not exceed.
const USUAL_MOST: usize = 16;

#[derive(Clone)]
struct Batch {
    /// Each point's neighbours, one list after another. The rest is spare room.
    lists: Vec<u32>,
    ends: Vec<u32>,
}

/// For each point, the others within a range of it. Points are numbered in the hash's order.
#[derive(Clone)]
pub(crate) struct Neighbours {
    range: f32,
    batches: Vec<Batch>,
    used: usize,
}

impl Neighbours {
    /// Runs many passes over this many points. If they are to be spread over threads, it all moves
    /// into the pool at once, which spares each pass the wait for a thread to wake.
    pub fn with_threads(points: usize, passes: impl FnOnce() + Send) {
        if points.div_ceil(BATCH) < FEWEST_PARALLEL_BATCHES {
            passes()
        } else {
            rayon::scope(|_| passes())
        }
    }

    pub fn new(range: f32, capacity: usize) -> Self {
        let batch =
            |_| Batch { lists: vec![0; BATCH * USUAL_MOST], ends: Vec::with_capacity(BATCH) };
        Self { range, batches: (0..capacity.div_ceil(BATCH)).map(batch).collect(), used: 0 }
    }

    pub fn gather(&mut self, hash: &SpatialHash, points: &[Vec2]) {
        self.used = points.len().div_ceil(BATCH);
        let fill = |(number, batch): (usize, &mut Batch)| {
            batch.fill(number * BATCH, hash, points, self.range)
        };
        if self.used < FEWEST_PARALLEL_BATCHES {
            self.batches[..self.used].iter_mut().enumerate().for_each(fill);
        } else {
            self.batches[..self.used].par_iter_mut().enumerate().for_each(fill);
        }
    }

    /// Computes a value for every point from its neighbours, on as many threads as help.
    pub fn map_into<T: Copy + Default + Send>(
        &self,
        out: &mut Vec<T>,
        value: impl Fn(usize, &[u32]) -> T + Sync,
    ) {
        let batches = &self.batches[..self.used];
        out.resize(batches.iter().map(|batch| batch.ends.len()).sum(), T::default());
        let fill = |(number, out): (usize, &mut [T])| {
            let (batch, mut start) = (&batches[number], 0);
            for (offset, (out, &end)) in out.iter_mut().zip(&batch.ends).enumerate() {
                *out = value(number * BATCH + offset, &batch.lists[start..end as usize]);
                start = end as usize;
            }
        };
        if self.used < FEWEST_PARALLEL_BATCHES {
            out.chunks_mut(BATCH).enumerate().for_each(fill);
        } else {
            out.par_chunks_mut(BATCH).enumerate().for_each(fill);
        }
    }

    pub fn of(&self, point: usize) -> &[u32] {
        let (batch, offset) = (&self.batches[point / BATCH], point % BATCH);
        let start = offset.checked_sub(1).map_or(0, |before| batch.ends[before]);
        &batch.lists[start as usize..batch.ends[offset] as usize]
    }
}

impl Batch {
    fn fill(&mut self, first: usize, hash: &SpatialHash, points: &[Vec2], range: f32) {
        self.ends.clear();
        let mut end = 0;
        for (own, &point) in points.iter().enumerate().skip(first).take(BATCH) {
            for candidates in hash.around(point) {
                if self.lists.len() < end + candidates.len() {
                    self.lists.resize(2 * (end + candidates.len()), 0);
                }
                // Writing every candidate and keeping some avoids a branch that cannot be predicted.
                let (room, mut kept) = (&mut self.lists[end..], 0);
                for (other, position) in candidates.clone().zip(&points[candidates]) {
                    room[kept] = other as u32;
                    kept += usize::from(
                        (position.distance_squared(point) < range * range) & (other != own),
                    );
                }
                end += kept;
            }
            self.ends.push(end as u32);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Random;

    #[test]
    fn the_lists_are_those_of_a_comparison_of_all_pairs() {
        for (count, spread) in [(1, 1), (60, 2), (300, 40), (2500, 60), (900, 3000)] {
            let mut random = Random::new(count, 0);
            let mut coordinate = || random.below(spread * 100) as f32 / 100.0 - 9.0;
            let scattered: Vec<_> =
                (0..count).map(|_| Vec2::new(coordinate(), coordinate())).collect();
            let mut hash = SpatialHash::new(1.3, scattered.len());
            hash.sort((0..).zip(scattered.iter().copied()));
            let points: Vec<_> =
                hash.order().iter().map(|&label| scattered[label as usize]).collect();
            let mut neighbours = Neighbours::new(1.3, points.len());
            neighbours.gather(&hash, &points);

            for (own, point) in points.iter().enumerate() {
                let is_near = |&other: &u32| {
                    other as usize != own
                        && points[other as usize].distance_squared(*point) < 1.3 * 1.3
                };
                let mut found = neighbours.of(own).to_vec();
                found.sort_unstable();
                assert_eq!(found, (0..count as u32).filter(is_near).collect::<Vec<_>>());
            }
        }
    }
}
