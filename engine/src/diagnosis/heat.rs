use super::block_grid::{BlockGrid, Slot};
use crate::geometry::cell_at;
use crate::geometry::{Cell, Rect, Size};
use glam::Vec2;

/// The most positions that can be counted in one go.
pub(super) const BATCH: usize = 256;

/// A count for every cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heat {
    counts: BlockGrid<u32>,
    peak: u32,
}

impl Heat {
    pub(super) fn new(size: Size) -> Self {
        Self { counts: BlockGrid::new(Rect::of(size)), peak: 0 }
    }

    /// The count at a cell; 0 outside the maze.
    #[inline]
    pub fn get(&self, cell: Cell) -> u32 {
        self.counts.get(cell)
    }

    /// The largest count.
    pub fn peak(&self) -> u32 {
        self.peak
    }

    /// Positions jump about the map. In a short loop of their own, many counts are fetched at once.
    pub(super) fn add_one_at_each(&mut self, positions: &[Vec2]) {
        let slots = &mut [Slot::OUTSIDE; BATCH][..positions.len()];
        for (slot, &position) in slots.iter_mut().zip(positions) {
            *slot = self.counts.slot(cell_at(position));
        }
        let mut peak = self.peak;
        for &mut slot in slots {
            let Some(count) = self.counts.get_mut(slot) else { continue };
            *count = count.saturating_add(1);
            peak = peak.max(*count);
        }
        self.peak = peak;
    }

    pub(super) fn bytes(&self) -> usize {
        self.counts.bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_position_counts_in_its_own_cell_and_those_outside_nowhere() {
        let size = Size::new(70, 33).unwrap();
        let mut heat = Heat::new(size);
        heat.add_one_at_each(&[
            Vec2::new(69.9, 32.0),
            Vec2::new(0.0, 0.5),
            Vec2::new(69.0, 32.5),
            Vec2::new(32.5, 1.5),
        ]);
        heat.add_one_at_each(&[
            Vec2::new(-0.1, 0.5),
            Vec2::new(70.0, 0.5),
            Vec2::new(0.5, 33.0),
            Vec2::new(1e30, -1e30),
            Vec2::NAN,
        ]);
        let counts =
            size.cells().map(|cell| (cell.x, cell.y, heat.get(cell))).filter(|count| count.2 > 0);
        assert_eq!(counts.collect::<Vec<_>>(), [(0, 0, 1), (32, 1, 1), (69, 32, 2)]);
        assert_eq!((heat.peak(), heat.get(Cell::new(-1, 0))), (2, 0));
    }
}
