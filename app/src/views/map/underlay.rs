//! The designer's own picture of the level, under the maze.

use std::sync::Arc;

use egui::Color32;
use glam::{IVec2, UVec2};

use crate::render::{Field, SceneItem};
use crate::views::layer_spec::{Draw, Pass, Redraw, SceneBand};
use crate::views::{Subject, narrow};

pub const PASS: Pass = Pass::new(SceneBand::Floor, Redraw::AtEdits, Draw::Whole(draw));
/// Faint enough that agents and heat stand out from it.
const OPACITY: f32 = 0.6;

fn draw(subject: &Subject) -> Option<SceneItem> {
    let (image, [min, max]) =
        (Arc::clone(subject.underlay.as_ref()?), subject.maze.underlay()?.area.map(narrow));
    let pixels = UVec2::new(image.size.width(), image.size.height());
    // A field's squares are square, and the picture may be stretched.
    let side =
        ((max - min) / pixels.as_vec2()).min_element().max((max - min).max_element() / 16_384.0);
    let squares = ((max - min) / side).round().as_uvec2().max(UVec2::ONE);
    let colour = move |at: IVec2| {
        let pixel = at.as_uvec2() * pixels / squares;
        let [r, g, b, a] = image.rgba.as_chunks().0[(pixel.y * pixels.x + pixel.x) as usize];
        Color32::from_rgba_unmultiplied(r, g, b, a).gamma_multiply(OPACITY)
    };
    Some(Field::new(squares, colour).placed(min, side).into())
}
