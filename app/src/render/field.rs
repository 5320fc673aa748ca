use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use egui::Color32;
use glam::{IVec2, UVec2, Vec2};

use super::Area;

/// Texels along a tile's side, without the apron.
const TILE: i32 = 254;

/// A colour for every square of a rectangle.
///
/// Colours are asked for only where the camera looks, and no finer than the screen can show, so a
/// field costs the same on any size of maze.
pub struct Field {
    size: IVec2,
    /// Where its top left is in the world, and the side of one of its squares there.
    origin: Vec2,
    scale: f32,
    paint: Box<Painter>,
    /// The tiles that have been painted, with their texels until those are taken.
    painted: Mutex<HashMap<FieldTile, Option<Texels>>>,
}

type Texels = Vec<[u8; 4]>;

type Painter = dyn Fn(&FieldTile) -> Texels + Send + Sync;

/// A square piece of a field at one level of detail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct FieldTile {
    /// The field's squares along a texel's side: a power of two.
    pub stride: i32,
    /// The top-left corner and the end, in those squares.
    pub min: IVec2,
    pub max: IVec2,
}

impl FieldTile {
    /// Its size in texels. An apron of one on every side lets neighbours blend without a seam.
    pub fn texels(&self) -> UVec2 {
        ((self.max - self.min + self.stride - 1) / self.stride + 2).as_uvec2()
    }
}

impl Field {
    pub fn new(size: UVec2, colour_at: impl Fn(IVec2) -> Color32 + Send + Sync + 'static) -> Self {
        let size = size.as_ivec2();
        let sample = move |at: IVec2| colour_at(at.clamp(IVec2::ZERO, size - 1)).to_array();
        let paint = move |tile: &FieldTile| {
            let texels = tile.texels().as_ivec2();
            let all = (0..texels.y).flat_map(|y| (0..texels.x).map(move |x| IVec2::new(x, y)));
            let corners = all.map(|texel| tile.min + (texel - 1) * tile.stride);
            match tile.stride {
                1 => corners.map(&sample).collect(),
                stride => corners.map(|corner| average(corner, stride, &sample)).collect(),
            }
        };
        Self {
            size,
            origin: Vec2::ZERO,
            scale: 1.0,
            paint: Box::new(paint),
            painted: Mutex::default(),
        }
    }

    pub(super) fn faded(field: Arc<Self>, opacity: f32) -> Self {
        let Self { size, origin, scale, .. } = *field;
        let paint = move |tile: &FieldTile| {
            (field.paint)(tile).into_iter().map(|texel| faded(texel, opacity)).collect()
        };
        Self { size, origin, scale, paint: Box::new(paint), painted: Mutex::default() }
    }

    pub fn placed(self, origin: Vec2, scale: f32) -> Self {
        Self { origin, scale, ..self }
    }

    pub(super) fn area(&self) -> Area {
        Area { min: self.origin, max: self.origin + self.size.as_vec2() * self.scale }
    }

    /// A tile's corners and the side of its texels, in world units.
    pub(super) fn placement(&self, tile: &FieldTile) -> [f32; 5] {
        let [min, max] =
            [tile.min, tile.max].map(|corner| self.origin + corner.as_vec2() * self.scale);
        [min.x, min.y, max.x, max.y, tile.stride as f32 * self.scale]
    }

    /// The tiles that cover an area, with texels no smaller than a pixel.
    pub(super) fn tiles(
        &self,
        visible: Area,
        pixel: f32,
    ) -> impl Iterator<Item = FieldTile> + use<> {
        let [min, max] =
            [visible.min, visible.max].map(|corner| (corner - self.origin) / self.scale);
        let stride =
            ((pixel / self.scale).ceil().clamp(1.0, 16_384.0) as u32).next_power_of_two() as i32;
        let (span, size) = (TILE * stride, self.size);
        let first = min.as_ivec2().clamp(IVec2::ZERO, size) / span;
        let end = (max.ceil().as_ivec2().clamp(IVec2::ZERO, size) + span - 1) / span;
        (first.y..end.y)
            .flat_map(move |y| (first.x..end.x).map(move |x| IVec2::new(x, y) * span))
            .map(move |min| FieldTile { stride, min, max: (min + span).min(size) })
    }

    pub(super) fn paint(&self, tile: &FieldTile) -> Texels {
        let ready = self.painted().insert(*tile, None).flatten();
        ready.unwrap_or_else(|| (self.paint)(tile))
    }

    /// What is in view of it as one picture: its area in the world, its size, and its texels.
    pub(super) fn picture(&self, visible: Area, pixel: f32) -> Option<(Area, UVec2, Texels)> {
        let first = self.tiles(visible, pixel).next()?;
        let square = |corner: Vec2| (corner - self.origin) / self.scale;
        let min = square(visible.min).as_ivec2().clamp(IVec2::ZERO, self.size) / first.stride
            * first.stride;
        let max = square(visible.max).ceil().as_ivec2().clamp(min, self.size);
        let tile = FieldTile { min, max, ..first };
        let size = tile.texels() - 2;
        let rows = (self.paint)(&tile);
        let rows = rows.chunks(size.x as usize + 2).skip(1).take(size.y as usize);
        let corners = [min, min + size.as_ivec2() * tile.stride]
            .map(|at| self.origin + at.as_vec2() * self.scale);
        let texels = rows.flat_map(|row| &row[1..=size.x as usize]).copied().collect();
        Some((Area { min: corners[0], max: corners[1] }, size, texels))
    }

    /// Paints a tile that has never been, for [`Self::paint`] to find ready.
    pub(super) fn paint_ahead(&self, tile: FieldTile) {
        if !self.painted().contains_key(&tile) {
            let texels = (self.paint)(&tile);
            self.painted().entry(tile).or_insert(Some(texels));
        }
    }

    fn painted(&self) -> MutexGuard<'_, HashMap<FieldTile, Option<Texels>>> {
        self.painted.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Colours are premultiplied, so all four channels fade alike.
pub(super) fn faded(colour: [u8; 4], opacity: f32) -> [u8; 4] {
    colour.map(|channel| (f32::from(channel) * opacity + 0.5) as u8)
}

/// Four samples an odd distance apart, so that a pattern of alternate cells averages out.
fn average(corner: IVec2, stride: i32, sample: impl Fn(IVec2) -> [u8; 4]) -> [u8; 4] {
    let apart = (stride / 2) | 1;
    let samples = [(0, 0), (apart, 0), (0, apart), (apart, apart)]
        .map(|offset| sample(corner + IVec2::from(offset)));
    std::array::from_fn(|channel| {
        (samples.iter().map(|colour| u16::from(colour[channel])).sum::<u16>() / 4) as u8
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texels_for(side: u32, visible: Area, pixel: f32) -> u32 {
        let field = Field::new(UVec2::splat(side), |_| Color32::RED);
        field.tiles(visible, pixel).map(|tile| tile.texels().element_product()).sum()
    }

    #[test]
    fn the_work_follows_the_screen_and_not_the_field() {
        let corner = Area { min: Vec2::ZERO, max: Vec2::splat(100.0) };
        assert_eq!(texels_for(8000, corner, 0.1), 256 * 256);
        let whole = Area { min: Vec2::ZERO, max: Vec2::splat(8000.0) };
        assert!(texels_for(8000, whole, 8.0) < 1024 * 1024);
        let elsewhere = Area { min: Vec2::splat(-500.0), max: Vec2::splat(-100.0) };
        assert_eq!(texels_for(8000, elsewhere, 1.0), 0);
    }
}
