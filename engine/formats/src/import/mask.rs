//! PNG masks: a pixel a cell.

use std::collections::BTreeSet;

use jamscope_engine::geometry::Grid;
use jamscope_engine::maze::{Tile, WallSource};

use super::job::ImportJob;
use super::level::ImportedLevel;
use super::offer::Guess;
use super::pixels::{self, Pixels};
use super::reader::Reader;
use super::{Purpose, WallCandidate};
use crate::FileError;
use crate::files::report_file;

/// A picture with more tints than this is a screenshot or a painting. Greys do not count, so that a
/// mask may have soft edges.
const MOST_TINTS: usize = 48;
const NO_MASK: &str = "this picture has too many colours to be plainly a mask, and holds no Jamscope report. If Jamscope made it, its data has been stripped, as some trackers and chat tools do; ask for the original, or for its .jam side file";

pub(super) const READER: Reader = Reader {
    is_surely: |file| report_file::is_png(file.bytes),
    read: |file, mut job| {
        let maze = read(file.bytes, &mut job)?.into_maze(&mut job)?;
        job.finish(maze)
    },
    ..Reader::PLAIN
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shade {
    Dark,
    Light,
    Clear,
}

impl Shade {
    const ALL: [Self; 3] = [Self::Dark, Self::Light, Self::Clear];

    fn of([red, green, blue, alpha]: [u8; 4]) -> Self {
        let luma = 299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue);
        match (alpha, luma) {
            (..128, _) => Self::Clear,
            (_, ..128_000) => Self::Dark,
            _ => Self::Light,
        }
    }

    fn source(self) -> WallSource {
        WallSource::Layer(["dark", "light", "transparent"][self as usize].into())
    }
}

pub(super) fn read(bytes: &[u8], job: &mut ImportJob) -> Result<ImportedLevel, FileError> {
    let unreadable = |cause| FileError::Picture { path: job.path.clone(), cause };
    let pixels = Pixels::open(bytes).map_err(unreadable)?;
    let (size, mut shades, mut tints) = (pixels.size, Vec::new(), BTreeSet::new());
    let see = |_, pixel @ [red, green, blue, alpha]: [u8; 4]| {
        shades.push(Shade::of(pixel));
        if tints.len() <= MOST_TINTS
            && alpha > 0
            && red.max(green).max(blue) - red.min(green).min(blue) > 4
        {
            tints.insert([red, green, blue]);
        }
    };
    pixels.visit(see).map_err(unreadable)?;

    let candidates = Shade::ALL.map(|shade| WallCandidate::choice(shade.source(), "pixels"));
    let guess = match Shade::ALL.map(|shade| shades.contains(&shade)) {
        _ if tints.len() > MOST_TINTS => Guess::Unclear(Vec::new(), NO_MASK),
        [false, true, true] => Guess::Sure(
            vec![Shade::Light.source()],
            "they are all that is drawn on a transparent ground",
        ),
        [true, true, true] => Guess::Weak(
            vec![Shade::Dark.source()],
            "the picture has dark, light and transparent pixels",
        ),
        _ => Guess::Sure(vec![Shade::Dark.source()], "a mask's walls are its dark pixels"),
    };
    let chosen = job.choose_walls(&candidates, guess)?;
    if job.purpose == Purpose::Preview {
        job.summary.picture = pixels::thinned(bytes).ok();
    }
    let is_floor =
        |shade: Shade| chosen.contains(&WallSource::Inverted(shade.source().name().into()));
    let is_inverted = Shade::ALL.into_iter().any(is_floor);
    let is_wall =
        Shade::ALL.map(|shade| chosen.contains(&shade.source()) || is_inverted && !is_floor(shade));
    job.took_walls(chosen);
    let mut shades = shades.into_iter();
    let tiles = Grid::from_fn(size, |_| {
        if shades.next().is_some_and(|shade| is_wall[shade as usize]) {
            Tile::Wall
        } else {
            Tile::Floor
        }
    });
    Ok(ImportedLevel::bare(tiles))
}
