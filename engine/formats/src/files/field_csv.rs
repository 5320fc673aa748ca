use std::fmt::Display;
use std::io::{self, Write};

use jamscope_engine::geometry::{Cell, Direction, Rect, Size};

/// Writes a field as CSV: a line a row, no header, and nothing where a cell has no value.
pub fn write_field<T: Display>(
    mut out: impl Write,
    size: Size,
    value_at: impl Fn(Cell) -> Option<T>,
) -> io::Result<()> {
    for cell in size.cells() {
        if let Some(value) = value_at(cell) {
            write!(out, "{value}")?;
        }
        out.write_all(if cell.x + 1 == size.width() as i32 { b"\n" } else { b"," })?;
    }
    Ok(())
}

/// Whether a text is a field, and not a level saved from a spreadsheet or a table of other numbers.
///
/// The numbers of a field run downhill to its exits or, for distances to walls, to the halves beside
/// those. A level's numbers lie in flat stretches instead.
pub(crate) fn is_one(text: &str) -> bool {
    let number = |field: &str| match field {
        "" => Some(None),
        _ => field.parse().ok().filter(|value: &f32| *value >= 0.0).map(Some),
    };
    let row = |line: &str| line.split(',').map(number).collect::<Option<Vec<_>>>();
    let Some(rows) = text.lines().map(row).collect::<Option<Vec<_>>>() else { return false };
    let (width, height) = (rows.first().map_or(0, Vec::len) as i32, rows.len() as i32);
    let at = |cell: Cell| *rows.get(cell.y as usize)?.get(cell.x as usize)?;
    let all = Rect::new(Cell::new(0, 0), width, height);
    let numbered = || all.cells().filter_map(|cell| Some((cell, at(cell)?)));
    let (least, most) =
        numbered().fold((f32::MAX, 0.0), |(least, most), (_, own)| (own.min(least), own.max(most)));

    let runs_downhill = |(cell, own): (Cell, f32)| {
        // A way can go on beyond the edge, to the exit row or through the margin.
        let may_lead_out = most > 2.0 && !all.grown(-1).contains(cell);
        own == least
            || may_lead_out
            || Rect::new(cell, 1, 1).grown(1).cells().filter_map(at).any(|other| other < own)
    };
    let is_flat = |&(cell, own): &(Cell, f32)| {
        own.fract() == 0.0
            && [Direction::East, Direction::South]
                .iter()
                .any(|&side| at(cell.neighbour(side)) == Some(own))
    };
    // A recording with no header has a whole tick and id in each row, and then a position.
    let is_whole = |value: &Option<f32>| value.is_some_and(|value| value.fract() == 0.0);
    let is_recording = width >= 4
        && rows.iter().all(|row| row.iter().take(2).all(is_whole))
        && rows.iter().all(|row| row.iter().all(Option::is_some))
        && rows.is_sorted_by_key(|row| row[0])
        && 2 * rows.iter().filter(|row| !row.iter().take(4).all(is_whole)).count() > rows.len();
    let count = numbered().count();
    rows.iter().all(|row| row.len() as i32 == width)
        && !is_recording
        && (count == 0 || least <= 1.0)
        && numbered().all(runs_downhill)
        && (2 * numbered().filter(is_flat).count() <= count || is_even_slope(&rows))
}

/// Before a wide exit, a field's lines are level. They still rise by one from each to the next.
fn is_even_slope(rows: &[Vec<Option<f32>>]) -> bool {
    let across = rows.iter().flat_map(|row| row.windows(2).map(|pair| (pair[0], pair[1])));
    let down =
        rows.windows(2).flat_map(|pair| pair[0].iter().copied().zip(pair[1].iter().copied()));
    let mut steps = across.chain(down).filter_map(|(a, b)| Some((a? - b?).abs()));
    rows.iter().flatten().any(|&value| value > Some(1.0)) && steps.all(|step| step <= 1.001)
}
