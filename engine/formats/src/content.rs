use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use jamscope_engine::maze::{Choices, Maze};
use jamscope_world::World;
use regex_lite::Regex;

use crate::atomic_file::is_stream;
use crate::files::{ron_file, world_file};
use crate::import::reader::FileData;
use crate::map_sources::with_paths;
use crate::recordings::{packed, pieces};
use crate::{
    AtomicFile, FileError, Format, Loss, ParseError, SourceFormat, disk, encoding, open_as_world,
    open_with, source_format,
};

/// What a file holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// One level.
    Maze(Box<Maze>),
    /// Many.
    World(Box<World>),
}

/// Reads a maze or a world from any file, as [`open_with`] does with the usual choices.
pub fn open(path: &Path) -> Result<Content, FileError> {
    open_with(path, &Choices::default()).map(|opened| opened.content)
}

/// Reads a text file in any encoding that a maze may have, with its lines ending in `\n`.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    encoding::text(&disk::read(path)?).map(Into::into).map_err(FileError::parsing(path))
}

/// Most JSON, tables and pictures in a game's folders are no levels, so the first two count only by
/// their content and pictures not at all.
fn is_level(path: &Path) -> bool {
    let has_level_inside = || {
        let bytes = pieces::read_enough(path).ok()?;
        SourceFormat::of_content(&FileData::new(path, &bytes).ok()?)
    };
    Format::of_path(path).is_some()
        || SourceFormat::is_named_as_level(path) && !SourceFormat::is_no_level(path)
        || disk::has_extension(path, &["json", "csv", "tsv"]) && has_level_inside().is_some()
}

/// LDtk keeps a project's backups in `NAME/backups`, or each in a folder `IID_DATE_TIME` elsewhere.
fn holds_backups(folder: &Path) -> bool {
    static BACKUP: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^[0-9a-f-]{36}_\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d").expect("it is a sound pattern")
    });
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let is_beside_project = || {
        disk::absolute(folder)
            .parent()
            .is_some_and(|own| own.with_added_extension("ldtk").is_file())
    };
    name == "backups" && is_beside_project() || BACKUP.is_match(&name)
}

/// The files in a folder and below it that are levels or recordings, in order. Hidden ones and
/// LDtk's backups are left out.
pub fn levels_in(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0
            || !entry.file_name().to_string_lossy().starts_with('.') && !holds_backups(entry.path())
    };
    let entries = walkdir::WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_shown);
    let mut levels = Vec::new();
    for entry in entries {
        let entry = entry.map_err(|error| FileError::Read {
            path: error.path().unwrap_or(folder).into(),
            cause: error.into(),
        })?;
        if entry.file_type().is_file() && is_level(entry.path()) {
            levels.push(entry.into_path());
        }
    }
    Ok(levels)
}

/// Reads a maze, as [`open`] does.
pub fn load(path: &Path) -> Result<Maze, FileError> {
    match open(path)? {
        Content::Maze(maze) => Ok(*maze),
        Content::World(_) => Err(FileError::NotAMaze { path: path.into() }),
    }
}

/// Reads a world, as [`open`] does.
pub fn load_world(path: &Path) -> Result<World, FileError> {
    match open_as_world(path, &Choices::default())?.content {
        Content::World(world) => Ok(*world),
        Content::Maze(_) => Err(FileError::NotAWorld { path: path.into() }),
    }
}

/// Reads a world from the text of its file.
pub fn parse_world(text: &str) -> Result<World, ParseError> {
    world_file::parse(&encoding::normalise(text))
}

/// The text of a world's file.
pub fn write_world(world: &World) -> String {
    world_file::write(world)
}

/// What [`save`] would not keep: what the format cannot hold, and the comments of a file that is
/// there already.
pub fn losses(maze: &Maze, path: &Path) -> Vec<Loss> {
    let of_format = format_for(path).into_iter().flat_map(|format| format.losses(maze));
    of_format.chain(world_losses(path)).collect()
}

/// What [`save_world`] would not keep: the comments of a file that is there already.
pub fn world_losses(path: &Path) -> Vec<Loss> {
    let existing = (Format::of_path(path) == Some(Format::Ron) && path.is_file())
        .then(|| read_text(path).ok());
    let commented = existing.flatten().filter(|text| ron_file::has_comments(text));
    commented.map(|_| Loss::Comments).into_iter().collect()
}

/// Writes a maze, atomically, in the format that the extension names, unless a file that Jamscope can
/// only import is there.
///
/// Ask [`losses`] first whether anything would be dropped.
pub fn save(maze: &Maze, path: &Path) -> Result<(), FileError> {
    let format =
        format_for(path).ok_or_else(|| FileError::UnknownExtension { path: path.into() })?;
    check_is_no_import(path)?;
    if format == Format::Ron
        && maze.recording().is_some_and(|own| !packed::fits_in_a_maze(&own.recording))
    {
        return Err(FileError::RecordingTooLong { path: path.into() });
    }
    let mut maze = maze.clone();
    if !is_stream(path) {
        maze.paths_mut().into_iter().for_each(|linked| *linked = disk::relative(linked, path));
    }
    AtomicFile::write(path, |file| file.write_all(format.write(&maze).as_bytes()))
}

/// A stream has no name to go by, and gets the format that holds everything.
fn format_for(path: &Path) -> Option<Format> {
    Format::of_path(path).or(is_stream(path).then_some(Format::Ron))
}

fn check_is_no_import(path: &Path) -> Result<(), FileError> {
    source_format(path)
        .map_or(Ok(()), |format| Err(FileError::WouldReplaceImport { path: path.into(), format }))
}

/// Writes a world, atomically, to a `.ron` file.
pub fn save_world(world: &World, path: &Path) -> Result<(), FileError> {
    if format_for(path) != Some(Format::Ron) {
        return Err(FileError::WorldExtension { path: path.into() });
    }
    check_is_no_import(path)?;
    let named =
        |linked: &Path| if is_stream(path) { linked.into() } else { disk::relative(linked, path) };
    let text = write_world(&with_paths(world.clone(), named));
    AtomicFile::write(path, |file| file.write_all(text.as_bytes()))
}
