//! A level as its editor draws it: for a preview to show the walls over, or as a map's art.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use glam::{DAffine2, DVec2, I64Vec2, Vec4};
use jamscope_engine::geometry::{Random, Size};

use super::sprite::{Flips, Sprite, SpriteSheets, extent};
use super::{Art, Image};

const PREVIEW_SIDE: f64 = 1024.0;
const PREVIEW_PIXELS_A_CELL: f64 = 32.0;
/// Drawing stops after this many pixels, and so many more for each of the picture's.
const MOST_WORK: usize = 1 << 26;
const WORK_A_PIXEL: usize = 16;
/// The stamps that are kept have this many pixels together, and none has more than twice that.
const MOST_STAMP_PIXELS: usize = 1 << 24;
/// A pixel is the mean of at most this many samples along each side.
const MOST_SAMPLES: f64 = 8.0;

/// Red, green and blue are multiplied by alpha.
type Pixel = [u8; 4];

pub struct Backdrop {
    cells: Size,
    size: Size,
    pixels: Vec<Pixel>,
    sheets: SpriteSheets,
    /// What each channel of whatever is drawn next is multiplied by.
    pub tint: Vec4,
    /// A preview shows a tile that has no picture. Art leaves it out.
    has_stand_ins: bool,
    stamps: HashMap<StampKey, Rc<Stamp>>,
    stamp_pixels: usize,
    work: usize,
    tiles_drawn: usize,
    tiles_missing: usize,
}

/// A sprite at the size that it has in the picture. Most are drawn many times.
struct Stamp {
    pixels: Vec<Pixel>,
    is_opaque: bool,
    /// Held so that no other sheet gets its address, which is in the key.
    _sheet: Rc<Image>,
}

#[derive(PartialEq, Eq, Hash)]
struct StampKey {
    sheet: *const Image,
    part: [[u64; 2]; 2],
    flips: Flips,
    size: I64Vec2,
    slant: [i32; 6],
    tint: [u32; 4],
}

impl Backdrop {
    pub fn for_preview(cells: Size) -> Self {
        let preview =
            Self::new(cells, PREVIEW_PIXELS_A_CELL, PREVIEW_SIDE, SpriteSheets::default());
        Self { has_stand_ins: true, ..preview }
    }

    /// A cell gets fewer pixels than it is asked to if the picture would have a side above `longest`.
    pub fn new(cells: Size, pixels_a_cell: f64, longest: f64, sheets: SpriteSheets) -> Self {
        let scale = (longest / extent(cells).max_element()).min(pixels_a_cell);
        let pixels = (extent(cells) * if scale > 1.0 { scale.floor() } else { scale })
            .ceil()
            .min(DVec2::splat(longest));
        let size = Size::new(pixels.x as u64, pixels.y as u64).unwrap_or(Size::ONE);
        Self {
            cells,
            size,
            pixels: vec![[0; 4]; size.area()],
            sheets,
            tint: Vec4::ONE,
            has_stand_ins: false,
            stamps: HashMap::new(),
            stamp_pixels: 0,
            work: 0,
            tiles_drawn: 0,
            tiles_missing: 0,
        }
    }

    /// A tileset's picture, if it is there and is a PNG.
    pub fn sheet(&self, path: &Path, transparent: Option<[u8; 3]>) -> Option<Rc<Image>> {
        self.sheets.get(path, transparent)
    }

    /// Lays the level's own colour under its art.
    pub fn fill(&mut self, [red, green, blue, alpha]: [u8; 4]) {
        if !self.has_stand_ins {
            let faded = |channel: u8| (u32::from(channel) * u32::from(alpha) / 255) as u8;
            self.pixels.fill([faded(red), faded(green), faded(blue), alpha]);
        }
    }

    /// Draws between two corners, in cells.
    pub fn draw(&mut self, [min, max]: [DVec2; 2], sprite: &Sprite) {
        self.draw_in(DAffine2::from_scale_angle_translation(max - min, 0.0, min), sprite);
    }

    /// Draws in a frame that may be turned or slanted. It takes the unit square to cells.
    pub fn draw_in(&mut self, frame: DAffine2, sprite: &Sprite) {
        self.tiles_drawn += 1;
        let [across, down] = [frame.x_axis, frame.y_axis];
        let min = frame.translation + across.min(DVec2::ZERO) + down.min(DVec2::ZERO);
        let span = across.abs() + down.abs();
        let Some([from, to]) = self.pixels_of([min, min + span]) else { return };
        let to_share = frame.inverse() * DAffine2::from_scale_angle_translation(span, 0.0, min);
        if let Some(stamp) = self.stamp(sprite, to - from, to_share) {
            self.each_row([from, to], |row, first| {
                let own = &stamp.pixels[first..first + row.len()];
                if stamp.is_opaque {
                    row.copy_from_slice(own);
                } else {
                    row.iter_mut().zip(own).for_each(|(under, &over)| blend(under, over));
                }
            });
        }
    }

    /// Notes tiles whose picture is not to be had.
    pub fn count_missing(&mut self, tiles: usize) {
        self.tiles_missing += tiles;
    }

    /// Stands in for a tile that has no picture, in a muted colour of its own.
    pub fn draw_plain(&mut self, area: [DVec2; 2], tile: u32) {
        if let Some(corners) = self.has_stand_ins.then(|| self.pixels_of(area)).flatten() {
            let mut random = Random::new(tile.into(), 0);
            let [red, green, blue] = [(); 3].map(|()| random.between(90, 190) as u8);
            self.each_row(corners, |row, _| row.fill([red, green, blue, u8::MAX]));
        }
    }

    /// The pixels between two corners in cells, if any of them is in the picture.
    fn pixels_of(&self, area: [DVec2; 2]) -> Option<[I64Vec2; 2]> {
        let limit = extent(self.size);
        let [from, to] = area.map(|corner| (corner * limit / extent(self.cells) + 0.5).floor());
        let is_shown = from.max(DVec2::ZERO).cmplt(to.min(limit)).all();
        let is_sound = (to - from).element_product() <= 2.0 * MOST_STAMP_PIXELS as f64;
        (is_shown && is_sound).then(|| [from, to].map(|corner| corner.as_i64vec2()))
    }

    /// Counts some work, and says whether it may be done.
    fn spend(&mut self, pixels: usize) -> bool {
        self.work += pixels;
        self.work <= MOST_WORK + WORK_A_PIXEL * self.pixels.len()
    }

    /// Gives what is in the picture of each row of a rectangle, and where in the rectangle that starts.
    fn each_row(&mut self, [from, to]: [I64Vec2; 2], mut paint: impl FnMut(&mut [Pixel], usize)) {
        let limit = extent(self.size).as_i64vec2();
        let [first, end] = [from.max(I64Vec2::ZERO), to.min(limit)];
        if self.spend((end - first).element_product() as usize) {
            for y in first.y..end.y {
                let row = (y * limit.x + first.x) as usize..(y * limit.x + end.x) as usize;
                paint(
                    &mut self.pixels[row],
                    ((y - from.y) * (to.x - from.x) + first.x - from.x) as usize,
                );
            }
        }
    }

    /// `to_share` takes the stamp's own unit square to the sprite's.
    fn stamp(&mut self, sprite: &Sprite, size: I64Vec2, to_share: DAffine2) -> Option<Rc<Stamp>> {
        let key = StampKey {
            sheet: Rc::as_ptr(&sprite.sheet),
            part: [sprite.corner, sprite.size].map(|pair| pair.to_array().map(f64::to_bits)),
            flips: sprite.flips,
            size,
            slant: to_share.to_cols_array().map(|value| (value * 1024.0).round() as i32),
            tint: self.tint.to_array().map(f32::to_bits),
        };
        if let Some(known) = self.stamps.get(&key) {
            return Some(Rc::clone(known));
        }
        let area = size.element_product() as usize;
        let samples =
            (sprite.size / size.as_dvec2()).max_element().ceil().clamp(1.0, MOST_SAMPLES) as usize;
        if !self.spend(area * samples * samples) {
            return None;
        }
        self.stamp_pixels += area;
        if self.stamp_pixels > MOST_STAMP_PIXELS {
            (self.stamps, self.stamp_pixels) = (HashMap::new(), area);
        }
        let pixels = scaled(sprite, size, to_share, samples, self.tint);
        let is_opaque = pixels.iter().all(|pixel| pixel[3] == u8::MAX);
        let stamp = Rc::new(Stamp { pixels, is_opaque, _sheet: Rc::clone(&sprite.sheet) });
        self.stamps.insert(key, Rc::clone(&stamp));
        Some(stamp)
    }

    pub fn into_preview(mut self) -> Option<Image> {
        for pixel in self.pixels.iter_mut().filter(|pixel| (1..u8::MAX).contains(&pixel[3])) {
            let alpha = u32::from(pixel[3]);
            pixel[..3]
                .iter_mut()
                .for_each(|channel| *channel = (u32::from(*channel) * 255 / alpha).min(255) as u8);
        }
        let Self { size, pixels, work, .. } = self;
        (work > 0).then(|| Image { size, full_size: size, rgba: pixels.into_flattened() })
    }

    /// With most of its tiles missing, a level is better known by its outline.
    pub fn into_art(self) -> Option<Art> {
        let Self { cells, size, pixels, .. } = self;
        (self.tiles_drawn > self.tiles_missing).then_some(Art { cells, size, pixels })
    }
}

fn scaled(
    sprite: &Sprite,
    size: I64Vec2,
    to_share: DAffine2,
    samples: usize,
    tint: Vec4,
) -> Vec<Pixel> {
    let (sheet, limit) = (sprite.sheet.rgba.as_chunks::<4>().0, extent(sprite.sheet.size));
    // Both are affine, so a sample costs a few products. `step` is from one sample to the next.
    let step = to_share * DAffine2::from_scale((size.as_dvec2() * samples as f64).recip());
    let [origin, across, down] =
        [DVec2::ZERO, DVec2::X, DVec2::Y].map(|share| sprite.source_of(share));
    let [across, down] = [across - origin, down - origin];
    let sample = |x: usize, y: usize| {
        let (x, y) = (x as f64 + 0.5, y as f64 + 0.5);
        let DAffine2 { matrix2: turn, translation } = step;
        let u = translation.x + turn.x_axis.x * x + turn.y_axis.x * y;
        let v = translation.y + turn.x_axis.y * x + turn.y_axis.y * y;
        let column = origin.x + across.x * u + down.x * v;
        let row = origin.y + across.y * u + down.y * v;
        let is_inside = u >= 0.0 && v >= 0.0 && u < 1.0 && v < 1.0;
        let is_on_sheet = column >= 0.0 && row >= 0.0 && column < limit.x && row < limit.y;
        if is_inside && is_on_sheet {
            sheet[row as usize * limit.x as usize + column as usize]
        } else {
            [0; 4]
        }
    };
    let factors = (tint.with_w(1.0) * tint.w / (255 * samples * samples) as f32).to_array();
    let pixel = |x: usize, y: usize| {
        let mut sums = [0; 4];
        for index in 0..samples * samples {
            let [red, green, blue, alpha] =
                sample(x * samples + index % samples, y * samples + index / samples);
            let weight = alpha as u32;
            sums = [
                sums[0] + red as u32 * weight,
                sums[1] + green as u32 * weight,
                sums[2] + blue as u32 * weight,
                sums[3] + 255 * weight,
            ];
        }
        std::array::from_fn(|channel| (sums[channel] as f32 * factors[channel] + 0.5) as u8)
    };
    (0..size.y as usize).flat_map(|y| (0..size.x as usize).map(move |x| pixel(x, y))).collect()
}

fn blend(under: &mut Pixel, over: Pixel) {
    match over[3] {
        0 => {}
        u8::MAX => *under = over,
        alpha => {
            for (below, above) in under.iter_mut().zip(over) {
                let kept = (u32::from(*below) * u32::from(u8::MAX - alpha) + 127) / 255;
                *below = above.saturating_add(kept as u8);
            }
        }
    }
}
