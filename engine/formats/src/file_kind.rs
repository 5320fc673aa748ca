//! Tells what a file holds, so that an output replaces only one of its own kind.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::files::{
    field_csv, measure_csv, report_file, ron_file, table_csv, trace_csv, world_file,
};
use crate::import::reader::FileData;
use crate::recordings::pieces;
use crate::{Format, SourceFormat, encoding};

/// Most kinds show in so many bytes, which spares reading a long trace.
const START_BYTES: u64 = 1 << 20;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A maze in one of Jamscope's own formats.
    Maze,
    /// A world.
    World,
    /// The travel that is declared for an imported world.
    Travel,
    /// A bug report as text.
    Report,
    /// A picture that Jamscope has drawn.
    Picture,
    /// The positions of a run, as Jamscope writes them.
    Trace,
    /// What gauges have read.
    Readings,
    /// A table of travel times.
    TravelTimes,
    /// A number for each cell.
    Field,
    /// A world's table of maps.
    MapTable,
    /// The figures that a check is compared with.
    Baseline,
    /// A check's verdicts as JUnit XML.
    JUnit,
    /// A web page that Jamscope has made.
    Page,
    /// A file that connects a game.
    Client,
    /// A file that Jamscope only reads.
    Imported(SourceFormat),
    /// Anything else.
    Other,
}

impl FileKind {
    /// Tells a file by its content. One that cannot be read is [`Self::Other`].
    pub fn of(path: &Path) -> Self {
        let mut start = Vec::new();
        if File::open(path).and_then(|file| file.take(START_BYTES).read_to_end(&mut start)).is_err()
        {
            return Self::Other;
        }
        let result = Self::of_result(&encoding::normalise(&String::from_utf8_lossy(&start)));
        result.or_else(|| Self::of_document(path)).unwrap_or(Self::Other)
    }

    fn of_result(start: &str) -> Option<Self> {
        let header = start.lines().next()?;
        let is_baseline = || {
            let mut keys = start.split('"').skip(1).step_by(2);
            start.starts_with('{') && keys.next() == Some("version") && keys.next() == Some("mazes")
        };
        Some(match header {
            _ if trace_csv::is_start_of_one(start) => Self::Trace,
            measure_csv::TRAVEL_HEADER => Self::TravelTimes,
            _ if measure_csv::is_header_of_readings(header) => Self::Readings,
            _ if table_csv::is_header(header) => Self::MapTable,
            _ if is_baseline() => Self::Baseline,
            _ if header.starts_with("<?xml") && start.contains("name=\"jamscope check\"") => {
                Self::JUnit
            }
            _ if header.starts_with("<!DOCTYPE") && start.contains(" – Jamscope</title>") => {
                Self::Page
            }
            _ if header.contains("agents to Jamscope") => Self::Client,
            _ => return None,
        })
    }

    fn of_document(path: &Path) -> Option<Self> {
        let bytes = pieces::read_enough(path).ok()?;
        if report_file::is_png(&bytes) {
            return report_file::text_in(&bytes).ok()?.map(|_| Self::Picture);
        }
        let file = FileData::new(path, &bytes).ok()?;
        let text = file.text();
        Some(match SourceFormat::of(&file) {
            _ if field_csv::is_one(text) => Self::Field,
            _ if world_file::is_travel_file(text) => Self::Travel,
            Some(format) => Self::Imported(format),
            None if report_file::holds_report(text) => Self::Report,
            None if ron_file::is_ron(text) && ron_file::holds_world(text) => Self::World,
            // A maze with a mistake in it is still a maze, but a game's own RON files are not.
            None if ron_file::is_ron(text)
                && text.contains("rows:")
                && text.contains("version:") =>
            {
                Self::Maze
            }
            None => Format::of_content(text)
                .unwrap_or(Format::Text)
                .parse(text)
                .ok()
                .map(|_| Self::Maze)?,
        })
    }

    /// What it is called, with its article.
    pub fn name(self) -> String {
        let name = match self {
            Self::Maze => "maze",
            Self::World => "world",
            Self::Travel => "travel file",
            Self::Report => "bug report",
            Self::Picture => "picture from Jamscope",
            Self::Trace => "trace",
            Self::Readings => "table of gauge readings",
            Self::TravelTimes => "table of travel times",
            Self::Field => "field",
            Self::MapTable => "table of maps",
            Self::Baseline => "baseline",
            Self::JUnit => "JUnit file",
            Self::Page => "web page from Jamscope",
            Self::Client => "game client",
            Self::Imported(SourceFormat::Ldtk) => return "an LDtk project".into(),
            Self::Imported(format) => format.name(),
            Self::Other => "file of another kind",
        };
        format!("a {name}")
    }
}
