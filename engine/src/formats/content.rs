use std::{
    io::Write,
    path::{Path, PathBuf},
};

use super::{
    AtomicFile, FileError, Format, Loss, ParseError, Report, disk, encoding, report_file, ron_file,
    world_file,
};
use crate::{maze::Maze, world::World};

/// What a file holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// One level.
    Maze(Box<Maze>),
    /// Many.
    World(Box<World>),
}

/// Reads a maze or a world, from its own file or from a bug report. The format is told by the
/// content, then by the extension, and is else a text maze.
pub fn open(path: &Path) -> Result<Content, FileError> {
    open_with_report(path).map(|(content, _)| content)
}

/// Reads a file as [`open`] does, with the rest of the report if it is one.
pub fn open_with_report(path: &Path) -> Result<(Content, Option<Report>), FileError> {
    let bytes =
        disk::read_bounded(path).map_err(|cause| FileError::Read { path: path.into(), cause })?;
    if report_file::is_png(&bytes) {
        let parsed = report_file::text_in(&bytes)
            .and_then(|text| report_file::parse(&text).map_err(|it| it.cause));
        let (content, report) =
            parsed.map_err(|cause| FileError::Picture { path: path.into(), cause })?;
        return Ok((content, Some(report)));
    }
    let parsed = encoding::decode(bytes).and_then(|text| {
        let text = encoding::normalise(&text);
        if report_file::holds_report(&text) {
            return report_file::parse(&text).map(|(content, it)| (content, Some(it)));
        }
        let content =
            match Format::of_content(&text).or(Format::of_path(path)).unwrap_or(Format::Text) {
                Format::Ron if ron_file::holds_world(&text) => {
                    Content::World(parse_world(&text)?.into())
                }
                format => Content::Maze(format.parse(&text)?.into()),
            };
        Ok((content, None))
    });
    parsed.map_err(|cause| FileError::Parse { path: path.into(), cause })
}

/// Reads a text file in any encoding that a maze may have, with its lines ending in `\n`.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    let bytes =
        disk::read_bounded(path).map_err(|cause| FileError::Read { path: path.into(), cause })?;
    let text =
        encoding::decode(bytes).map_err(|cause| FileError::Parse { path: path.into(), cause })?;
    Ok(encoding::normalise(&text).to_string())
}

/// The files in a folder and below it that are named as levels are, in order. Hidden ones are left out.
pub fn levels_in(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let entries = walkdir::WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_shown);
    let mut levels = Vec::new();
    for entry in entries {
        let entry = entry.map_err(|it| FileError::Read {
            path: it.path().unwrap_or(folder).into(),
            cause: it.into(),
        })?;
        if entry.file_type().is_file() && Format::of_path(entry.path()).is_some() {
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
    match open(path)? {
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
    let of_format = Format::of_path(path).into_iter().flat_map(|format| format.losses(maze));
    of_format.chain(world_losses(path)).collect()
}

/// What [`save_world`] would not keep: the comments of a file that is there already.
pub fn world_losses(path: &Path) -> Vec<Loss> {
    let existing = (Format::of_path(path) == Some(Format::Ron) && path.is_file())
        .then(|| encoding::decode(disk::read_bounded(path).ok()?).ok());
    let commented = existing.flatten().filter(|text| ron_file::has_comments(text));
    commented.map(|_| Loss::Comments).into_iter().collect()
}

/// Writes a maze, atomically, in the format that the extension names.
///
/// Ask [`losses`] first whether anything would be dropped.
pub fn save(maze: &Maze, path: &Path) -> Result<(), FileError> {
    let format =
        Format::of_path(path).ok_or_else(|| FileError::UnknownExtension { path: path.into() })?;
    AtomicFile::write(path, |file| file.write_all(format.write(maze).as_bytes()))
}

/// Writes a world, atomically, to a `.ron` file.
pub fn save_world(world: &World, path: &Path) -> Result<(), FileError> {
    if Format::of_path(path) != Some(Format::Ron) {
        return Err(FileError::WorldExtension { path: path.into() });
    }
    AtomicFile::write(path, |file| file.write_all(write_world(world).as_bytes()))
}
