use std::{io::Write, path::Path};

use super::{
    AtomicFile, FileError, Format, Loss, ParseError, disk, encoding, ron_file, world_file,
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

/// Reads a maze or a world. The format is told by the content, then by the extension, and is else
/// a text maze.
pub fn open(path: &Path) -> Result<Content, FileError> {
    let bytes =
        disk::read_bounded(path).map_err(|cause| FileError::Read { path: path.into(), cause })?;
    let parsed = encoding::decode(bytes).and_then(|text| {
        match Format::of_content(&text).or(Format::of_path(path)).unwrap_or(Format::Text) {
            Format::Ron if ron_file::holds_world(&encoding::normalise(&text)) => {
                parse_world(&text).map(|world| Content::World(world.into()))
            }
            format => format.parse(&text).map(|maze| Content::Maze(maze.into())),
        }
    });
    parsed.map_err(|cause| FileError::Parse { path: path.into(), cause })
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
