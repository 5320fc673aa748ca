use std::collections::BTreeMap;
use std::sync::Arc;

use super::Occupant;
use crate::geometry::Cell;

/// One row's agents, sorted by column. It is never empty.
type StarterRow = Vec<(i32, Occupant)>;

/// The agents that are there from the start. Clones share their rows, because a maze is cloned at
/// every moment of a drag and for every step of undo.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Starters {
    rows: BTreeMap<i32, Arc<StarterRow>>,
    count: usize,
}

fn place_in(row: &StarterRow, cell: Cell) -> Result<usize, usize> {
    row.binary_search_by_key(&cell.x, |entry| entry.0)
}

impl Starters {
    pub fn len(&self) -> usize {
        self.count
    }

    /// The agents in reading order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Cell, Occupant)> {
        let mut all = self.rows.iter().flat_map(|(&y, row)| {
            row.iter().map(move |&(x, occupant)| (Cell::new(x, y), occupant))
        });
        (0..self.count).map(move |_| all.next().expect("every agent is counted"))
    }

    pub fn bytes_apart_from(&self, other: &Self) -> usize {
        let own = self
            .rows
            .iter()
            .filter(|(y, row)| other.rows.get(y).is_none_or(|theirs| !Arc::ptr_eq(row, theirs)));
        own.map(|(_, row)| size_of_val(&row[..])).sum()
    }

    pub fn get(&self, cell: Cell) -> Option<Occupant> {
        let row = self.rows.get(&cell.y)?;
        Some(row[place_in(row, cell).ok()?].1)
    }

    pub fn insert(&mut self, cell: Cell, occupant: Occupant) {
        let row = Arc::make_mut(self.rows.entry(cell.y).or_default());
        match place_in(row, cell) {
            Ok(index) => row[index].1 = occupant,
            Err(index) => {
                row.insert(index, (cell.x, occupant));
                self.count += 1;
            }
        }
    }

    pub fn remove(&mut self, cell: Cell) -> Option<Occupant> {
        let row = self.rows.get_mut(&cell.y)?;
        let index = place_in(row, cell).ok()?;
        let (_, occupant) = Arc::make_mut(row).remove(index);
        if row.is_empty() {
            self.rows.remove(&cell.y);
        }
        self.count -= 1;
        Some(occupant)
    }
}

impl FromIterator<(Cell, Occupant)> for Starters {
    fn from_iter<I: IntoIterator<Item = (Cell, Occupant)>>(agents: I) -> Self {
        let mut all = Self::default();
        agents.into_iter().for_each(|(cell, occupant)| all.insert(cell, occupant));
        all
    }
}
