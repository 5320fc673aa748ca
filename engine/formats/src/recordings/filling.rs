//! Fills a store with the rows of a table, in whatever order they are.

use std::collections::HashSet;
use std::sync::Arc;

use jamscope_engine::recording::{Store, StoreError};

use super::cut_off::CutOffRow;
use super::directives;
use super::header::{ColumnIndices, Header};
use super::pieces::{Piece, Text};
use super::rows::{self, ReadRow, ReadRows, RowReader};
use crate::ParseError;
use crate::table::TextTable;

/// Rows that are out of order are sorted in memory.
const MOST_SORTED: usize = 20_000_000;
/// So many pieces are read while the ones before them are stored.
const PIECES_AT_ONCE: usize = 4;

/// A table's text, and how it is written.
#[derive(Clone, Copy)]
pub struct RowSource<'a> {
    pub text: Text<'a>,
    pub opening: TextTable<'a>,
    pub header: &'a Header,
    pub layout: ColumnIndices,
}

#[derive(Default)]
pub struct Filled {
    pub store: Store,
    /// The lines of the stray rows, which are left out.
    pub strays: Vec<usize>,
    pub cut_off: Option<CutOffRow>,
    /// The time of the tick that is being added.
    time: Option<f64>,
}

/// Why a pass over the rows ends early.
pub enum Interruption {
    Fault(ParseError),
    OutOfOrder,
    /// It is no plain table, but a game's take.
    HasDirectives,
}

impl From<ParseError> for Interruption {
    fn from(error: ParseError) -> Self {
        Self::Fault(error)
    }
}

/// Each by its agent's name and the bits of its time.
type Strays = HashSet<(Arc<str>, u64)>;

impl RowSource<'_> {
    /// Most files are in order and have no stray, and are read only once.
    pub fn fill(self) -> Result<Filled, Interruption> {
        let filled = self.fill_without(&Strays::new())?;
        let strays = filled.store.strays().into_iter().map(|(name, time)| (name, time.to_bits()));
        let strays = Strays::from_iter(strays);
        if strays.is_empty() {
            return Ok(filled);
        }
        drop(filled);
        self.fill_without(&strays)
    }

    fn fill_without(self, strays: &Strays) -> Result<Filled, Interruption> {
        let mut filled = Filled::default();
        let in_order = self.read(|rows| rows.iter().try_for_each(|row| filled.add(row, strays)));
        filled.cut_off = match in_order {
            Err(Interruption::OutOfOrder) => {
                filled = Filled::default();
                self.fill_sorted(&mut filled, strays)?
            }
            other => other?,
        };
        filled.store.complete_tick();
        filled.strays.sort_unstable();
        Ok(filled)
    }

    fn fill_sorted(
        self,
        filled: &mut Filled,
        strays: &Strays,
    ) -> Result<Option<CutOffRow>, Interruption> {
        let (mut pieces, mut count) = (Vec::new(), 0);
        let cut_off = self.read(|rows| {
            count += rows.iter().len();
            if let Some(row) = rows.iter().next().filter(|_| count > MOST_SORTED) {
                let cause = format!("its rows are not in order of time, and more than {MOST_SORTED} cannot be sorted; sort them first");
                return Err(ParseError::new(row.line, 1, cause).into());
            }
            pieces.push(rows);
            Ok(())
        })?;
        let mut all = Vec::from_iter(pieces.iter().flat_map(ReadRows::iter));
        all.sort_by(|a, b| a.sample.time.total_cmp(&b.sample.time));
        all.into_iter().try_for_each(|row| filled.add(row, strays)).map(|()| cut_off)
    }

    /// Hands over the rows of one piece after another, up to any that is cut off.
    fn read(
        self,
        mut store: impl FnMut(ReadRows) -> Result<(), Interruption> + Send,
    ) -> Result<Option<CutOffRow>, Interruption> {
        let mut reader = RowReader::new(self.opening, self.header, self.layout);
        let (mut pieces, mut waiting, mut cut_off) = (self.text.pieces(), Vec::new(), None);
        loop {
            let read_more = || -> Result<_, ParseError> {
                let next = Result::<Vec<_>, _>::from_iter(pieces.by_ref().take(PIECES_AT_ONCE))?;
                Ok(reader.read_parts(&next, |reader, piece| self.read_piece(piece, reader)))
            };
            let store_all = || {
                waiting.drain(..).try_for_each(|(rows, end): (_, Result<_, _>)| {
                    store(rows)?;
                    end.map(|found| cut_off = found)
                })
            };
            let (stored, read) = rayon::join(store_all, read_more);
            stored?;
            waiting = read?;
            if waiting.is_empty() {
                reader.numbers.finish()?;
                return Ok(cut_off);
            }
        }
    }

    /// Its rows, and what ends them.
    fn read_piece(
        self,
        piece: &Piece,
        reader: &mut RowReader,
    ) -> (ReadRows, Result<Option<CutOffRow>, Interruption>) {
        let (table, mut read) =
            (self.opening.piece(&piece.text, piece.first_line), ReadRows::default());
        if matches!(self.text, Text::File(_)) && directives::are_in(&piece.text) {
            return (read, Err(Interruption::HasDirectives));
        }
        let cut_off =
            piece.is_last.then(|| CutOffRow::find(table, self.header, self.layout)).flatten();
        let (mut rows, end) = (table.row_reader(), cut_off.map_or(usize::MAX, |it| it.from_line));
        while let Some(row) = rows.next().filter(|row| row.line < end) {
            if rows::is_below_header(row, self.header, self.layout)
                && let Err(fault) = read.add(row, reader, self.header)
            {
                return (read, Err(fault.into()));
            }
        }
        (read, Ok(cut_off))
    }
}

impl Filled {
    fn add(&mut self, row: ReadRow, strays: &Strays) -> Result<(), Interruption> {
        let ReadRow { name, line, sample, details } = row;
        if self.time.replace(sample.time) != Some(sample.time) {
            self.store.complete_tick();
        }
        let is_stray = !strays.is_empty() && strays.contains(&(name.into(), sample.time.to_bits()));
        let added = if is_stray {
            Err(StoreError::Stray)
        } else {
            self.store.add(name, sample, details, line)
        };
        match added {
            Ok(()) => {}
            Err(StoreError::Stray) => self.strays.push(line),
            Err(StoreError::OutOfOrder) => return Err(Interruption::OutOfOrder),
            Err(error) => return Err(ParseError::new(line, 1, error).into()),
        }
        Ok(())
    }
}
