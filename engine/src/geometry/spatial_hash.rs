use std::ops::Range;

use glam::Vec2;

use super::{Cell, cell_at};

/// A stretch of three buckets may run this far past the table.
const BEYOND: usize = 3;

/// Sorts points into square buckets, in a table whose size follows their number and not the map's.
///
/// Rows of buckets wrap round the table. Distant points can share a bucket, which costs time but
/// hides no neighbour.
#[derive(Clone)]
pub(crate) struct SpatialHash {
    range: f32,
    table: BucketTable,
    /// Where each bucket starts among the sorted points, and then [`BEYOND`] times where they end.
    starts: Vec<u32>,
    unsorted: Vec<(u32, Vec2)>,
    /// Each point's bucket: in the order given while sorting, and in sorted order afterwards.
    buckets: Vec<u32>,
    labels: Vec<u32>,
    points: Vec<Vec2>,
}

#[derive(Clone, Copy)]
struct BucketTable {
    per_cell: f32,
    row_stride: u32,
    /// The number of buckets, which is a power of two.
    size: u32,
}

impl BucketTable {
    fn new(range: f32, points: usize) -> Self {
        let size = (2 * points).next_power_of_two().max(256) as u32;
        Self { per_cell: range.recip(), row_stride: size.isqrt() + 3, size }
    }

    #[inline]
    fn bucket(self, point: Vec2) -> u32 {
        self.bucket_at(self.cell(point))
    }

    #[inline]
    fn cell(self, point: Vec2) -> Cell {
        cell_at(point * self.per_cell)
    }

    #[inline]
    fn bucket_at(self, Cell { x, y }: Cell) -> u32 {
        self.wrapped((y as u32).wrapping_mul(self.row_stride).wrapping_add(x as u32))
    }

    #[inline]
    fn wrapped(self, bucket: u32) -> u32 {
        bucket & (self.size - 1)
    }
}

impl SpatialHash {
    /// A hash that finds all points within `range` of each other, with room for `capacity` points.
    pub fn new(range: f32, capacity: usize) -> Self {
        let table = BucketTable::new(range, capacity);
        Self {
            range,
            table,
            starts: Vec::with_capacity(table.size as usize + BEYOND),
            unsorted: Vec::with_capacity(capacity),
            buckets: Vec::with_capacity(capacity),
            labels: Vec::with_capacity(capacity),
            points: Vec::with_capacity(capacity),
        }
    }

    /// A hash of these labelled points.
    pub fn of(points: impl Iterator<Item = (u32, Vec2)>, range: f32) -> Self {
        let mut hash = Self::new(range, 0);
        hash.sort(points);
        (hash.unsorted, hash.buckets) = Default::default();
        hash
    }

    /// Offers the points within reach of a place and some others, but at most so many of one bucket.
    #[inline]
    pub fn visit(&self, at: Vec2, reach: f32, most: usize, mut offer: impl FnMut(u32, Vec2)) {
        let [first, last] = [at - reach, at + reach].map(|corner| self.table.cell(corner));
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let bucket = self.table.bucket_at(Cell::new(x, y)) as usize;
                let own = self.starts[bucket] as usize..self.starts[bucket + 1] as usize;
                let points = self.labels[own.clone()].iter().zip(&self.points[own]);
                points.take(most).for_each(|(&label, &point)| offer(label, point));
            }
        }
    }

    /// Sorts labelled points. Those in one bucket keep their order.
    #[inline(never)]
    pub fn sort(&mut self, points: impl Iterator<Item = (u32, Vec2)>) {
        // As a local, the list keeps its length in a register.
        let mut unsorted = std::mem::take(&mut self.unsorted);
        unsorted.clear();
        points.for_each(|entry| unsorted.push(entry));
        self.unsorted = unsorted;
        let (count, table) =
            (self.unsorted.len(), BucketTable::new(self.range, self.unsorted.len()));
        self.table = table;
        self.buckets.clear();
        self.buckets.extend(self.unsorted.iter().map(|&(_, point)| table.bucket(point)));

        self.starts.clear();
        self.starts.resize(table.size as usize + BEYOND, 0);
        self.labels.resize(count, 0);
        self.points.resize(count, Vec2::ZERO);
        let (starts, labels, points) = (&mut *self.starts, &mut *self.labels, &mut *self.points);
        self.buckets.iter().for_each(|&bucket| starts[bucket as usize] += 1);
        let mut end = 0;
        for start in starts.iter_mut() {
            end += *start;
            *start = end;
        }
        for (&entry, &bucket) in self.unsorted.iter().zip(&self.buckets).rev() {
            starts[bucket as usize] -= 1;
            let at = starts[bucket as usize] as usize;
            (labels[at], points[at]) = entry;
        }
        self.buckets.clear();
        self.buckets.extend(points.iter().map(|&point| table.bucket(point)));
    }

    pub fn range(&self) -> f32 {
        self.range
    }

    /// The labels, bucket by bucket.
    pub fn labels(&self) -> &[u32] {
        &self.labels
    }

    /// The points, in the same order.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// For each point, the stretches that come after it in its row of buckets and below it in the
    /// next, and the rest of either if it wraps round the table. Of two points within range,
    /// exactly one has the other there.
    #[inline(always)]
    pub fn stretches(&self) -> impl Iterator<Item = [Range<u32>; 3]> {
        let (table, starts) = (self.table, &self.starts[..]);
        let start = move |bucket: u32, ahead: usize| starts[bucket as usize + ahead];
        self.buckets.iter().zip(1..).map(move |(&bucket, next)| {
            let below_left = table.wrapped(bucket + table.row_stride - 1);
            let (end, below_end) = ((bucket + 2).max(below_left + 3), start(below_left, 3));
            [
                next..start(bucket, 2),
                start(below_left, 0)..below_end,
                0..if end > table.size { start(table.wrapped(end), 0) } else { 0 },
            ]
        })
    }
}
