//! Recordings: CSV with a header, and the trajectory text of PedPy and PeTrack.

mod comments;
mod cut_off;
mod details;
mod ground;
mod header;
mod order;
pub(super) mod packed;
mod rows;

use std::path::Path;

use cut_off::CutOff;
use details::DetailColumns;
use ground::Height;
use header::{ColumnIndices, Header};
use order::Order;

use super::{
    Content, FileError, ParseError, SourceFormat, Summary, disk,
    import::{listing, reader::Reader},
    read_text,
    table::{SAMPLE_LINES, Table, is_number},
};
use crate::{
    maze::Maze,
    recording::{Columns, Preamble, Recorded, Store, StoreError, TimeUnit},
};

/// Samples that are this many seconds apart are more likely milliseconds or frames.
const DOUBTFUL_INTERVAL: f64 = 5.0;
/// Positions that are this much narrower than they are long lie on a line.
const FLAT: f64 = 0.002;

pub(super) const READER: Reader = Reader {
    is_surely: |file| file.table().is_some_and(names_its_columns),
    is_perhaps: |file| file.table().is_some_and(could_be_one),
    read: |file, _| open_alone(file.text(), file.path),
    ..Reader::PLAIN
};

/// Reads a recording, placed a unit to a cell, and says what was assumed.
pub fn load_recording(path: &Path, columns: &Columns) -> Result<(Recorded, Summary), FileError> {
    read(&read_text(path)?, path, columns)
}

/// The names of a recording's columns, or their numbers where it has no header.
pub fn recording_columns(path: &Path) -> Result<Vec<String>, FileError> {
    find_header(Table::new(&read_text(path)?), path).map(|header| header.names)
}

pub(super) fn names_its_columns(table: Table) -> bool {
    Header::named(table).is_some()
}

/// Whether it has a few columns of numbers, under words or in PedPy's order. Whole numbers alone
/// under no header are sooner a grid.
fn could_be_one(table: Table) -> bool {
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
fn open_alone(text: &str, path: &Path) -> Result<(Content, Summary), FileError> {
    let (mut recorded, mut summary) = read(text, path, &Columns::default())?;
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

fn find_header(table: Table, path: &Path) -> Result<Header, FileError> {
    let cause = "it is no recording: it needs a header such as `tick,id,x,y`, and rows of numbers";
    let header = Header::find(table).map(|header| header.with_order_of(table));
    header.ok_or_else(|| FileError::Import { path: path.into(), cause: cause.into() })
}

fn read(text: &str, path: &Path, columns: &Columns) -> Result<(Recorded, Summary), FileError> {
    // After a crash, a file system may pad a log with zeros.
    let table = Table::new(text.trim_end_matches('\0'));
    let header = find_header(table, path)?;
    let unclear = |reason| FileError::UnclearColumns {
        path: path.into(),
        reason,
        names: header.names.clone(),
    };
    let mut layout = header.layout(columns).map_err(unclear)?;
    let mut summary = Summary::new(SourceFormat::Recording);
    let cut_off = CutOff::find(table, &header, layout);
    if let Some(CutOff { line, from_line }) = cut_off {
        let tick = if from_line < line { ", with the rest of its tick" } else { "" };
        summary.warn(format!("Line {line} is cut off, and is left out{tick}."));
    }
    let end = cut_off.map_or(usize::MAX, |cut_off| cut_off.from_line);
    let read_rows = |layout| rows::read(table, &header, layout, end);
    let mut store = read_rows(layout).map_err(FileError::parsing(path))?;
    match header.order.filter(|_| columns.time.is_none()) {
        Some(Order::FrameFirst) => summary.notes.push("It has no header. Its first column is taken for the frame, as in the ETH and UCY sets, since that gives the likelier tracks.".into()),
        Some(Order::Unclear) => summary.warn("It has no header, and either of its first two columns could be the id. The first is taken, as in PedPy; if that is wrong, choose the columns.".into()),
        _ => {}
    }
    if let Some(z) = header.z().filter(|z| columns.y.is_none() && ![layout.x, layout.y].contains(z))
        && let Ok(by_z) = read_rows(ColumnIndices { y: z, ..layout })
    {
        let [y_name, z_name] = [layout.y, z].map(|column| &header.names[column]);
        match Height::of(&store, &by_z) {
            Height::Y => {
                let how = if store.travel().y == 0.0 { "never" } else { "hardly" };
                summary.notes.push(format!("`{y_name}` {how} changes, so it is taken for the height."));
                (store, layout.y) = (by_z, z);
            }
            Height::Unclear if header.order.is_none() => summary.warn(format!(
                "Both `{y_name}` and `{z_name}` change. `{z_name}` is taken for the height; if it is not, choose it as the column for y."
            )),
            Height::Z | Height::Unclear => {}
        }
    }
    if header.z() == Some(layout.y) && store.extent().y <= FLAT * store.extent().x {
        summary.warn(format!(
            "`{}` never changes, so all agents are on one line. A 2D game should log x and y.",
            header.names[layout.y]
        ));
    }
    note_strays(&store, &mut summary);
    let preamble = Preamble {
        columns: header.columns(layout),
        fps: comments::frame_rate(table),
        metres_per_unit: header.metres_per_unit(layout.x).or(comments::metres_per_unit(table)),
    };
    let recording = store.recording(preamble).map_err(|error| match error {
        StoreError::TwoPlaces { line, .. } => {
            FileError::parsing(path)(ParseError::new(line, 1, error))
        }
        _ => FileError::Import { path: path.into(), cause: error.to_string() },
    })?;
    if columns.time.is_none()
        && layout.unit == TimeUnit::Seconds
        && recording.interval.is_some_and(|interval| interval >= DOUBTFUL_INTERVAL)
    {
        return Err(unclear(format!(
            "`{}` may be in ticks, seconds or milliseconds",
            header.names[layout.time]
        )));
    }

    let used = [layout.time, layout.id, layout.x, layout.y];
    let [time, id, x, y] = used.map(|column| &header.names[column]);
    let unit = layout.unit.name();
    summary.notes.insert(
        0,
        format!(
            "Agents: {}; positions: {}. Columns: {unit}=`{time}`, id=`{id}`, x=`{x}`, y=`{y}`.",
            recording.agents(),
            recording.samples()
        ),
    );
    let optional: Vec<_> = DetailColumns::of(&header, layout).used().collect();
    if !optional.is_empty() {
        let names = optional.iter().map(|&column| format!("`{}`", header.names[column]));
        summary.notes.insert(1, format!("It also gives {}.", listing(names, optional.len())));
    }
    let unused = header.names.iter().enumerate().filter(|(index, name)| {
        !used.contains(index) && !optional.contains(index) && !name.is_empty()
    });
    summary.ignored =
        unused.map(|(_, name)| super::Ignored { kind: "column", name: name.clone() }).collect();
    summary.files = vec![disk::absolute(path)];
    let recorded = Recorded::new(recording, Some(disk::absolute(path)));
    if recorded.start() != 0.0 {
        summary.notes.push(format!("Its `{time}` {} is tick 0.", recorded.start()));
    }
    Ok((recorded, summary))
}

/// A name that is spelled another way in one row would pass for another agent, and so would a total.
fn note_strays(store: &Store, summary: &mut Summary) {
    let (names, agents) = store.strays();
    if (1..agents).contains(&names.len()) {
        let quoted = names.iter().map(|name| format!("`{}`", name.escape_debug()));
        let note =
            format!("These agents have only one row each: {}.", listing(quoted, names.len()));
        if names.iter().all(|name| is_number(name)) {
            summary.notes.push(note)
        } else {
            summary.warn(note)
        }
    }
}
