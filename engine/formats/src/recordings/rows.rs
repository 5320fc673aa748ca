//! A recording's rows, read into a store.

use glam::DVec2;
use jamscope_engine::recording::{Details, Sample, Store, TimeUnit};

use super::{
    details::DetailColumns,
    header::{ColumnIndices, Header},
};
use crate::{
    ParseError,
    error::counted,
    table::{Numbers, Row, Table},
};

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

/// Reads the rows above the line `end`.
pub fn read(
    table: Table,
    header: &Header,
    layout: ColumnIndices,
    end: usize,
) -> Result<Store, ParseError> {
    let (mut reader, mut store) = (RowReader::new(table, header, layout), Store::default());
    for row in data(table, header, layout).take_while(|row| row.line < end) {
        let (name, sample, details) = reader.read(&row, header)?;
        store.append(name, sample, details, row.line).map_err(|error| row.fault(error))?;
    }
    reader.numbers.finish().map(|()| store)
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
    ) -> Result<(&'a str, Sample, Option<Details>), ParseError> {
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
        let sample = Sample { time, at: DVec2::new(number(layout.x)?, number(layout.y)?) };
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
