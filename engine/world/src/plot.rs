//! The mega map's ground is cut into square plots laid like bricks, so each has six neighbours.

use std::ops::RangeInclusive;

use jamscope_engine::geometry::{Cell, Rect};

use crate::Side;

/// A plot's side in cells. It holds the largest generated map with room to spare.
pub(crate) const PLOT: i32 = 84;

/// Each row is shifted half a plot further east than the one above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Plot {
    pub row: i32,
    pub column: i32,
}

impl Plot {
    pub fn containing(cell: Cell) -> Self {
        let row = (cell.y + PLOT / 2).div_euclid(PLOT);
        Self { row, column: column_at(row, cell.x) }
    }

    /// The plots that a rectangle touches, a row at a time.
    pub fn rows_under(rect: Rect) -> impl Iterator<Item = RangeInclusive<Self>> {
        let (first, last) = (rect.min, Cell::new(rect.max.x - 1, rect.max.y - 1));
        (Self::containing(first).row..=Self::containing(last).row).map(move |row| {
            let plot = |x| Self { row, column: column_at(row, x) };
            plot(first.x)..=plot(last.x)
        })
    }

    pub fn middle(self) -> Cell {
        Cell::new(self.column * PLOT + self.row * PLOT / 2, self.row * PLOT)
    }

    pub fn beside(self, side: Side) -> Self {
        self.beyond(side, 1)
    }

    fn beyond(self, side: Side, steps: i32) -> Self {
        let (dx, dy) = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)][side as usize];
        Self { column: self.column + dx * steps, row: self.row + dy * steps }
    }

    /// The fewest steps from one to the other.
    pub fn distance(self, other: Self) -> i32 {
        let (dx, dy) = (self.column - other.column, self.row - other.row);
        dx.abs().max(dy.abs()).max((dx + dy).abs())
    }

    /// Every plot, nearest first.
    pub fn spiral(self) -> impl Iterator<Item = Self> {
        let ring = move |radius| {
            (0..6).flat_map(move |corner| {
                let (out, along) = (Side::ALL[corner], Side::ALL[(corner + 2) % 6]);
                (0..radius).map(move |step| self.beyond(out, radius).beyond(along, step))
            })
        };
        std::iter::once(self).chain((1..).flat_map(ring))
    }

    /// A number of its own, to draw its random numbers from.
    pub fn stream(self) -> u64 {
        u64::from(self.row as u32) << 32 | u64::from(self.column as u32)
    }
}

fn column_at(row: i32, x: i32) -> i32 {
    (x + PLOT / 2 - row * PLOT / 2).div_euclid(PLOT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spiral_takes_each_plot_once_and_nearer_ones_first() {
        let start = Plot { row: -3, column: 2 };
        let plots: Vec<_> = start.spiral().take(37).collect();
        assert_eq!(std::collections::BTreeSet::from_iter(&plots).len(), 37);
        assert!(plots.iter().map(|plot| plot.distance(start)).is_sorted());
        assert_eq!(plots[36].distance(start), 3);
        assert!(plots.iter().all(|&plot| Plot::containing(plot.middle()) == plot));
    }
}
