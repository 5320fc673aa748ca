//! Grids from a spreadsheet: a field a cell.

use jamscope_engine::geometry::Size;
use jamscope_engine::maze::Maze;

use super::id_grid::IdGrid;
use super::reader::Reader;
use crate::error::counted;
use crate::files::rows;
use crate::files::text::LETTERS;
use crate::table::{Row, SAMPLE_LINES, Separator, TextTable, number};
use crate::{ParseError, recordings};

const EMPTY: char = ' ';

pub(super) const READER: Reader = Reader {
    is_surely: |file| {
        file.table().is_some_and(|table| is_one(table) && !recordings::names_its_columns(table))
    },
    read: |file, mut job| {
        let table = TextTable::new(file.text());
        let is_exported = |grid: &IdGrid| {
            let is_other =
                grid.fault.is_none() && (!is_one(table) || !job.choices.walls.is_empty());
            grid.is_from_tiled() || grid.is_from_ldtk || is_other
        };
        let mut sample = table.rows().take(SAMPLE_LINES);
        let is_plain = is_one(table)
            && job.choices.walls.is_empty()
            && !file.text().contains(['-', '\u{2212}'])
            && sample.all(|row| row.filled().len() == row.fields.len());
        let Some(grid) = (!is_plain).then(|| IdGrid::parse(table)).flatten().filter(is_exported)
        else {
            return job.finish_plain(parse(file.text()));
        };
        let maze = grid.into_level(&mut job)?.into_maze(&mut job)?;
        job.finish(maze)
    },
    ..Reader::PLAIN
};

/// The text maze's character for a field.
fn character(field: &str) -> Option<char> {
    match field {
        "" => Some(EMPTY),
        "0" => Some('.'),
        "1" => Some('#'),
        _ if field.len() == 1 && LETTERS.contains(field) => field.chars().next(),
        _ => [(0.0, '.'), (1.0, '#')]
            .into_iter()
            .find(|known| number(field) == Some(known.0))
            .map(|known| known.1),
    }
}

/// Words, or column letters; not a row with one slip in it.
fn is_title(row: &Row) -> bool {
    let strange: Vec<_> = row.fields.iter().filter(|field| character(field).is_none()).collect();
    let has_ground = row.fields.iter().any(|field| matches!(character(field), Some('#' | '.')));
    !has_ground
        && (strange.len() > 1
            || strange.iter().any(|field| field.chars().count() > 2 && !field.starts_with("#N")))
}

fn is_one(table: TextTable) -> bool {
    let rows =
        table.rows().take(SAMPLE_LINES).filter(|row| !is_title(row) && row.filled().len() > 1);
    let fields: Vec<_> = rows
        .flat_map(|row| row.fields.into_iter().take(SAMPLE_LINES))
        .filter(|field| !field.is_empty())
        .collect();
    let known = fields.iter().filter(|field| character(field).is_some()).count();
    // Spaces part no cells: in a text maze they are floor.
    table.separator != Separator::Spaces && known > 0 && 10 * known >= 9 * fields.len()
}

/// The maze, and notes on what was passed over.
fn parse(text: &str) -> Result<(Maze, Vec<String>), ParseError> {
    let (mut notes, mut lines, mut cells) = (Vec::new(), Vec::new(), Vec::<String>::new());
    for row in TextTable::new(text).rows() {
        let has_begun = cells.iter().rev().any(|row| !row.trim().is_empty());
        if !has_begun && is_title(&row) {
            notes.push(format!("Line {} is taken for a title.", row.line));
            (lines, cells) = Default::default();
        } else if has_begun || notes.is_empty() || !row.filled().is_empty() {
            let width = cells.first().map_or(row.fields.len(), String::len);
            Size::new(width as u64, cells.len() as u64 + 1).map_err(|error| row.fault(error))?;
            if row.fields.len() != width {
                return Err(row.fault(format!(
                    "this row has {}, but line {} has {width}",
                    counted(row.fields.len(), "cell"),
                    lines[0]
                )));
            }
            cells.push(characters(&row)?);
            lines.push(row.line);
        }
    }
    let (top, grid) = without_margin(&cells);
    let grid: Vec<_> = grid.iter().map(|row| row.replace(EMPTY, ".")).collect();
    let maze = rows::parse(&grid.iter().map(String::as_str).collect::<Vec<_>>());
    let line = |row: usize| lines.get(top + row).copied().unwrap_or(1);
    Ok((maze.map_err(|error| ParseError::new(line(error.row), 1, error.cause))?, notes))
}

fn characters(row: &Row) -> Result<String, ParseError> {
    let cell = |(column, field): (usize, &std::borrow::Cow<str>)| {
        character(field).ok_or_else(|| {
            let shown: String = field.chars().take(40).collect();
            let cause = format!("`{shown}` in column {column} is not a cell; use 1 for a wall, 0 or nothing for floor, or # . E G F b c z S");
            ParseError::new(row.line, row.text.find(&**field).map_or(0, |at| row.text[..at].chars().count()) + 1, cause)
        })
    };
    (1..).zip(&row.fields).map(cell).collect()
}

/// Where a sheet writes out all its floor, the empty rows and columns round it are no part of it.
/// Gives the number of rows cut from the top as well.
fn without_margin(cells: &[String]) -> (usize, Vec<&str>) {
    let is_filled = |row: &String| !row.trim().is_empty();
    let top = cells.iter().position(is_filled).unwrap_or(0);
    let rows = &cells[top..cells.iter().rposition(is_filled).map_or(0, |last| last + 1)];
    let span = |row: &String| (row.len() - row.trim_start().len(), row.trim_end().len());
    let is_solid =
        rows.iter().all(|row| span(row) == span(&rows[0]) && !row.trim().contains(EMPTY));
    if is_solid && rows.iter().any(|row| row.contains('.')) {
        (top, rows.iter().map(|row| row.trim()).collect())
    } else {
        (0, cells.iter().map(String::as_str).collect())
    }
}
