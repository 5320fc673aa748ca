//! A recording's rows, read into a store.

use std::collections::HashSet;
use std::sync::Arc;

use glam::DVec3;
use jamscope_engine::recording::{Details, RawSample, Store, StoreError, TimeUnit};

use super::details::DetailColumns;
use super::header::{ColumnIndices, Header};
use crate::ParseError;
use crate::error::counted;
use crate::table::{Numbers, Row, Table};

/// Beyond this, whole numbers are no longer exact.
pub const LARGEST: f64 = 1e15;

pub fn data<'a>(
    table: Table<'a>,
    header: &Header,
    layout: ColumnIndices,
) -> impl Iterator<Item = Row<'a>> {
    // Logs that were joined repeat their header.
    table.rows().filter(move |row| {
        row.line > header.line && is_data(row, header, layout) && row.filled() != header.names
    })
}

/// A name may start with `#`, so that alone makes no comment.
pub fn is_data(row: &Row, header: &Header, layout: ColumnIndices) -> bool {
    let is_named_so =
        || layout.id == 0 && row.fields.len() == header.names.len() && row.count_numbers() >= 3;
    row.is_data() || is_named_so() && header.is_exact && !row.field(0).starts_with("# ")
}

/// Reads the rows above the line `end`, in whatever order they are. It also gives the lines of the stray
/// rows, which it leaves out.
pub fn read(
    table: Table,
    header: &Header,
    layout: ColumnIndices,
    end: usize,
) -> Result<(Store, Vec<usize>), ParseError> {
    let rows = || data(table, header, layout).take_while(|row| row.line < end);
    let reader = || RowReader::new(table, header, layout);
    // Most files are in order and have no stray, and are read only once.
    let without = |strays: &Strays| {
        if let Some(filled) = fill(reader(), header, rows(), strays)? {
            return Ok(filled);
        }
        let mut timing = reader();
        let timed = rows().map(|row| Ok((timing.read(&row, header)?.1.time, row)));
        let mut timed = timed.collect::<Result<Vec<_>, ParseError>>()?;
        timed.sort_by(|a, b| a.0.total_cmp(&b.0));
        fill(reader(), header, timed.into_iter().map(|(_, row)| row), strays)
            .map(Option::unwrap_or_default)
    };
    let filled = without(&Strays::new())?;
    let strays =
        Strays::from_iter(filled.0.strays().into_iter().map(|(name, time)| (name, time.to_bits())));
    if strays.is_empty() {
        Ok(filled)
    } else {
        drop(filled);
        without(&strays)
    }
}

/// Each by its agent's name and the bits of its time.
type Strays = HashSet<(Arc<str>, u64)>;

/// `None` if an agent's rows are not in order of time.
fn fill<'a>(
    mut reader: RowReader,
    header: &Header,
    rows: impl Iterator<Item = Row<'a>>,
    strays: &Strays,
) -> Result<Option<(Store, Vec<usize>)>, ParseError> {
    let (mut store, mut left_out, mut time) = (Store::default(), Vec::new(), None);
    for row in rows {
        let (name, sample, details) = reader.read(&row, header)?;
        if time.replace(sample.time) != Some(sample.time) {
            store.complete_tick();
        }
        let is_stray = !strays.is_empty() && strays.contains(&(name.into(), sample.time.to_bits()));
        match if is_stray {
            Err(StoreError::Stray)
        } else {
            store.add(name, sample, details, row.line)
        } {
            Ok(()) => {}
            Err(StoreError::Stray) => left_out.push(row.line),
            Err(StoreError::OutOfOrder) => return Ok(None),
            Err(error) => return Err(row.fault(error)),
        }
    }
    store.complete_tick();
    left_out.sort_unstable();
    reader.numbers.finish().map(|()| Some((store, left_out)))
}

/// Reads the rows of one table, one after another.
pub struct RowReader {
    pub layout: ColumnIndices,
    pub numbers: Numbers,
    details: DetailColumns,
    width: Option<usize>,
}

impl RowReader {
    pub fn new(table: Table, header: &Header, layout: ColumnIndices) -> Self {
        Self {
            layout,
            numbers: table.numbers(),
            details: DetailColumns::of(header, layout),
            width: header.is_exact.then_some(header.names.len()),
        }
    }

    /// An agent's name, and what the row says of it.
    pub fn read<'a>(
        &mut self,
        row: &'a Row,
        header: &Header,
    ) -> Result<(&'a str, RawSample, Option<Details>), ParseError> {
        let (layout, width) = (self.layout, *self.width.get_or_insert(row.filled().len()));
        if row.filled().len() > width || row.fields.len() < width {
            return Err(row.fault(format!(
                "this row has {}, where {width} are expected",
                counted(row.filled().len(), "field")
            )));
        }
        let mut number = |column: usize| {
            let value = self.numbers.read(row, column, &header.names[column])?;
            let too_large = || row.fault(format!("`{}` is too large", row.field(column)));
            Some(value).filter(|value| value.abs() <= LARGEST).ok_or_else(too_large)
        };
        let time = number(layout.time)? + 0.0;
        let sample = RawSample {
            time,
            at: DVec3::new(
                number(layout.x)?,
                number(layout.y)?,
                layout.z.map_or(Ok(0.0), |(z, _)| number(z))?,
            ),
        };
        if layout.unit == TimeUnit::Ticks && time != time as i64 as f64 {
            let (name, found) = (&header.names[layout.time], row.field(layout.time));
            return Err(row.fault(format!("`{name}` must be a whole number of ticks, not `{found}`; if it is in seconds, map it so")));
        }
        let name = plain_id(row.field(layout.id))
            .map_err(|cause| row.fault(format!("`{}` {cause}", header.names[layout.id])))?;
        Ok((name, sample, self.details.read(row, header, &mut self.numbers)?))
    }
}

/// A table that has been through a data frame may write 7 as 7.0.
pub fn plain_id(field: &str) -> Result<&str, &'static str> {
    let whole = field.split_once(['.', ',']).filter(|(whole, rest)| {
        whole.parse::<i64>().is_ok() && rest.bytes().all(|byte| byte == b'0')
    });
    match field {
        "" | "#N/A" | "#REF!" | "#VALUE!" => Err("is missing"),
        _ => Ok(whole.map_or(field, |parts| parts.0)),
    }
}
