//! The end of a log whose writer stopped in the middle of a row.

use super::header::{ColumnIndices, Header};
use super::rows;
use crate::table::{Row, TextTable, number};

/// It takes this many rows to show how a log writes its numbers.
const TELLING_ROWS: usize = 8;

#[derive(Clone, Copy)]
pub struct CutOffRow {
    /// The row that is cut off.
    pub line: usize,
    /// The first row to leave out: that one, or the first of its tick.
    pub from_line: usize,
}

/// The rows that follow one another at one time.
#[derive(Clone, Copy, Default)]
struct TickRows {
    time: f64,
    line: usize,
    rows: usize,
}

impl CutOffRow {
    pub fn find(table: TextTable, header: &Header, layout: ColumnIndices) -> Option<Self> {
        let data = || rows::data(table, header, layout);
        let last = (!table.ends_its_last_line()).then(|| data().last())??;
        let whole = || data().take_while(|row| row.line < last.line);
        let width = whole().next()?.filled().len();
        let is_cut = last.fields.len() < width
            || last.fields.len() == width
                && layout.used().skip(2).any(|column| column == width - 1)
                && is_unfinished(&last, whole(), layout.id);
        if !is_cut {
            return None;
        }

        let (mut before, mut latest) = (TickRows::default(), TickRows::default());
        for row in whole() {
            let time = number(row.field(layout.time))?;
            if latest.rows > 0 && time < latest.time {
                // The rows go agent by agent, so no tick is at the end.
                return Some(Self { line: last.line, from_line: last.line });
            } else if latest.rows == 0 || time > latest.time {
                (before, latest) = (latest, TickRows { time, line: row.line, rows: 0 });
            }
            latest.rows += 1;
        }
        let own_time =
            number(last.field(layout.time)).filter(|_| layout.time + 1 < last.fields.len());
        // A tick that lacks more than this row would have agents vanish that were only not written.
        let is_partial =
            own_time.is_none_or(|time| time == latest.time) && latest.rows + 1 < before.rows;
        let from_line = if is_partial { latest.line } else { last.line };
        Some(Self { line: last.line, from_line })
    }
}

/// Whether a row's last number is none, has fewer decimals than any above it, or has lost digits
/// before its point and so leaps from its agent's last position.
fn is_unfinished<'a>(last: &Row, above: impl Iterator<Item = Row<'a>>, id: usize) -> bool {
    let column = last.fields.len() - 1;
    let field = last.field(column);
    let Some(value) = number(field).filter(|_| !field.ends_with(['.', ','])) else { return true };
    let decimals = |field: &str| field.split_once(['.', ',']).map_or(0, |(_, rest)| rest.len());
    let (mut rows, mut fewest, mut own) = (0, usize::MAX, Vec::new());
    for row in above {
        (rows, fewest) = (rows + 1, fewest.min(decimals(row.field(column))));
        own.extend(number(row.field(column)).filter(|_| row.field(id) == last.field(id)));
    }
    let stride = own.windows(2).map(|pair| (pair[1] - pair[0]).abs()).reduce(f64::max);
    let has_leapt = own.last().zip(stride).is_some_and(|(&previous, stride)| {
        previous.abs() >= 5.0 * value.abs().max(1.0) && (value - previous).abs() > 3.0 * stride
    });
    rows >= TELLING_ROWS && decimals(field) < fewest || decimals(field) == 0 && has_leapt
}
