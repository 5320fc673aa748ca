//! Recordings: CSV with a header, and the trajectory text of PedPy and PeTrack.

mod comments;
mod cut_off;
mod details;
mod directives;
mod filling;
mod header;
mod notes;
mod order;
pub(crate) mod packed;
pub(crate) mod pieces;
mod rows;
mod stream;
mod take;

use std::path::Path;

use cut_off::CutOffRow;
pub use details::NAMES as OPTIONAL_COLUMNS;
use filling::{Filled, Interruption, RowSource};
use header::Header;
use jamscope_engine::maze::Maze;
use jamscope_engine::recording::{Columns, Recorded, StoreError};
use order::ColumnOrder;
use pieces::Text;
pub use stream::{RecordingStream, StreamError};
pub use take::StreamEvent;

use crate::import::reader::Reader;
use crate::table::{SAMPLE_LINES, TextTable};
use crate::{Content, FileError, SourceFormat, Summary, disk, encoding, read_text};

pub(crate) const READER: Reader = Reader {
    has_signature: |file| directives::are_in(file.text()),
    is_surely: |file| file.table().is_some_and(names_its_columns),
    is_perhaps: |file| file.table().is_some_and(could_be_one),
    read: |file, _| {
        let is_long = pieces::opening(file.path).is_some();
        open_alone(
            file.text(),
            if is_long { Text::File(file.path) } else { Text::Whole(file.text()) },
            file.path,
        )
    },
    ..Reader::PLAIN
};

/// Reads a recording, placed a unit to a cell, and says what was assumed.
pub fn load_recording(path: &Path, columns: &Columns) -> Result<(Recorded, Summary), FileError> {
    let (opening, is_long) = opening_text(path)?;
    read(&opening, if is_long { Text::File(path) } else { Text::Whole(&opening) }, path, columns)
}

/// The start of a long recording, on open floor. It is `None` for any other file.
pub(crate) fn open_start(path: &Path) -> Option<(Content, Summary)> {
    let bytes = pieces::opening_of_recording(path)?;
    let text = encoding::text(&bytes).ok()?;
    open_alone(&text, Text::Whole(&text), path).ok()
}

/// A file's text, or the opening of a long one, and whether it is that.
fn opening_text(path: &Path) -> Result<(String, bool), FileError> {
    match pieces::opening(path) {
        Some(bytes) => Ok((encoding::text(&bytes).map_err(FileError::parsing(path))?.into(), true)),
        None => Ok((read_text(path)?, false)),
    }
}

/// The names of a recording's columns, or their numbers where it has no header.
pub fn recording_columns(path: &Path) -> Result<Vec<String>, FileError> {
    let (text, _) = opening_text(path)?;
    let lines = text.split_inclusive('\n').filter(|line| !line.starts_with(directives::MARK));
    find_header(TextTable::new(&String::from_iter(lines)), path).map(|header| header.names)
}

pub(crate) fn names_its_columns(table: TextTable) -> bool {
    Header::named(table).is_some()
}

/// Whether it has a few columns of numbers, under words or in PedPy's order. Whole numbers alone
/// under no header are sooner a grid.
fn could_be_one(table: TextTable) -> bool {
    Header::find(table).is_some_and(|header| {
        let rows: Vec<_> = table
            .rows()
            .filter(|row| row.line > header.line && row.is_data())
            .take(SAMPLE_LINES)
            .collect();
        let has_fraction = rows
            .iter()
            .flat_map(|row| &row.fields)
            .any(|field| field.len() > 2 && field.contains(['.', ',']));
        let has_words = header
            .names
            .get(4)
            .or(header.names.first())
            .is_some_and(|name| name != "id" && name.parse::<u32>().is_err());
        header.names.len() >= 4
            && rows.iter().all(|row| row.count_numbers() >= 3)
            && (has_fraction || has_words)
    })
}

/// A recording with no maze, on open floor.
fn open_alone(opening: &str, text: Text, path: &Path) -> Result<(Content, Summary), FileError> {
    let (mut recorded, mut summary) = read(opening, text, path, &Columns::default())?;
    let stated = recorded.placement.fps;
    recorded.fit();
    if let Some(fps) = recorded.placement.fps.filter(|_| stated.is_none()) {
        summary.notes.push(format!(
            "It states no frame rate; {fps:.0} a second is guessed from how fast its agents move."
        ));
    }
    let maze = Maze::around(recorded)
        .map_err(|cause| FileError::Import { path: path.into(), cause: cause.to_string() })?;
    Ok((Content::Maze(maze.into()), summary))
}

fn find_header(table: TextTable, path: &Path) -> Result<Header, FileError> {
    let cause = "it is no recording: it needs a header such as `tick,id,x,y`, and rows of numbers";
    let header = Header::find(table).map(|header| header.with_order_of(table));
    header.ok_or_else(|| FileError::Import { path: path.into(), cause: cause.into() })
}

fn read(
    opening: &str,
    text: Text,
    path: &Path,
    columns: &Columns,
) -> Result<(Recorded, Summary), FileError> {
    let (mut recorded, mut summary) = if directives::are_in(opening) {
        read_take(text, path, columns)
    } else {
        read_table(TextTable::new(opening.trim_end_matches('\0')), text, path, columns)
    }?;
    (recorded.path, summary.files) = (Some(disk::absolute(path)), vec![disk::absolute(path)]);
    Ok((recorded, summary))
}

fn read_take(text: Text, path: &Path, columns: &Columns) -> Result<(Recorded, Summary), FileError> {
    stream::read_whole(text, columns)
        .map_err(|cause| FileError::Import { path: path.into(), cause })
}

/// `table` is the opening of the text.
fn read_table(
    table: TextTable,
    text: Text,
    path: &Path,
    columns: &Columns,
) -> Result<(Recorded, Summary), FileError> {
    let header = find_header(table, path)?;
    let names = header.names.clone();
    let unclear =
        |reason| FileError::UnclearColumns { path: path.into(), reason, names: names.clone() };
    let header = header.with_optional(columns).map_err(unclear)?;
    let layout = header.without_empty_height(header.layout(columns).map_err(unclear)?, table);
    let mut summary = Summary::new(SourceFormat::Recording);
    let Filled { mut store, strays, cut_off, .. } =
        match (RowSource { text, opening: table, header: &header, layout }).fill() {
            Ok(filled) => filled,
            Err(Interruption::Fault(fault)) => return Err(FileError::parsing(path)(fault)),
            Err(Interruption::HasDirectives | Interruption::OutOfOrder) => {
                return read_take(text, path, columns);
            }
        };
    if let Some(CutOffRow { line, from_line }) = cut_off {
        let tick = if from_line < line { ", with the rest of its tick" } else { "" };
        summary.warn(format!("Line {line} is cut off, and is left out{tick}."));
    }
    match header.order.filter(|_| columns.time.is_none()) {
        Some(ColumnOrder::FrameFirst) => summary.notes.push("It has no header. Its first column is taken for the frame, as in the ETH and UCY sets, since that gives the likelier tracks.".into()),
        Some(ColumnOrder::Unclear) => summary.warn("It has no header, and either of its first two columns could be the id. The first is taken, as in PedPy; if that is wrong, choose the columns.".into()),
        _ => {}
    }
    notes::strays(&strays, &mut summary);
    let cause = if store.rows()[1] == 0 {
        "it has no rows below its header".into()
    } else {
        StoreError::TooManyAgents.to_string()
    };
    let recording = store
        .settle(header.preamble(layout, table))
        .ok_or(FileError::Import { path: path.into(), cause })?;
    notes::singles(&recording, &mut summary);
    if let Some(doubt) = notes::doubt_about_time(&recording, columns) {
        return Err(unclear(doubt));
    }
    let recorded = Recorded::new(recording, None);
    notes::contents(&header, layout, &recorded, &mut summary);
    Ok((recorded, summary))
}
