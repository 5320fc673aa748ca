use bytemuck::{Pod, Zeroable};
use egui::Color32;
use glam::Vec3;

/// The outline of a sprite that faces the eye and keeps its size on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Badge {
    Disc = 0,
    Diamond = 1,
    Ring = 2,
}

// These continue `Badge`'s numbers, and `sprites.wgsl` repeats them all.
const LINE: u32 = 3;
const DASHES: u32 = 4;
const ARROW: u32 = 5;
const GLOW: u32 = 6;
const BLOB: u32 = 7;
const HALO: u32 = 8;

/// One instance of a flat, antialiased shape, anchored in the world.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct ReliefSprite {
    pub from: Vec3,
    pub to: Vec3,
    /// A radius or half a line's width, in points. For a shape on the ground, its least radius.
    points: f32,
    /// The radius of a shape on the ground, in world units.
    radius: f32,
    colour: [u8; 4],
    shape: u32,
}

impl ReliefSprite {
    pub(super) const ATTRIBUTES: [wgpu::VertexAttribute; 5] = wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm8x4, 4 => Uint32
    ];

    fn new(shape: u32, [from, to]: [Vec3; 2], points: f32, colour: Color32) -> Self {
        Self { from, to, points, radius: 0.0, colour: colour.to_array(), shape }
    }

    pub fn badge(badge: Badge, at: Vec3, points: f32, colour: Color32) -> Self {
        Self::new(badge as u32, [at; 2], points, colour)
    }

    pub fn line(ends: [Vec3; 2], width: f32, colour: Color32) -> Self {
        Self::new(LINE, ends, width / 2.0, colour)
    }

    pub fn dashes(ends: [Vec3; 2], width: f32, colour: Color32) -> Self {
        Self::new(DASHES, ends, width / 2.0, colour)
    }

    /// An arrow head a little way out from a position, pointing towards another.
    pub fn pointer(ends: [Vec3; 2], points: f32, colour: Color32) -> Self {
        Self::new(ARROW, ends, points, colour)
    }

    /// A soft pool of light on the ground.
    pub fn glow(at: Vec3, radius: f32, colour: Color32) -> Self {
        Self { radius, ..Self::new(GLOW, [at; 2], 0.0, colour) }
    }

    /// A disc on the ground, shaded as if it were a low dome.
    pub fn blob(at: Vec3, radius: f32, colour: Color32) -> Self {
        Self { radius, ..Self::new(BLOB, [at; 2], 1.2, colour) }
    }

    /// A thin circle on the ground, never smaller on screen than some points.
    pub fn halo(at: Vec3, radius: f32, least_points: f32, colour: Color32) -> Self {
        Self { radius, ..Self::new(HALO, [at; 2], least_points, colour) }
    }

    pub fn colour(&self) -> Color32 {
        let [r, g, b, a] = self.colour;
        Color32::from_rgba_premultiplied(r, g, b, a)
    }

    pub fn is_pointer(&self) -> bool {
        self.shape == ARROW
    }

    pub fn is_dashed(&self) -> bool {
        self.shape == DASHES
    }
}
