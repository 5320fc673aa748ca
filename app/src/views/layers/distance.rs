use std::sync::Arc;

use egui::Color32;
use jamscope_engine::maze::Model;

use crate::describe;
use crate::render::SceneItem;
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::{Legend, Ramp, Subject};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Distance field",
    help: "The way from each cell to the nearest exit. Floor with no colour reaches none.",
    legend,
    shown_for: ShownFor::Models(&[Model::Grid, Model::Horde]),
    key: egui::Key::Num2,
    passes: &[Pass::new(SceneBand::Fields, Redraw::AtEdits, Draw::Whole(draw))],
    ..LayerSpec::PLAIN
};

fn longest(subject: &Subject) -> f32 {
    let steps = subject.distances().map(|field| field.longest() as f32);
    steps.or(subject.flow().map(|field| field.longest())).unwrap_or(0.0)
}

fn draw(subject: &Subject) -> Option<SceneItem> {
    let (ramp, top) = (Ramp::distance(subject.look.theme), longest(subject).max(1.0));
    let colour = move |length: Option<f32>| {
        length.map_or(Color32::TRANSPARENT, |length| ramp.at(length / top))
    };
    if let Some(flow) = subject.flow().map(Arc::clone) {
        return Some(subject.field(move |cell| colour(flow.get(cell))));
    }
    let steps = Arc::clone(subject.distances()?);
    Some(subject.field(move |cell| colour(steps.get(cell).map(|steps| steps as f32))))
}

fn legend(subject: &Subject) -> Legend {
    let unit = if subject.flow().is_some() { "cells" } else { "steps" };
    Legend::Scale {
        ramp: Ramp::distance(subject.look.theme),
        low: "0".into(),
        high: describe::thousands(longest(subject).round() as u32),
        unit: format!("{unit} to exit{}", subject.of_group()),
    }
}
