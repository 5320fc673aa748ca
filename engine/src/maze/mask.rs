use std::sync::Arc;

use crate::geometry::{Cell, Grid, Rect, Size};

/// Some of a maze's cells. It is cheap to clone, and takes no room while there are none.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Mask(Option<Arc<Grid<bool>>>);

impl Mask {
    fn of(cells: Grid<bool>) -> Self {
        let is_any = cells.rows().any(|row| row.contains(&true));
        Self(is_any.then(|| cells.into()))
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.0.as_ref().is_some_and(|cells| cells.get(cell) == Some(true))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn bytes_apart_from(&self, other: &Self) -> usize {
        let is_shared = |own| other.0.as_ref().is_some_and(|theirs| Arc::ptr_eq(own, theirs));
        self.0.as_ref().filter(|own| !is_shared(own)).map_or(0, |own| own.size().area())
    }

    /// Gives each of some cells a new membership, from its old one.
    pub fn change(
        &mut self,
        size: Size,
        cells: impl IntoIterator<Item = Cell>,
        new: impl Fn(bool) -> bool,
    ) {
        let mut cells = cells.into_iter().peekable();
        if cells.peek().is_none() {
            return;
        }
        let mut all = self.0.take().map_or_else(|| Grid::filled(size, false), Arc::unwrap_or_clone);
        for cell in cells {
            all.set(cell, new(all.get(cell) == Some(true)));
        }
        *self = Self::of(all);
    }

    /// The same cells in a maze of another size, in which the old top-left cell lies at `shift`.
    pub fn moved(&self, size: Size, shift: Cell) -> Self {
        let before =
            |cell: Cell| Cell::new(cell.x.saturating_sub(shift.x), cell.y.saturating_sub(shift.y));
        if self.is_empty() {
            return Self::default();
        }
        Self::of(Grid::from_fn(size, |cell| self.contains(before(cell))))
    }

    pub fn areas(&self) -> impl Iterator<Item = Rect> + use<> {
        let all = self.0.as_ref().map(|cells| cells.rectangles()).unwrap_or_default();
        all.into_iter().filter_map(|(area, is_in)| is_in.then_some(area))
    }
}
