use std::sync::Arc;

use egui::Color32;
use glam::Vec2;
use jamscope_engine::maze::Model;

use crate::render::{Field, SceneItem};
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::{Legend, Ramp, Subject, maze_area};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Wall distance",
    help: "The wall field: how far each point is from the nearest wall face.",
    legend,
    shown_for: ShownFor::Models(&[Model::Horde]),
    key: egui::Key::W,
    passes: &[Pass::new(SceneBand::Fields, Redraw::AtEdits, Draw::Whole(draw))],
    ..LayerSpec::PLAIN
};

/// Beyond this many cells a wall is of no concern to a unit.
const FARTHEST: f32 = 3.0;
/// The field is interpolated between its samples, so it is drawn finer than they are.
const TEXELS_PER_CELL: f32 = 8.0;

fn draw(subject: &Subject) -> Option<SceneItem> {
    let walls = Arc::clone(subject.horde()?.wall_field());
    let (ramp, area) = (Ramp::wall_distance(subject.look.theme), maze_area(&subject.maze));
    let field = Field::new((area.size() * TEXELS_PER_CELL).as_uvec2(), move |texel| {
        let position: Vec2 = area.min + (texel.as_vec2() + 0.5) / TEXELS_PER_CELL;
        let distance = walls.distance(position);
        if distance > 0.0 { ramp.at(distance / FARTHEST) } else { Color32::TRANSPARENT }
    });
    Some(field.placed(area.min, TEXELS_PER_CELL.recip()).into())
}

fn legend(subject: &Subject) -> Legend {
    Legend::Scale {
        ramp: Ramp::wall_distance(subject.look.theme),
        low: "0".into(),
        high: format!("{FARTHEST}+"),
        unit: "cells to a wall".into(),
    }
}
