use std::sync::Arc;

use egui::Color32;

use super::{
    Legend, Ramp, Subject,
    builder::{Draw, Pass, Source},
    layer::LayerSpec,
};
use crate::{describe, render::Item};

pub(super) const LAYER: LayerSpec = LayerSpec {
    title: "Distance field",
    help: "Steps from each cell to the nearest exit. Floor with no colour reaches none.",
    legend,
    pass: Pass { source: Source::Map, draw: Draw::Whole(draw) },
};

fn draw(subject: &Subject) -> Option<Item> {
    let field = Arc::clone(subject.distances()?);
    let (ramp, top) = (Ramp::distance(subject.look.theme), field.longest().max(1) as f32);
    Some(subject.field(move |cell| {
        field.get(cell).map_or(Color32::TRANSPARENT, |steps| ramp.at(steps as f32 / top))
    }))
}

fn legend(subject: &Subject) -> Legend {
    Legend::Scale {
        ramp: Ramp::distance(subject.look.theme),
        low: "0".into(),
        high: describe::thousands(subject.distances().map_or(0, |field| field.longest())),
        unit: format!("steps to an exit{}", subject.of_group()),
    }
}
