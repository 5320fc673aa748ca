//! The tiles of the Tiled or LDtk level that a maze comes from.

use std::sync::Arc;

use egui::Color32;
use glam::{IVec2, UVec2, Vec2};

use crate::render::{Field, SceneItem};
use crate::views::Subject;
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Tile art",
    help: "The level as its editor draws it, under the walls.",
    shown_for: ShownFor::TileArt,
    key: egui::Key::E,
    is_shifted: true,
    starts_on: true,
    passes: &[Pass::new(SceneBand::Floor, Redraw::AtEdits, Draw::Whole(draw))],
    ..LayerSpec::PLAIN
};

/// Faint enough that agents and heat stand out from it.
const OPACITY: f32 = 0.7;

fn draw(subject: &Subject) -> Option<SceneItem> {
    let art = Arc::clone(subject.art.as_ref()?);
    let size = UVec2::new(art.size.width(), art.size.height());
    let side = art.cells.width() as f32 / size.x as f32;
    let colour = move |at: IVec2| {
        let [r, g, b, a] = art.pixels[at.y as usize * size.x as usize + at.x as usize];
        Color32::from_rgba_premultiplied(r, g, b, a).gamma_multiply(OPACITY)
    };
    Some(Field::new(size, colour).placed(Vec2::ZERO, side).into())
}
