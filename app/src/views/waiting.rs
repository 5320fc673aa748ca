use std::sync::Arc;

use super::{
    Legend, Ramp, Subject,
    builder::{Draw, Pass, Source},
    layer::LayerSpec,
};
use crate::{describe, render::Item};

pub(super) const LAYER: LayerSpec = LayerSpec {
    title: "Waiting time",
    help: "How long agents have waited on each cell, from the start up to this tick.",
    legend,
    pass: Pass { source: Source::Moment, draw: Draw::Whole(draw) },
};

fn top(subject: &Subject) -> u32 {
    subject.moment.as_ref().map_or(0, |moment| moment.waiting.heat().peak()).max(1)
}

fn draw(subject: &Subject) -> Option<Item> {
    let moment = Arc::clone(subject.moment.as_ref()?);
    let (ramp, top) = (Ramp::waiting(subject.look.theme), top(subject));
    Some(subject.field(move |cell| ramp.for_count(moment.waiting.heat().get(cell), top)))
}

fn legend(subject: &Subject) -> Legend {
    Legend::Scale {
        ramp: Ramp::waiting(subject.look.theme),
        low: "0".into(),
        high: describe::seconds(top(subject), subject.maze.settings().tick_ms()),
        unit: "waited here so far".into(),
    }
}
