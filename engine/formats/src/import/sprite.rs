//! Tilesets' pictures, and the parts of them that tiles show.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::{DVec2, Vec4};
use jamscope_engine::geometry::Size;

use super::{Image, load_image};

/// Beyond this, pictures that are not in use are dropped, and then no more are loaded.
const MOST_SHEET_BYTES: usize = 128 << 20;

/// A picture's file, and the colour in it that stands for no colour.
type SheetKey = (PathBuf, Option<[u8; 3]>);

/// The pictures that have been loaded. Its clones share them, as the maps of a world do.
#[derive(Clone, Default)]
pub struct SpriteSheets(Rc<RefCell<HashMap<SheetKey, Option<Rc<Image>>>>>);

impl SpriteSheets {
    /// A picture, if it is there and is a PNG.
    pub fn get(&self, path: &Path, transparent: Option<[u8; 3]>) -> Option<Rc<Image>> {
        let (mut sheets, key) = (self.0.borrow_mut(), (path.to_owned(), transparent));
        if let Some(known) = sheets.get(&key) {
            return known.clone();
        }
        let is_full = |sheets: &HashMap<_, Option<Rc<Image>>>| {
            sheets.values().flatten().map(|sheet| sheet.rgba.len()).sum::<usize>()
                >= MOST_SHEET_BYTES
        };
        if is_full(&sheets) {
            sheets
                .retain(|_, sheet| sheet.as_ref().is_some_and(|sheet| Rc::strong_count(sheet) > 1));
            if is_full(&sheets) {
                return None;
            }
        }
        let mut sheet = load_image(path).ok();
        if let Some((sheet, colour)) = sheet.as_mut().zip(transparent) {
            let pixels = sheet.rgba.as_chunks_mut::<4>().0.iter_mut();
            pixels.filter(|pixel| pixel[..3] == colour).for_each(|pixel| pixel[3] = 0);
        }
        sheets.entry(key).or_insert(sheet.map(Rc::new)).clone()
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Flips {
    pub across: bool,
    pub down: bool,
    /// The axes are swapped before the other two apply.
    pub diagonally: bool,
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

/// A part of a picture, in its pixels.
pub struct Sprite {
    pub sheet: Rc<Image>,
    pub corner: DVec2,
    pub size: DVec2,
    pub flips: Flips,
}

impl Sprite {
    pub fn whole(sheet: Rc<Image>) -> Self {
        Self { corner: DVec2::ZERO, size: extent(sheet.full_size), sheet, flips: Flips::default() }
    }

    /// Where a share of its size, as it is drawn, is among the pixels that its sheet holds.
    pub fn source_of(&self, share: DVec2) -> DVec2 {
        let thinning = extent(self.sheet.size) / extent(self.sheet.full_size);
        (self.corner + self.flips.swap(self.flips.mirror(share)) * self.size) * thinning
    }
}

pub fn extent(size: Size) -> DVec2 {
    DVec2::new(size.width().into(), size.height().into())
}

/// Reads `#RRGGBB` or `#AARRGGBB`, with or without its `#`, as red, green, blue and alpha.
pub fn parse_colour(text: &str) -> Option<[u8; 4]> {
    let digits = text.trim().trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([red, green, blue, u8::MAX]),
        8 => Some([red, green, blue, alpha]),
        _ => None,
    }
}

/// What a layer's colour and opacity multiply each channel by.
pub fn tint(colour: Option<&str>, opacity: Option<f64>) -> Vec4 {
    let colour = colour.and_then(parse_colour).unwrap_or([u8::MAX; 4]);
    let opacity = opacity.unwrap_or(1.0).clamp(0.0, 1.0) as f32;
    Vec4::from(colour.map(f32::from)) / 255.0 * Vec4::ONE.with_w(opacity)
}
