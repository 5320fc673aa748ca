//! A recording's rows, read into a store.

use glam::DVec2;

use super::{
    details::DetailColumns,
    header::{ColumnIndices, Header},
};
use crate::{
    formats::{
        ParseError,
        error::counted,
        table::{Row, Table},
    },
    recording::{Sample, Store, TimeUnit},
};

/// Beyond this, whole numbers are no longer exact.
const LARGEST: f64 = 1e15;

pub fn data<'a>(
    table: Table<'a>,
    header: &Header,
    layout: ColumnIndices,
) -> impl Iterator<Item = Row<'a>> {
    table.rows().filter(move |row| {
        // A name may start with `#`, and logs that were joined repeat their header.
        let is_named_so =
            layout.id == 0 && row.fields.len() == header.names.len() && row.count_numbers() >= 3;
        row.line > header.line
            && (row.is_data() || is_named_so && header.is_exact && !row.field(0).starts_with("# "))
            && row.filled() != header.names
    })
}

/// Reads the rows above the line `end`.
pub fn read(
    table: Table,
    header: &Header,
    layout: ColumnIndices,
    end: usize,
) -> Result<Store, ParseError> {
    let (mut numbers, mut store) = (table.numbers(), Store::default());
    let mut details = DetailColumns::of(header, layout);
    let mut width = header.is_exact.then_some(header.names.len());
    for row in data(table, header, layout).take_while(|row| row.line < end) {
        let width = *width.get_or_insert(row.filled().len());
        if row.filled().len() > width || row.fields.len() < width {
            return Err(row.fault(format!(
                "this row has {}, where {width} are expected",
                counted(row.filled().len(), "field")
            )));
        }
        let [time, x, y] = [layout.time, layout.x, layout.y].map(|column| {
            let value = numbers.read(&row, column, &header.names[column])?;
            let too_large = || row.fault(format!("`{}` is too large", row.field(column)));
            Some(value).filter(|value| value.abs() <= LARGEST).ok_or_else(too_large)
        });
        let sample = Sample { time: time? + 0.0, at: DVec2::new(x?, y?) };
        if layout.unit == TimeUnit::Ticks && sample.time.fract() != 0.0 {
            let (name, found) = (&header.names[layout.time], row.field(layout.time));
            return Err(row.fault(format!("`{name}` must be a whole number of ticks, not `{found}`; if it is in seconds, map it so")));
        }
        let name = plain_id(row.field(layout.id))
            .map_err(|cause| row.fault(format!("`{}` {cause}", header.names[layout.id])))?;
        let details = details.read(&row, &mut numbers)?;
        store.append(name, sample, details, row.line).map_err(|error| row.fault(error))?;
    }
    numbers.finish().map(|()| store)
}

/// A table that has been through a data frame may write 7 as 7.0.
fn plain_id(field: &str) -> Result<&str, &'static str> {
    let whole = field.split_once(['.', ',']).filter(|(whole, rest)| {
        whole.parse::<i64>().is_ok() && rest.bytes().all(|byte| byte == b'0')
    });
    match field {
        "" | "#N/A" | "#REF!" | "#VALUE!" => Err("is missing"),
        _ => Ok(whole.map_or(field, |parts| parts.0)),
    }
}
