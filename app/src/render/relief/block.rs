use bytemuck::{Pod, Zeroable};
use egui::Color32;
use glam::Vec2;

/// One instance of a lit box, with its sides along the axes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Block {
    pub min: Vec2,
    pub max: Vec2,
    pub base: f32,
    pub height: f32,
    colour: [u8; 4],
    /// 1 for a box that stands alone, and 0 for one of several that make up a shape.
    edging: f32,
}

impl Block {
    pub(super) const ATTRIBUTES: [wgpu::VertexAttribute; 4] =
        wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Unorm8x4, 3 => Float32];

    pub fn new([min, max]: [Vec2; 2], base: f32, height: f32, colour: Color32) -> Self {
        Self { min, max, base, height, colour: colour.to_array(), edging: 0.0 }
    }

    /// Gives it a bright rim round its top.
    pub fn edged(self) -> Self {
        Self { edging: 1.0, ..self }
    }
}
