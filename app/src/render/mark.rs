use bytemuck::{Pod, Zeroable};
use egui::Color32;
use glam::Vec2;

/// The outline of a mark that stands for one thing at one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyph {
    Disc = 0,
    Diamond = 1,
    Square = 2,
    Ring = 3,
}

// These continue `Glyph`'s numbers, and `marks.wgsl` repeats them all.
pub(super) const LINE: u32 = 4;
pub(super) const ARROW: u32 = 5;
pub(super) const BOX: u32 = 6;
pub(super) const FRAME: u32 = 7;

/// One instance of an antialiased shape, which faces the camera.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Mark {
    pub(super) from: Vec2,
    pub(super) to: Vec2,
    /// A radius or half a line's width, in world units.
    pub(super) size: f32,
    /// What that size never falls below on screen, in points.
    pub(super) least_size: f32,
    pub(super) colour: [u8; 4],
    pub(super) shape: u32,
    /// Of its two ends.
    pub(super) heights: [f32; 2],
    /// It shows through ground that is no more than this much above it.
    pub(super) reach: f32,
}

impl Mark {
    pub(super) const ATTRIBUTES: [wgpu::VertexAttribute; 6] = wgpu::vertex_attr_array![
        0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Unorm8x4, 4 => Uint32, 5 => Float32x3
    ];

    fn new(shape: u32, from: Vec2, to: Vec2, size: f32, colour: Color32) -> Self {
        Self {
            from,
            to,
            size,
            least_size: 0.5,
            colour: colour.to_array(),
            shape,
            heights: [0.0; 2],
            reach: 0.0,
        }
    }

    pub fn glyph(glyph: Glyph, at: impl Into<Vec2>, radius: f32, colour: Color32) -> Self {
        let at = at.into();
        Self::new(glyph as u32, at, at, radius, colour)
    }

    pub fn line(from: impl Into<Vec2>, to: impl Into<Vec2>, width: f32, colour: Color32) -> Self {
        Self::new(LINE, from.into(), to.into(), width / 2.0, colour)
    }

    pub fn arrow(from: impl Into<Vec2>, to: impl Into<Vec2>, width: f32, colour: Color32) -> Self {
        Self::new(ARROW, from.into(), to.into(), width / 2.0, colour)
    }

    pub fn filled_box(min: Vec2, max: Vec2, colour: Color32) -> Self {
        Self::new(BOX, min, max, 0.0, colour).at_least(0.0)
    }

    pub fn frame(min: Vec2, max: Vec2, width: f32, colour: Color32) -> Self {
        Self::new(FRAME, min, max, width / 2.0, colour)
    }

    /// Makes a glyph move to a second place as the scene's glide goes from 0 to 1.
    pub fn gliding_to(self, to: impl Into<Vec2>) -> Self {
        Self { to: to.into(), ..self }
    }

    /// Puts its two ends so far above their floor.
    pub fn raised(self, heights: [f32; 2]) -> Self {
        Self { heights, ..self }
    }

    /// Keeps the mark visible from afar: its radius or half-width is at least this many points.
    pub fn at_least(self, points: f32) -> Self {
        Self { least_size: points, ..self }
    }
}
