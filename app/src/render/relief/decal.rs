use egui::Color32;
use glam::{UVec2, Vec2, Vec3};

use crate::render::Same;

/// Pixels in reading order, with premultiplied colours.
pub struct Bitmap {
    pub size: UVec2,
    pub pixels: Vec<[u8; 4]>,
}

/// A picture that lies level. Its bitmap stays on the GPU for as long as successive scenes hold it.
#[derive(Clone, PartialEq)]
pub struct Decal {
    pub bitmap: Same<Bitmap>,
    /// Its top-left corner, and its size in world units.
    pub origin: Vec3,
    pub size: Vec2,
    pub opacity: f32,
    /// The colour of its rim.
    pub colour: Color32,
    /// How strongly that colour is laid over all of it, from 0 to 1.
    pub wash: f32,
}
