use std::ops::Range;

use glam::Vec2;

use crate::grid::Cell;

/// Sorts points into square buckets, in a table whose size follows their number and not the map's.
///
/// Rows of buckets wrap round the table. Distant points can share a bucket, which costs time but
/// hides no neighbour.
#[derive(Clone, Default)]
pub(crate) struct SpatialHash {
    per_cell: f32,
    row_stride: u32,
    mask: u32,
    /// Where each bucket starts in `order`, and one more for the end.
    starts: Vec<u32>,
    buckets: Vec<(u32, u32)>,
    order: Vec<u32>,
}

impl SpatialHash {
    /// A hash that finds all points within `range` of each other, with room for `capacity` points.
    pub fn new(range: f32, capacity: usize) -> Self {
        let size = capacity.next_power_of_two().max(256) as u32;
        Self {
            per_cell: range.recip(),
            row_stride: size.isqrt() + 3,
            mask: size - 1,
            starts: vec![0; size as usize + 1],
            buckets: Vec::with_capacity(capacity),
            order: Vec::with_capacity(capacity),
        }
    }

    /// Sorts labelled points. Those in one bucket keep their order.
    pub fn sort(&mut self, points: impl Iterator<Item = (u32, Vec2)>) {
        self.starts.fill(0);
        self.buckets.clear();
        for (label, point) in points {
            let bucket = self.bucket(point);
            self.buckets.push((label, bucket));
            self.starts[bucket as usize] += 1;
        }
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.order.resize(self.buckets.len(), 0);
        for &(label, bucket) in self.buckets.iter().rev() {
            self.starts[bucket as usize] -= 1;
            self.order[self.starts[bucket as usize] as usize] = label;
        }
    }

    /// The labels, bucket by bucket.
    pub fn order(&self) -> &[u32] {
        &self.order
    }

    /// The stretches of [`Self::order`] that hold every point within range of this one.
    #[inline(always)]
    pub fn around(&self, point: Vec2) -> [Range<usize>; 4] {
        let start = |bucket: u32| self.starts[bucket as usize] as usize;
        let above_left = self.bucket(point).wrapping_sub(self.row_stride + 1);
        // One for each of three rows, and one for the rest of a row that wraps round the table.
        let mut stretches = [const { 0..0 }; 4];
        for row in 0..3 {
            let first = above_left.wrapping_add(row * self.row_stride) & self.mask;
            stretches[row as usize] = start(first)..start((first + 3).min(self.mask + 1));
            if first + 3 > self.mask + 1 {
                stretches[3] = 0..start((first + 3) & self.mask);
            }
        }
        stretches
    }

    #[inline]
    fn bucket(&self, point: Vec2) -> u32 {
        let Cell { x, y } = Cell::containing((point * self.per_cell).into());
        (y as u32).wrapping_mul(self.row_stride).wrapping_add(x as u32) & self.mask
    }
}
