use super::{Cell, Size, differences};

/// A value for every cell of a rectangle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    size: Size,
    values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    /// A grid with the same value everywhere.
    pub fn filled(size: Size, value: T) -> Self {
        Self { size, values: vec![value; size.area()] }
    }

    /// A grid whose values are computed in reading order.
    pub fn from_fn(size: Size, value_at: impl FnMut(Cell) -> T) -> Self {
        let mut values = Vec::with_capacity(size.area());
        values.extend(size.cells().map(value_at));
        Self { size, values }
    }

    /// The grid's width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The value at a cell, or `None` outside.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<T> {
        self.index(cell).map(|index| self.values[index])
    }

    /// Changes a cell. One outside the grid is ignored.
    pub fn set(&mut self, cell: Cell, value: T) {
        if let Some(index) = self.index(cell) {
            self.values[index] = value;
        }
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks_exact(self.size.width() as usize)
    }

    /// The cells that are not as in another grid, unless its size differs or they are more than `most`.
    pub(crate) fn changes_from(&self, old: &Self, most: usize) -> Option<Vec<Cell>>
    where
        T: PartialEq,
    {
        let width = self.size.width() as usize;
        let places =
            (self.size == old.size).then(|| differences(&old.values, &self.values, most))??;
        Some(
            places
                .into_iter()
                .map(|at| Cell::new((at % width) as i32, (at / width) as i32))
                .collect(),
        )
    }

    #[inline]
    fn index(&self, cell: Cell) -> Option<usize> {
        let width = self.size.width() as usize;
        self.size.contains(cell).then(|| cell.y as usize * width + cell.x as usize)
    }
}
