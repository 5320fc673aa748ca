//! The game's playing field, and its rules for where a tower may stand.
//!
//! Bugs appear on a rim of one cell round the top and the sides. A wall runs along the bottom, with a
//! gap of one tile, and the exit lies under that.

use std::collections::VecDeque;

use jamscope_engine::geometry::{Cell, Direction, Grid, Rect, Size, SizeError};
use jamscope_engine::maze::Tile;

pub const TOWER_SIDE: i32 = 4;
/// The search for a way out may visit this many cells over all the towers.
const MOST_WORK: usize = 1 << 27;

/// Why the game would skip a tower.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Misfit {
    #[error("it reaches beyond the grid")]
    Outside,
    #[error("it overlaps a wall or another tower")]
    Overlap,
    #[error("its column and row must each be 1 more than a multiple of {0}")]
    OffLattice(i32),
    #[error("it leaves no way to the exit")]
    Blocking,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("it has too many towers on too large a grid to tell which leave a way to the exit")]
pub struct TooIntricate;

pub struct Board {
    pub tiles: Grid<Tile>,
    cells_per_tile: i32,
    /// The first column of the gap.
    gap: i32,
    /// A way from a spawner to the exit, sorted. Only a tower on it can block.
    way: Vec<Cell>,
    work: usize,
}

impl Board {
    pub fn size(extent: [u32; 2], cells_per_tile: u32) -> Result<Size, SizeError> {
        let [width, height] = extent.map(|tiles| u64::from(tiles) * u64::from(cells_per_tile));
        Size::new(width + 2, height + 3)
    }

    /// An empty one, of a [size](Self::size) that suits its tiles.
    pub fn new(size: Size, cells_per_tile: u32) -> Self {
        let (cells_per_tile, Rect { max, .. }) = (cells_per_tile as i32, Rect::of(size));
        let gap = 1 + cells_per_tile * (((max.x - 2) / cells_per_tile - 1) / 2);
        let is_wall =
            |cell: Cell| cell.y == max.y - 2 && !(gap..gap + cells_per_tile).contains(&cell.x);
        let tiles =
            Grid::from_fn(size, |cell| if is_wall(cell) { Tile::Wall } else { Tile::Floor });
        Self {
            tiles,
            cells_per_tile,
            gap,
            way: (0..max.y).map(|y| Cell::new(gap, y)).collect(),
            work: 0,
        }
    }

    pub fn exits(&self) -> impl Iterator<Item = Cell> + use<> {
        Rect::new(
            Cell::new(self.gap, self.tiles.size().height() as i32 - 1),
            self.cells_per_tile,
            1,
        )
        .cells()
    }

    pub fn is_spawner(&self, cell: Cell) -> bool {
        let Rect { max, .. } = Rect::of(self.tiles.size());
        let is_on_rim = cell.y == 0 || (cell.x == 0 || cell.x == max.x - 1) && cell.y < max.y - 2;
        is_on_rim && self.tiles.is_floor(cell)
    }

    /// Builds a tower, or says why the game would not.
    pub fn build(&mut self, at: Cell) -> Result<Option<Misfit>, TooIntricate> {
        let (area, pitch) = (Rect::new(at, TOWER_SIDE, TOWER_SIDE), self.cells_per_tile / 2);
        if !area.fits_in(self.tiles.size()) {
            return Ok(Some(Misfit::Outside));
        } else if !area.cells().all(|cell| self.tiles.is_floor(cell)) {
            return Ok(Some(Misfit::Overlap));
        } else if pitch >= 2 && [at.x, at.y].iter().any(|at| (at - 1) % pitch != 0) {
            return Ok(Some(Misfit::OffLattice(pitch)));
        }
        area.cells().for_each(|cell| self.tiles.set(cell, Tile::Wall));
        if area.cells().any(|cell| self.way.binary_search(&cell).is_ok()) {
            self.work += self.tiles.size().area();
            match (self.work <= MOST_WORK).then(|| self.find_way()).ok_or(TooIntricate)? {
                Some(way) => self.way = way,
                None => {
                    area.cells().for_each(|cell| self.tiles.set(cell, Tile::Floor));
                    return Ok(Some(Misfit::Blocking));
                }
            }
        }
        Ok(None)
    }

    fn find_way(&self) -> Option<Vec<Cell>> {
        let mut open: VecDeque<_> =
            self.exits().filter(|&cell| self.tiles.is_floor(cell)).collect();
        let mut steps = Grid::filled(self.tiles.size(), u32::MAX);
        open.iter().for_each(|&exit| steps.set(exit, 0));
        let sides = |cell: Cell| Direction::ALL.map(|side| cell.neighbour(side));
        while let Some(cell) = open.pop_front() {
            let own = steps.get(cell)?;
            if self.is_spawner(cell) {
                let nearer = |&cell: &Cell| {
                    sides(cell).into_iter().find(|&next| {
                        steps.get(next).is_some_and(|its| Some(its) < steps.get(cell))
                    })
                };
                let mut way: Vec<_> = std::iter::successors(Some(cell), nearer).collect();
                way.sort_unstable();
                return Some(way);
            }
            for next in sides(cell) {
                if self.tiles.is_floor(next) && steps.get(next) == Some(u32::MAX) {
                    steps.set(next, own + 1);
                    open.push_back(next);
                }
            }
        }
        None
    }
}
