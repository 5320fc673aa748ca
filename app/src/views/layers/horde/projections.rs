use jamscope_engine::maze::Model;

use crate::render::{Glyph, Mark, SceneItem};
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::{Key, Legend, Subject, Swatch};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Projections",
    help: "Where an agent is pushed into a wall in this tick, and where it is put back.",
    legend,
    shown_for: ShownFor::Models(&[Model::Horde]),
    key: egui::Key::P,
    passes: &[Pass::new(SceneBand::OverAgents, Redraw::EveryTick, Draw::Whole(draw))],
    ..LayerSpec::PLAIN
};

fn draw(subject: &Subject) -> Option<SceneItem> {
    let colour = subject.palette().unreachable;
    let marks = subject.horde()?.projections().iter().flat_map(|&[from, to]| {
        [
            Mark::glyph(Glyph::Ring, from, 0.2, colour).at_least(5.0),
            Mark::line(from, to, 0.06, colour),
        ]
    });
    Some(marks.collect())
}

fn legend(subject: &Subject) -> Legend {
    let count = subject.horde().map_or(0, |horde| horde.projections().len());
    let label = format!("Put back out of a wall: {count}");
    Legend::Keys(vec![Key::new(Swatch::Glyph(Glyph::Ring), subject.palette().unreachable, label)])
}
