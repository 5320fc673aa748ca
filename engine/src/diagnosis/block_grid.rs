use crate::geometry::{Cell, Rect};
use crate::maze::Maze;

const SIDE: u32 = 32;
const BLOCK: usize = (SIDE * SIDE) as usize;

/// A value for every cell of an area. Only blocks that were written to take memory, so copies stay
/// cheap on a large, mostly quiet maze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct BlockGrid<T> {
    area: Rect,
    blocks: Vec<Option<Box<[T; BLOCK]>>>,
}

/// A cell's block and its offset there, in one number.
#[derive(Clone, Copy)]
pub(super) struct Slot(u32);

impl Slot {
    /// Its block is beyond those of any maze.
    pub const OUTSIDE: Self = Self(u32::MAX);

    fn block(self) -> usize {
        self.0 as usize / BLOCK
    }

    fn offset(self) -> usize {
        self.0 as usize % BLOCK
    }
}

impl<T: Copy + Default> BlockGrid<T> {
    pub fn new(area: Rect) -> Self {
        let blocks = |cells: i32| (cells as u32).div_ceil(SIDE) as usize;
        Self { area, blocks: vec![None; blocks(area.width()) * blocks(area.height())] }
    }

    /// One for all the ground that agents can be on, the margin and the exit row included.
    pub fn over(maze: &Maze) -> Self {
        Self::new(Rect::of(maze.size()).grown(maze.spawn_margin() as i32 + 1))
    }

    /// This has no branch, so that a loop works out several at once.
    #[inline]
    pub fn slot(&self, cell: Cell) -> Slot {
        let (width, height) = (self.area.width() as u32, self.area.height() as u32);
        let x = cell.x.wrapping_sub(self.area.min.x) as u32;
        let y = cell.y.wrapping_sub(self.area.min.y) as u32;
        let block = (y / SIDE).wrapping_mul(width.div_ceil(SIDE)).wrapping_add(x / SIDE);
        let slot = Slot(block.wrapping_mul(BLOCK as u32) | (y % SIDE * SIDE + x % SIDE));
        if (x < width) & (y < height) { slot } else { Slot::OUTSIDE }
    }

    /// The default, outside the area.
    #[inline]
    pub fn get(&self, cell: Cell) -> T {
        let slot = self.slot(cell);
        let values = self.blocks.get(slot.block()).and_then(Option::as_ref);
        values.map_or(T::default(), |values| values[slot.offset()])
    }

    #[inline]
    pub fn get_mut(&mut self, slot: Slot) -> Option<&mut T> {
        let block = self.blocks.get_mut(slot.block())?;
        Some(&mut block.get_or_insert_with(|| Box::new([T::default(); BLOCK]))[slot.offset()])
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, value: T) {
        if let Some(place) = self.get_mut(self.slot(cell)) {
            *place = value;
        }
    }

    pub fn clear(&mut self) {
        self.blocks.iter_mut().flatten().for_each(|block| block.fill(T::default()));
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.blocks) + self.blocks.iter().flatten().count() * size_of::<[T; BLOCK]>()
    }
}
