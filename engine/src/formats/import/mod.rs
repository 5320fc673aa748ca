//! Levels from other editors.
//!
//! Each reader makes a [`Level`](level::Level): walls, and the things that lie on them. What the
//! things become, how levels join into a world and what the summary says is shared.

mod atlas;
mod job;
mod kind;
mod ldtk;
mod level;
mod mask;
mod micromouse;
mod names;
mod offer;
mod openings;
mod pixels;
mod shape;
mod sheet;
mod summary;
mod tiled;

use std::path::Path;

pub(super) use job::Wanted;
pub use kind::SourceFormat;
pub use offer::{Candidate, ObjectType, Offer};
pub use pixels::{Image, load_image};
pub(super) use summary::listing;
pub use summary::{CutOff, Ignored, Summary};

use super::{Content, FileError};
use crate::maze::Choices;
use job::Job;

pub(super) fn from_png(
    path: &Path,
    bytes: &[u8],
    choices: &Choices,
) -> Result<(Content, Summary), FileError> {
    let mut job = Job::new(path, SourceFormat::Mask, choices);
    let level = mask::read(bytes, &mut job)?;
    let maze = level.into_maze(&mut job)?;
    job.finish(maze)
}

pub(super) fn from_text(
    path: &Path,
    text: &str,
    format: SourceFormat,
    choices: &Choices,
    wanted: Wanted,
) -> Result<(Content, Summary), FileError> {
    let mut job = Job::new(path, format, choices);
    let maze = match format {
        SourceFormat::Ldtk => return ldtk::read(text, job, wanted),
        SourceFormat::TiledWorld => return tiled::read_world(text, job),
        SourceFormat::Tiled => tiled::read(text, &mut job)?.into_maze(&mut job)?,
        SourceFormat::Micromouse => job.plain(micromouse::parse(text))?,
        _ => job.plain(sheet::parse(text))?,
    };
    job.finish(maze)
}
