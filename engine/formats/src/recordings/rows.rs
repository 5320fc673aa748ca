//! A recording's rows, read into a store.

use rayon::prelude::*;

use glam::DVec3;
use jamscope_engine::recording::{Details, RawSample, TimeUnit};

use super::details::DetailColumns;
use super::header::{ColumnIndices, Header};
use crate::ParseError;
use crate::error::counted;
use crate::table::{Numbers, Row, TextTable};

/// Beyond this, whole numbers are no longer exact.
pub const LARGEST: f64 = 1e15;

pub fn data<'a>(
    table: TextTable<'a>,
    header: &Header,
    layout: ColumnIndices,
) -> impl Iterator<Item = Row<'a>> {
    table.rows().filter(move |row| is_below_header(row, header, layout))
}

pub fn is_below_header(row: &Row, header: &Header, layout: ColumnIndices) -> bool {
    // Logs that were joined repeat their header.
    row.line > header.line && is_data(row, header, layout) && row.filled() != header.names
}

/// A name may start with `#`, so that alone makes no comment.
pub fn is_data(row: &Row, header: &Header, layout: ColumnIndices) -> bool {
    let is_named_so =
        || layout.id == 0 && row.fields.len() == header.names.len() && row.count_numbers() >= 3;
    row.is_data() || is_named_so() && header.is_exact && !row.field(0).starts_with("# ")
}

/// A row that has been read.
#[derive(Clone, Copy)]
pub struct ReadRow<'a> {
    pub name: &'a str,
    pub line: usize,
    pub sample: RawSample,
    pub details: Option<&'a Details>,
}

#[derive(Default)]
pub struct ReadRows {
    names: String,
    /// Each row's line and sample, and where its name ends.
    rows: Vec<(usize, RawSample, usize)>,
    /// One for each row, or none if the table has no such columns.
    details: Vec<Details>,
}

impl ReadRows {
    pub fn add(
        &mut self,
        row: &Row,
        reader: &mut RowReader,
        header: &Header,
    ) -> Result<(), ParseError> {
        let (name, sample) = reader.read(row, header)?;
        if reader.has_details {
            self.details.push(reader.details.read(row, header, &mut reader.numbers)?);
        }
        self.names.push_str(name);
        self.rows.push((row.line, sample, self.names.len()));
        Ok(())
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = ReadRow<'_>> {
        let mut start = 0;
        self.rows.iter().enumerate().map(move |(index, &(line, sample, end))| {
            let name = &self.names[std::mem::replace(&mut start, end)..end];
            ReadRow { name, line, sample, details: self.details.get(index) }
        })
    }
}

/// Reads the rows of one table, one after another.
#[derive(Clone)]
pub struct RowReader {
    pub layout: ColumnIndices,
    pub numbers: Numbers,
    details: DetailColumns,
    has_details: bool,
    width: Option<usize>,
}

impl RowReader {
    pub fn new(table: TextTable, header: &Header, layout: ColumnIndices) -> Self {
        let details = DetailColumns::of(header, layout);
        let has_details = details.used().next().is_some();
        Self {
            has_details,
            layout,
            numbers: table.numbers(),
            details,
            width: header.is_exact.then_some(header.names.len()),
        }
    }

    /// Reads parts of a table on every core, with the results of reading them one after another.
    pub fn read_parts<P: Sync, T: Send>(
        &mut self,
        parts: &[P],
        read: impl Fn(&mut Self, &P) -> T + Sync,
    ) -> Vec<T> {
        let start = self.clone();
        let on_its_own = |part| {
            let mut reader = start.clone();
            (read(&mut reader, part), reader)
        };
        let guesses: Vec<_> = parts.par_iter().map(on_its_own).collect();
        // Early rows show how the later ones must be written. A part that was read without knowing that is read again.
        let result = |(part, (guess, after)): (&P, (T, Self))| {
            if (&self.numbers, self.width) != (&start.numbers, start.width) {
                return read(self, part);
            }
            *self = after;
            guess
        };
        parts.iter().zip(guesses).map(result).collect()
    }

    /// An agent's name, and where the row puts it.
    #[inline(always)]
    fn read<'a>(
        &mut self,
        row: &'a Row,
        header: &Header,
    ) -> Result<(&'a str, RawSample), ParseError> {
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
        Ok((name, sample))
    }
}

/// A table that has been through a data frame may write 7 as 7.0.
pub fn plain_id(field: &str) -> Result<&str, &'static str> {
    let whole = Some(field)
        .filter(|field| field.bytes().any(|byte| matches!(byte, b'.' | b',')))
        .and_then(|field| field.split_once(['.', ',']))
        .filter(|(whole, rest)| {
            whole.parse::<i64>().is_ok() && rest.bytes().all(|byte| byte == b'0')
        });
    match field {
        "" | "#N/A" | "#REF!" | "#VALUE!" => Err("is missing"),
        _ => Ok(whole.map_or(field, |parts| parts.0)),
    }
}
