use super::{Cell, Grid, Size};

/// The cells from `min` up to, but without, `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The top-left cell.
    pub min: Cell,
    /// The cell just beyond the bottom-right one.
    pub max: Cell,
}

impl Rect {
    /// A rectangle from its top-left cell and its extent.
    pub const fn new(min: Cell, width: i32, height: i32) -> Self {
        Self { min, max: Cell::new(min.x.saturating_add(width), min.y.saturating_add(height)) }
    }

    /// All the cells of a grid.
    pub const fn of(size: Size) -> Self {
        Self::new(Cell::new(0, 0), size.width() as i32, size.height() as i32)
    }

    /// The number of columns.
    pub const fn width(self) -> i32 {
        self.max.x - self.min.x
    }

    /// The number of rows.
    pub const fn height(self) -> i32 {
        self.max.y - self.min.y
    }

    /// The cell in the middle, or just right of and below it.
    pub const fn middle(self) -> Cell {
        Cell::new(self.min.x + self.width() / 2, self.min.y + self.height() / 2)
    }

    /// Whether a cell is one of its own.
    pub fn contains(self, cell: Cell) -> bool {
        (self.min.x..self.max.x).contains(&cell.x) && (self.min.y..self.max.y).contains(&cell.y)
    }

    /// Whether the two share a cell.
    pub fn overlaps(self, other: Self) -> bool {
        self.min.x.max(other.min.x) < self.max.x.min(other.max.x)
            && self.min.y.max(other.min.y) < self.max.y.min(other.max.y)
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Cell::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Cell::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// The rectangle with more cells on every side.
    pub const fn grown(self, cells: i32) -> Self {
        Self {
            min: Cell::new(self.min.x - cells, self.min.y - cells),
            max: Cell::new(self.max.x + cells, self.max.y + cells),
        }
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.min.y..self.max.y)
            .flat_map(move |y| (self.min.x..self.max.x).map(move |x| Cell::new(x, y)))
    }

    pub(crate) fn cut_to(self, other: Self) -> Self {
        Self {
            min: Cell::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y)),
            max: Cell::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y)),
        }
    }

    /// Its extent, unless it is empty or larger than any maze.
    pub fn size(self) -> Option<Size> {
        Size::new(self.width().try_into().ok()?, self.height().try_into().ok()?).ok()
    }

    pub fn fits_in(self, size: Size) -> bool {
        self.union(Self::of(size)) == Self::of(size)
    }
}

impl<T: Copy + PartialEq> Grid<T> {
    /// Covers the grid with rectangles of equal values, none overlapping another.
    pub fn rectangles(&self) -> Vec<(Rect, T)> {
        let mut found: Vec<(Rect, T)> = Vec::new();
        // For each column, the rectangle that last had a run starting there.
        let mut above = vec![usize::MAX; self.size().width() as usize];
        for (y, row) in (0..).zip(self.rows()) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                let strip = Rect::new(Cell::new(x as i32, y), run.len() as i32, 1);
                match found.get_mut(above[x]) {
                    Some((rect, value))
                        if rect.max == Cell::new(strip.max.x, y) && *value == run[0] =>
                    {
                        rect.max.y += 1;
                    }
                    _ => {
                        above[x] = found.len();
                        found.push((strip, run[0]));
                    }
                }
                x += run.len();
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_runs_in_successive_rows_become_one_rectangle() {
        let hole = Rect::new(Cell::new(1, 1), 2, 2);
        let grid = Grid::from_fn(Size::new(3, 4).unwrap(), |cell| hole.contains(cell));
        let rect = |x, y, width, height| Rect::new(Cell::new(x, y), width, height);
        let rim = [rect(0, 0, 3, 1), rect(0, 1, 1, 2), rect(0, 3, 3, 1)].map(|rect| (rect, false));
        assert_eq!(grid.rectangles(), [rim[0], rim[1], (hole, true), rim[2]]);
    }
}
