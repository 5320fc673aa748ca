use bytemuck::{Pod, Zeroable};
use egui::Color32;
use glam::Vec3;

use super::{Block, Decal, Orbit, ReliefSprite};
use crate::render::Same;

/// Everything that decides a 3D picture.
#[derive(Clone, PartialEq)]
pub struct Relief {
    pub camera: Orbit,
    pub pixels_per_point: f32,
    pub background: Color32,
    /// Drawn first, so that blocks hide them.
    pub under: Vec<ReliefSprite>,
    pub models: Vec<BlockModel>,
    /// From the lowest up. Blocks that stand higher hide them.
    pub decals: Vec<Decal>,
    /// Drawn last, so that nothing hides them.
    pub over: Vec<ReliefSprite>,
}

/// Blocks that stay on the GPU for as long as successive scenes hold them, however they are posed.
#[derive(Clone, PartialEq)]
pub struct BlockModel {
    pub blocks: Same<Vec<Block>>,
    pub pose: Pose,
}

/// `Pose` in `blocks.wgsl`. All but the origin go from 0 to 1.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Pose {
    pub origin: Vec3,
    /// The share of their height that the blocks have.
    pub rise: f32,
    pub opacity: f32,
    /// How far their colour has gone towards the background's.
    pub fade: f32,
    /// How clearly whole units are ruled on their tops.
    pub ruling: f32,
    /// How clearly their edges catch the light.
    pub bevel: f32,
}
