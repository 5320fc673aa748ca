//! The tile art that has been drawn for a world's maps, within a budget of memory.

use std::collections::HashMap;
use std::sync::Arc;

use glam::UVec2;
use jamscope_engine::geometry::Size;
use jamscope_engine::maze::Maze;
use jamscope_formats::{Art, ArtReader};
use jamscope_world::{ArtSource, Map};

use crate::render::Same;
use crate::render::relief::Bitmap;

/// What one view may ask for, and what is kept in all.
const VIEW_BYTES: usize = 96 << 20;
const SHELF_BYTES: usize = 160 << 20;

/// A map's art, at the size that a view has a use for.
#[derive(Clone)]
pub struct ArtWish {
    /// It stands for the map, and is another whenever the map has been read again.
    maze: Same<Maze>,
    source: ArtSource,
    pixels_a_cell: u32,
}

impl ArtWish {
    /// The size is rounded up to a power of two, so that a little zooming draws nothing again.
    pub(super) fn of(map: &Map, pixels_a_cell: f32) -> Option<Self> {
        let source = map.source().art.clone()?;
        let longest = map.size().width().max(map.size().height());
        let finest = source.cell_pixels.min(Art::LONGEST_SIDE / longest).max(1);
        let pixels_a_cell =
            (pixels_a_cell.clamp(1.0, 4096.0) as u32).next_power_of_two().min(finest);
        Some(Self { maze: Same(Arc::clone(map.stored_maze()?)), source, pixels_a_cell })
    }

    fn bytes(&self) -> usize {
        let pixels = self.maze.size().area() * self.pixels_a_cell.pow(2) as usize;
        4 * pixels.min(Art::LONGEST_SIDE.pow(2) as usize)
    }

    /// Keeps the first wish for each map. All get coarser until they fit the budget, and then the last go.
    pub(super) fn fitted(all: impl Iterator<Item = Self>) -> Vec<Self> {
        let mut wishes = Vec::<Self>::new();
        for wish in all {
            if wishes.iter().all(|other| other.maze != wish.maze) {
                wishes.push(wish);
            }
        }
        while wishes.iter().map(Self::bytes).sum::<usize>() > VIEW_BYTES {
            match wishes.iter().map(|wish| wish.pixels_a_cell).max() {
                Some(finest @ 2..) => wishes
                    .iter_mut()
                    .for_each(|wish| wish.pixels_a_cell = wish.pixels_a_cell.min(finest / 2)),
                _ => _ = wishes.pop(),
            }
        }
        wishes
    }

    /// Art of another size than the map would not lie on its cells, and is left out.
    pub fn draw(self, reader: &mut ArtReader) -> DrawnArt {
        let art = reader
            .read(&self.source, self.pixels_a_cell)
            .filter(|art| art.cells == self.maze.size());
        let vector = |size: Size| UVec2::new(size.width(), size.height());
        let bitmap =
            art.map(|art| Same(Bitmap { size: vector(art.size), pixels: art.pixels }.into()));
        DrawnArt { wish: self, bitmap }
    }
}

/// What has come of a wish.
#[derive(Clone)]
pub struct DrawnArt {
    wish: ArtWish,
    bitmap: Option<Same<Bitmap>>,
}

impl DrawnArt {
    fn bytes(&self) -> usize {
        self.wish.maze.size().area()
            + self.bitmap.as_ref().map_or(0, |bitmap| 4 * bitmap.pixels.len())
    }

    /// A map that has no art has none at any size.
    fn meets(&self, wish: &ArtWish) -> bool {
        self.wish.maze == wish.maze
            && (self.bitmap.is_none() || self.wish.pixels_a_cell == wish.pixels_a_cell)
    }
}

/// It is cheap to clone, since its clones share their bitmaps.
#[derive(Clone, Default)]
pub struct ArtShelf {
    /// Each with the count of `additions` when it came.
    drawn: HashMap<Same<Maze>, (u64, DrawnArt)>,
    additions: u64,
}

impl ArtShelf {
    pub(super) fn bitmap_of(&self, map: &Map) -> Option<&Same<Bitmap>> {
        map.source().art.as_ref()?;
        self.drawn.get(&Same(Arc::clone(map.stored_maze()?)))?.1.bitmap.as_ref()
    }

    pub fn bytes(&self) -> usize {
        self.drawn.values().map(|(_, drawn)| drawn.bytes()).sum()
    }

    /// The first wish for a map that has nothing yet.
    pub fn first_missing<'a>(&self, wishes: &'a [ArtWish]) -> Option<&'a ArtWish> {
        wishes.iter().find(|wish| !self.drawn.contains_key(&wish.maze))
    }

    /// The same, or else the first whose map has art of another size.
    pub fn first_unmet<'a>(&self, wishes: &'a [ArtWish]) -> Option<&'a ArtWish> {
        let is_met =
            |wish: &ArtWish| self.drawn.get(&wish.maze).is_some_and(|(_, own)| own.meets(wish));
        self.first_missing(wishes).or_else(|| wishes.iter().find(|wish| !is_met(wish)))
    }

    /// The oldest art that meets no wish makes room for it.
    pub fn add(&mut self, drawn: DrawnArt, wishes: &[ArtWish]) {
        self.additions += 1;
        self.drawn.insert(drawn.wish.maze.clone(), (self.additions, drawn));
        while self.bytes() > SHELF_BYTES {
            let spare =
                self.drawn.values().filter(|(_, own)| !wishes.iter().any(|wish| own.meets(wish)));
            let Some((_, oldest)) = spare.min_by_key(|(added, _)| *added) else { return };
            self.drawn.remove(&oldest.wish.maze.clone());
        }
    }

    /// Draws all that is wished for, for a picture that cannot wait for a later frame.
    pub fn fill(&mut self, wishes: &[ArtWish]) {
        let mut reader = ArtReader::default();
        while let Some(wish) = self.first_unmet(wishes) {
            self.add(wish.clone().draw(&mut reader), wishes);
        }
    }
}
