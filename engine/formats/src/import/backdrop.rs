//! A level as its editor draws it, for a preview to show the walls over.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::DVec2;
use jamscope_engine::geometry::{Random, Size};

use super::{Image, load_image};

const LONGEST_SIDE: f64 = 1024.0;
const MOST_PIXELS_A_CELL: f64 = 32.0;
/// Drawing stops after this many pixels, and loading after this many bytes of tiles.
const MOST_WORK: usize = 1 << 26;
const MOST_SHEET_BYTES: usize = 1 << 28;

pub struct Backdrop {
    image: Image,
    pixels_a_cell: DVec2,
    sheets: HashMap<PathBuf, Option<Rc<Image>>>,
    sheet_bytes: usize,
    work: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Flips {
    pub across: bool,
    pub down: bool,
    /// The axes are swapped before the other two apply.
    pub diagonally: bool,
}

/// A part of a picture, in its pixels.
pub struct Sprite {
    pub sheet: Rc<Image>,
    pub corner: DVec2,
    pub size: DVec2,
    pub flips: Flips,
}

impl Flips {
    /// Where a point of a tile comes to lie, both as shares of its size.
    pub fn apply(self, point: DVec2) -> DVec2 {
        self.mirror(self.swap(point))
    }

    fn mirror(self, point: DVec2) -> DVec2 {
        DVec2::select([self.across, self.down].into(), 1.0 - point, point)
    }

    fn swap(self, point: DVec2) -> DVec2 {
        if self.diagonally { DVec2::new(point.y, point.x) } else { point }
    }
}

impl Backdrop {
    pub fn new(cells: Size) -> Self {
        let extent = extent(cells);
        let scale = (LONGEST_SIDE / extent.max_element()).min(MOST_PIXELS_A_CELL);
        let pixels = (extent * if scale > 1.0 { scale.floor() } else { scale }).ceil();
        let size = Size::new(pixels.x as u64, pixels.y as u64).unwrap_or(Size::ONE);
        Self {
            image: Image { size, full_size: size, rgba: vec![0; 4 * size.area()] },
            pixels_a_cell: pixels / extent,
            sheets: HashMap::new(),
            sheet_bytes: 0,
            work: 0,
        }
    }

    /// A tileset's picture, if it is there and is a PNG.
    pub fn sheet(&mut self, path: &Path) -> Option<Rc<Image>> {
        if !self.sheets.contains_key(path) {
            let sheet =
                (self.sheet_bytes < MOST_SHEET_BYTES).then(|| load_image(path).ok()).flatten();
            self.sheet_bytes += sheet.as_ref().map_or(0, |sheet| sheet.rgba.len());
            self.sheets.insert(path.into(), sheet.map(Rc::new));
        }
        self.sheets[path].clone()
    }

    /// Draws between two corners, in cells.
    pub fn draw(&mut self, area: [DVec2; 2], sprite: &Sprite) {
        let Sprite { sheet, corner, size, flips } = sprite;
        let thinning = extent(sheet.size) / extent(sheet.full_size);
        self.paint(area, |share| {
            let at = (*corner + flips.swap(flips.mirror(share)) * *size) * thinning;
            let is_inside = at.min_element() >= 0.0 && at.cmplt(extent(sheet.size)).all();
            let start =
                is_inside.then(|| at.y as usize * sheet.size.width() as usize + at.x as usize);
            start.map_or([0; 4], |start| sheet.rgba.as_chunks().0[start])
        });
    }

    /// Stands in for a tile that has no picture, in a muted colour of its own.
    pub fn draw_plain(&mut self, area: [DVec2; 2], tile: u32) {
        let mut random = Random::new(tile.into(), 0);
        let [red, green, blue] = [(); 3].map(|()| random.between(90, 190) as u8);
        self.paint(area, |_| [red, green, blue, u8::MAX]);
    }

    fn paint(&mut self, [min, max]: [DVec2; 2], colour_at: impl Fn(DVec2) -> [u8; 4]) {
        let [min, max] = [min, max].map(|corner| corner * self.pixels_a_cell);
        let limit = extent(self.image.size);
        let [from, to] =
            [min, max].map(|corner| corner.round().max(DVec2::ZERO).min(limit).as_usizevec2());
        self.work += to.saturating_sub(from).element_product();
        if self.work > MOST_WORK {
            return;
        }
        let pixels = self.image.rgba.as_chunks_mut().0;
        for (x, y) in (from.y..to.y).flat_map(|y| (from.x..to.x).map(move |x| (x, y))) {
            let colour = colour_at((DVec2::new(x as f64, y as f64) + 0.5 - min) / (max - min));
            // Faint pixels are shadows and glows, which a preview can do without.
            if colour[3] >= 128 {
                pixels[y * limit.x as usize + x] = [colour[0], colour[1], colour[2], u8::MAX];
            }
        }
    }

    pub fn finish(self) -> Option<Image> {
        (self.work > 0).then_some(self.image)
    }
}

fn extent(size: Size) -> DVec2 {
    DVec2::new(size.width().into(), size.height().into())
}
