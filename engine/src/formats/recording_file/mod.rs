//! Recordings: CSV with a header, and the trajectory text of PedPy and PeTrack.

mod header;
pub(super) mod packed;
mod rows;

use std::path::Path;

use header::{ColumnIndices, Header};

use super::{
    Content, FileError, ParseError, SourceFormat, Summary, disk,
    import::{listing, reader::Reader},
    read_text,
    table::{Row, SAMPLE_LINES, Table},
};
use crate::{
    maze::Maze,
    recording::{Columns, Preamble, Recorded, Store, StoreError, TimeUnit},
};

/// Samples that are this many seconds apart are more likely milliseconds or frames.
const DOUBTFUL_INTERVAL: f64 = 5.0;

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
    Header::find(table).ok_or_else(|| FileError::Import { path: path.into(), cause: cause.into() })
}

fn read(text: &str, path: &Path, columns: &Columns) -> Result<(Recorded, Summary), FileError> {
    let table = Table::new(text);
    let header = find_header(table, path)?;
    let unclear = |reason| FileError::UnclearColumns {
        path: path.into(),
        reason,
        names: header.names.clone(),
    };
    let mut layout = header.layout(columns).map_err(unclear)?;
    let mut store = rows::read(table, &header, layout).map_err(FileError::parsing(path))?;
    let mut summary = Summary::new(SourceFormat::Recording);
    if let Some(z) =
        header.z().filter(|&z| columns.y.is_none() && z != layout.y && store.is_level())
    {
        let upright = rows::read(table, &header, ColumnIndices { y: z, ..layout }).ok();
        if let Some(upright) = upright.filter(|store| !store.is_level()) {
            summary.notes.push(format!(
                "`{}` never changes, so it is taken for the height.",
                header.names[layout.y]
            ));
            (store, layout.y) = (upright, z);
        }
    }
    summary.notes.extend(strays(&store));
    let preamble = Preamble {
        columns: header.columns(layout),
        fps: stated_rate(table),
        metres_per_unit: header.metres_per_unit(layout.x),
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
    let unused = header
        .names
        .iter()
        .enumerate()
        .filter(|(index, name)| !used.contains(index) && !name.is_empty());
    summary.ignored =
        unused.map(|(_, name)| super::Ignored { kind: "column", name: name.clone() }).collect();
    summary.files = vec![disk::absolute(path)];
    let recorded = Recorded::new(recording, Some(disk::absolute(path)));
    if recorded.start() != 0.0 {
        summary.notes.push(format!("Its `{time}` {} is tick 0.", recorded.start()));
    }
    Ok((recorded, summary))
}

/// A name that is spelled another way in one row would pass for another agent.
fn strays(store: &Store) -> Option<String> {
    let (names, agents) = store.strays();
    let quoted = names.iter().map(|name| format!("`{}`", name.escape_debug()));
    (1..agents)
        .contains(&names.len())
        .then(|| format!("These agents have only one row each: {}.", listing(quoted, names.len())))
}

/// Reads the frame rate from a comment such as `# framerate: 25 fps`.
fn stated_rate(table: Table) -> Option<f64> {
    table.rows().take(SAMPLE_LINES).filter(Row::is_comment).find_map(|row| {
        let comment = row.text.to_lowercase();
        let rest = comment.trim_start_matches(['#', ' ', '"']);
        let rest =
            ["framerate", "frame rate", "fps"].iter().find_map(|word| rest.strip_prefix(word))?;
        let digits = rest
            .trim_start_matches([':', '=', ' ', '\t'])
            .split(|letter: char| !letter.is_ascii_digit() && letter != '.' && letter != ',')
            .next()?;
        digits.trim_end_matches(',').replace(',', ".").parse().ok()
    })
}
