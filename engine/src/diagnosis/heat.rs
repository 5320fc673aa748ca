use crate::{
    fields::cell_at,
    grid::{Cell, Size},
};

const SIDE: u32 = 32;
const BLOCK: usize = (SIDE * SIDE) as usize;
/// The most positions that can be counted in one go.
pub(super) const BATCH: usize = 256;

/// A count for every cell. Only blocks that hold something take memory, so copies stay cheap on a
/// large, mostly quiet maze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heat {
    size: Size,
    blocks: Vec<Option<Box<[u32; BLOCK]>>>,
    peak: u32,
}

/// A cell's block and its offset there, in one number.
#[derive(Clone, Copy)]
struct Slot(u32);

impl Slot {
    /// Its block is beyond those of any maze.
    const OUTSIDE: Self = Self(u32::MAX);

    /// This has no branch, so that a loop works out several at once.
    #[inline]
    fn of(cell: Cell, size: Size) -> Self {
        let (x, y) = (cell.x as u32, cell.y as u32);
        let block = (y / SIDE).wrapping_mul(size.width().div_ceil(SIDE)).wrapping_add(x / SIDE);
        let slot = Self(block.wrapping_mul(BLOCK as u32) | (y % SIDE * SIDE + x % SIDE));
        if (x < size.width()) & (y < size.height()) { slot } else { Self::OUTSIDE }
    }

    fn block(self) -> usize {
        self.0 as usize / BLOCK
    }

    fn offset(self) -> usize {
        self.0 as usize % BLOCK
    }
}

impl Heat {
    pub(super) fn new(size: Size) -> Self {
        let blocks = |cells: u32| cells.div_ceil(SIDE) as usize;
        Self { size, blocks: vec![None; blocks(size.width()) * blocks(size.height())], peak: 0 }
    }

    /// The count at a cell; 0 outside the maze.
    #[inline]
    pub fn get(&self, cell: Cell) -> u32 {
        let slot = Slot::of(cell, self.size);
        let counts = self.blocks.get(slot.block()).and_then(Option::as_ref);
        counts.map_or(0, |counts| counts[slot.offset()])
    }

    /// The largest count.
    pub fn peak(&self) -> u32 {
        self.peak
    }

    /// Positions jump about the map. In a short loop of their own, many counts are fetched at once.
    pub(super) fn add_one_at_each(&mut self, positions: &[[f32; 2]]) {
        let (slots, size) = (&mut [Slot::OUTSIDE; BATCH][..positions.len()], self.size);
        for (slot, &position) in slots.iter_mut().zip(positions) {
            *slot = Slot::of(cell_at(position.into()), size);
        }
        let (blocks, mut peak) = (&mut self.blocks[..], self.peak);
        for slot in slots {
            let Some(block) = blocks.get_mut(slot.block()) else { continue };
            let count = &mut block.get_or_insert_with(|| Box::new([0; _]))[slot.offset()];
            *count = count.saturating_add(1);
            peak = peak.max(*count);
        }
        self.peak = peak;
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.blocks)
            + self.blocks.iter().flatten().count() * size_of::<[u32; BLOCK]>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_position_counts_in_its_own_cell_and_those_outside_nowhere() {
        let size = Size::new(70, 33).unwrap();
        let mut heat = Heat::new(size);
        heat.add_one_at_each(&[[69.9, 32.0], [0.0, 0.5], [69.0, 32.5], [32.5, 1.5]]);
        heat.add_one_at_each(&[
            [-0.1, 0.5],
            [70.0, 0.5],
            [0.5, 33.0],
            [1e30, -1e30],
            [f32::NAN; 2],
        ]);
        let counts =
            size.cells().map(|cell| (cell.x, cell.y, heat.get(cell))).filter(|count| count.2 > 0);
        assert_eq!(counts.collect::<Vec<_>>(), [(0, 0, 1), (32, 1, 1), (69, 32, 2)]);
        assert_eq!((heat.peak(), heat.get(Cell::new(-1, 0))), (2, 0));
    }
}
