//! From a path to what it holds, whatever the format.

use std::path::Path;

use jamscope_engine::maze::Choices;

use crate::files::{report_file, ron_file};
use crate::import::reader::FileData;
use crate::import::{self, Purpose, Wanted};
use crate::map_sources::{read_sources, with_paths};
use crate::recordings::{self, pieces};
use crate::{Content, FileError, Format, Report, SourceFormat, Summary, disk, parse_world};

/// All that was found in a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Opened {
    /// The maze or the world.
    pub content: Content,
    /// The rest of the report, if it is one.
    pub report: Option<Report>,
    /// What the import made of it, unless it is in one of Jamscope's own formats.
    pub summary: Option<Summary>,
}

/// Reads any file. The choices apply to levels from other editors, and to nothing else.
///
/// The format is told by the content, then by the extension, and is else a text maze. A folder of
/// Tiled maps is a world. A world's maps that follow files are brought up to date with them.
pub fn open_with(path: &Path, choices: &Choices) -> Result<Opened, FileError> {
    open_as(path, choices, Wanted::Maze, Purpose::Use)
}

/// The start of a long recording, to show while the rest is read. It is `None` for any other file.
pub fn open_start(path: &Path) -> Option<Opened> {
    let (content, mut summary) = recordings::open_start(path)?;
    summary.warn(
        "This is only the start of the recording. The rest follows once it has been read.".into(),
    );
    Some(Opened { content, report: None, summary: Some(summary) })
}

/// As [`open_with`], and the summary has the level's [picture](Summary::picture).
pub fn preview(path: &Path, choices: &Choices) -> Result<Opened, FileError> {
    open_as(path, choices, Wanted::Maze, Purpose::Preview)
}

/// As [`open_with`], but an LDtk project is a world even if it has only one level.
pub fn open_as_world(path: &Path, choices: &Choices) -> Result<Opened, FileError> {
    open_as(path, choices, Wanted::World, Purpose::Use)
}

/// The format of a file that Jamscope would import, and so will not save over. `None` for any other.
pub fn source_format(path: &Path) -> Option<SourceFormat> {
    disk::check_is_file(path).ok()?;
    let bytes = pieces::read_enough(path).ok()?;
    let is_report =
        report_file::is_png(&bytes) && !matches!(report_file::text_in(&bytes), Ok(None));
    SourceFormat::of(&FileData::new(path, &bytes).ok()?).filter(|_| !is_report)
}

/// Leaves a world's maps as it has stored them, so that files which name each other end somewhere.
pub(crate) fn open_without_sources(path: &Path, choices: &Choices) -> Result<Opened, FileError> {
    read_as(path, choices, Wanted::Maze, Purpose::Use)
}

fn open_as(
    path: &Path,
    choices: &Choices,
    wanted: Wanted,
    purpose: Purpose,
) -> Result<Opened, FileError> {
    let mut opened = read_as(path, choices, wanted, purpose)?;
    if let (Content::World(world), None) = (&mut opened.content, &opened.report) {
        world.follow_sources(&read_sources(world));
    }
    Ok(opened)
}

fn read_as(
    path: &Path,
    choices: &Choices,
    wanted: Wanted,
    purpose: Purpose,
) -> Result<Opened, FileError> {
    let imported = |(content, summary)| Opened { content, report: None, summary: Some(summary) };
    let reported = |(content, report)| Opened { content, report: Some(report), summary: None };
    if path.is_dir() {
        return import::read_folder(path, choices, purpose).map(imported);
    }
    let bytes = pieces::read_enough(path)?;
    if report_file::is_png(&bytes) {
        let unreadable = |cause| FileError::Picture { path: path.into(), cause };
        if let Some(text) = report_file::text_in(&bytes).map_err(unreadable)? {
            return report_file::parse(&text)
                .map(reported)
                .map_err(|error| unreadable(error.cause));
        }
    }
    let file = FileData::new(path, &bytes)?;
    let text = file.text();
    match SourceFormat::of(&file) {
        Some(format) => format.read(&file, choices, wanted, purpose).map(imported),
        None if report_file::holds_report(text) => {
            report_file::parse(text).map(reported).map_err(FileError::parsing(path))
        }
        None => {
            own_content(text, path).map(|content| Opened { content, report: None, summary: None })
        }
    }
}

fn own_content(text: &str, path: &Path) -> Result<Content, FileError> {
    let parsed = match Format::of_content(text).or(Format::of_path(path)).unwrap_or(Format::Text) {
        Format::Ron if ron_file::holds_world(text) => {
            let resolved = |world| with_paths(world, |linked| disk::resolve(linked, path));
            parse_world(text).map(|world| Content::World(resolved(world).into()))
        }
        format => format.parse(text).map(|mut maze| {
            maze.paths_mut().into_iter().for_each(|linked| *linked = disk::resolve(linked, path));
            Content::Maze(maze.into())
        }),
    };
    parsed.map_err(FileError::parsing(path))
}
