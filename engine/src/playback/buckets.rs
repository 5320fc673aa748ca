//! Finds the points near a place, among points that may lie anywhere.

use glam::Vec2;

use crate::fields::cell_at;
use crate::geometry::Cell;

/// Rows of square buckets wrap round a table whose size follows the number of points.
pub(crate) struct Buckets {
    per_cell: f32,
    row_stride: u32,
    /// Where each bucket starts among the points, and one more for the end.
    starts: Vec<u32>,
    points: Vec<(usize, Vec2)>,
}

impl Buckets {
    pub fn new(points: impl Iterator<Item = (usize, Vec2)>, side: f32) -> Self {
        let unsorted: Vec<_> = points.collect();
        let size = (2 * unsorted.len()).next_power_of_two().max(256);
        let mut buckets = Self {
            per_cell: side.recip(),
            row_stride: size.isqrt() as u32 + 3,
            starts: vec![0; size + 1],
            points: unsorted.clone(),
        };
        let slots: Vec<_> =
            unsorted.iter().map(|point| buckets.slot(buckets.cell(point.1))).collect();
        slots.iter().for_each(|&slot| buckets.starts[slot] += 1);
        (1..=size).for_each(|slot| buckets.starts[slot] += buckets.starts[slot - 1]);
        for (point, slot) in unsorted.into_iter().zip(slots).rev() {
            buckets.starts[slot] -= 1;
            buckets.points[buckets.starts[slot] as usize] = point;
        }
        buckets
    }

    #[inline]
    fn cell(&self, at: Vec2) -> Cell {
        cell_at(at * self.per_cell)
    }

    #[inline]
    fn slot(&self, Cell { x, y }: Cell) -> usize {
        let bucket = (y as u32).wrapping_mul(self.row_stride).wrapping_add(x as u32);
        bucket as usize & (self.starts.len() - 2)
    }

    /// Offers the points within reach and some others, but at most so many of one bucket.
    #[inline]
    pub fn visit(&self, at: Vec2, reach: f32, most: usize, mut offer: impl FnMut(usize, Vec2)) {
        let [first, last] = [at - reach, at + reach].map(|corner| self.cell(corner));
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let slot = self.slot(Cell::new(x, y));
                let own = &self.points[self.starts[slot] as usize..self.starts[slot + 1] as usize];
                own.iter().take(most).for_each(|&(label, point)| offer(label, point));
            }
        }
    }
}
