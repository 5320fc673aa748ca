//! Agents that are cut off in one piece of floor are one jam, however far apart they stand.

use std::sync::Arc;

use crate::geometry::{Cell, Direction, Grid};
use crate::maze::Tile;

#[derive(Default)]
pub(super) struct Pockets {
    /// The walls, and for each cell flooded so far, its index in `names`, from 1.
    known: Option<(Arc<Grid<Tile>>, Grid<u32>)>,
    names: Vec<Cell>,
}

impl Pockets {
    /// The first, in reading order, of all the floor that is joined to this cell.
    pub fn name(&mut self, cell: Cell, walls: &Arc<Grid<Tile>>) -> Cell {
        if self.known.take_if(|(known, _)| !Arc::ptr_eq(known, walls)).is_some() {
            self.names.clear();
        }
        let (_, pockets) =
            self.known.get_or_insert_with(|| (Arc::clone(walls), Grid::filled(walls.size(), 0)));
        if walls.is_floor(cell) && pockets.get(cell) == Some(0) {
            let (mut open, mut first) = (vec![cell], cell);
            while let Some(next) = open.pop() {
                if walls.is_floor(next) && pockets.get(next) == Some(0) {
                    pockets.set(next, self.names.len() as u32 + 1);
                    first = first.min(next);
                    open.extend(Direction::ALL.map(|side| next.neighbour(side)));
                }
            }
            self.names.push(first);
        }
        pockets
            .get(cell)
            .and_then(|number| self.names.get((number as usize).checked_sub(1)?))
            .copied()
            .unwrap_or(cell)
    }
}
