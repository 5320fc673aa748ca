use std::sync::Arc;

use crate::describe;
use crate::render::SceneItem;
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::{Legend, Ramp, Subject};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Waiting time",
    help: "How long agents have waited on each cell, from the start up to this tick.",
    legend,
    shown_for: ShownFor::EveryRun,
    key: egui::Key::Num5,
    is_heatmap: true,
    passes: &[Pass::new(SceneBand::Waiting, Redraw::EveryTick, Draw::Whole(draw))],
    ..LayerSpec::PLAIN
};

fn top(subject: &Subject) -> u32 {
    subject.moment.as_ref().map_or(0, |moment| moment.waiting.heat().peak()).max(1)
}

fn draw(subject: &Subject) -> Option<SceneItem> {
    if let Some(together) = subject.together.clone() {
        let ramp = Ramp::waiting(subject.look.theme);
        return Some(subject.field(move |cell| {
            ramp.for_count(together.waiting.get(cell).unwrap_or(0), together.longest_wait.max(1))
        }));
    }
    let moment = Arc::clone(subject.moment.as_ref()?);
    let (ramp, top) = (Ramp::waiting(subject.look.theme), top(subject));
    Some(subject.field(move |cell| ramp.for_count(moment.waiting.heat().get(cell), top)))
}

fn legend(subject: &Subject) -> Legend {
    let (high, unit) = match &subject.together {
        Some(together) => (
            describe::seconds(together.longest_wait, 1.0),
            format!("waited here in {} takes", together.takes),
        ),
        None => (
            describe::seconds(top(subject), subject.maze.settings().exact_tick_ms()),
            "waited here so far".into(),
        ),
    };
    Legend::Scale { ramp: Ramp::waiting(subject.look.theme), low: "0".into(), high, unit }
}
