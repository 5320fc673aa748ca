use crate::grid::{Cell, Size};

const SIDE: usize = 32;

/// A count for every cell. Only blocks that hold something take memory, so copies stay cheap on a
/// large, mostly quiet maze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heat {
    size: Size,
    blocks: Vec<Option<Box<[u32; SIDE * SIDE]>>>,
    peak: u32,
}

impl Heat {
    pub(super) fn new(size: Size) -> Self {
        let blocks = |cells: u32| (cells as usize).div_ceil(SIDE);
        Self { size, blocks: vec![None; blocks(size.width()) * blocks(size.height())], peak: 0 }
    }

    /// The count at a cell; 0 outside the maze.
    #[inline]
    pub fn get(&self, cell: Cell) -> u32 {
        let count = |(block, offset): (usize, usize)| Some(self.blocks[block].as_ref()?[offset]);
        self.locate(cell).and_then(count).unwrap_or(0)
    }

    /// The largest count.
    pub fn peak(&self) -> u32 {
        self.peak
    }

    #[inline]
    pub(super) fn add_one(&mut self, cell: Cell) {
        let Some((block, offset)) = self.locate(cell) else { return };
        let count = &mut self.blocks[block].get_or_insert_with(|| Box::new([0; _]))[offset];
        *count = count.saturating_add(1);
        self.peak = self.peak.max(*count);
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.blocks) + self.blocks.iter().flatten().count() * SIDE * SIDE * 4
    }

    #[inline]
    fn locate(&self, cell: Cell) -> Option<(usize, usize)> {
        let (x, y) = (cell.x as usize, cell.y as usize);
        let across = (self.size.width() as usize).div_ceil(SIDE);
        self.size.contains(cell).then(|| (y / SIDE * across + x / SIDE, y % SIDE * SIDE + x % SIDE))
    }
}
