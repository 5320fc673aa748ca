use bytemuck::{Pod, Zeroable};
use egui::Color32;
use glam::{Vec2, Vec3};

/// One instance of a filled triangle. Its edges are hard, so that neighbours meet without a seam.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Face {
    pub(super) corners: [Vec2; 3],
    pub(super) heights: [f32; 3],
    pub(super) colour: [u8; 4],
}

impl Face {
    pub(super) const ATTRIBUTES: [wgpu::VertexAttribute; 5] = wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Float32x3, 4 => Unorm8x4];

    /// Those that fill a convex polygon.
    pub fn fan(
        corners: impl Iterator<Item = Vec2> + Clone,
        colour: Color32,
    ) -> impl Iterator<Item = Self> {
        let first = corners.clone().next().unwrap_or_default();
        corners
            .clone()
            .skip(1)
            .zip(corners.skip(2))
            .map(move |(a, b)| Self::new([first, a, b], colour))
    }

    pub fn new(corners: [Vec2; 3], colour: Color32) -> Self {
        Self { corners, heights: [0.0; 3], colour: colour.to_array() }
    }

    pub fn in_space(corners: [Vec3; 3], colour: [u8; 4]) -> Self {
        Self {
            corners: corners.map(Vec3::truncate),
            heights: corners.map(|corner| corner.z),
            colour,
        }
    }
}
