use egui::Color32;
use jamscope_engine::maze::Model;
use jamscope_engine::models::horde::Stage;

use crate::describe;
use crate::render::{Mark, SceneItem};
use crate::theme::Palette;
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::{Key, Legend, Subject, Swatch};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Pushes",
    help: "What each stage adds to the selected agent's move, magnified so that a free step is two \
           cells long.",
    legend,
    shown_for: ShownFor::Models(&[Model::Horde]),
    key: egui::Key::Num8,
    starts_on: true,
    needs_selection: true,
    passes: &[Pass::new(SceneBand::Selection, Redraw::EveryTick, Draw::Whole(draw))],
    ..LayerSpec::PLAIN
};

/// The length in cells at which a whole free step is drawn.
const FREE_STEP: f32 = 2.0;
/// Anything shorter would be all arrowhead.
const SHORTEST: f32 = 0.06;

pub fn stage_colour(stage: Stage, palette: &Palette) -> Color32 {
    palette.stages[stage as usize % palette.stages.len()]
}

fn draw(subject: &Subject) -> Option<SceneItem> {
    let explanation = subject.moment.as_ref()?.explanation.as_ref()?.horde()?;
    let (palette, from) = (subject.palette(), explanation.position);
    let stages = explanation
        .stages
        .iter()
        .map(|&(stage, shift)| (shift, stage_colour(stage, palette), 0.09));
    let mut arrows: Vec<_> = (stages.chain([(explanation.displacement(), palette.ink, 0.05)]))
        .map(|(shift, colour, width)| (shift * FREE_STEP / explanation.free_step, colour, width))
        .filter(|(reach, ..)| reach.length() > SHORTEST)
        .collect();
    // The longest go underneath, and each has a dark edge to stand out from the crowd.
    arrows.sort_by(|a, b| b.0.length().total_cmp(&a.0.length()));
    let marks = arrows.into_iter().flat_map(|(reach, colour, width)| {
        let edge = Mark::line(from, from + reach * 0.85, width + 0.07, palette.floor).at_least(2.2);
        [edge, Mark::arrow(from, from + reach, width, colour).at_least(1.2)]
    });
    Some(marks.collect())
}

fn legend(subject: &Subject) -> Legend {
    let key = |&stage: &Stage| {
        Key::new(Swatch::Arrow, stage_colour(stage, subject.palette()), describe::stage(stage))
    };
    let whole = Key::new(Swatch::Arrow, subject.palette().ink, "Whole move");
    Legend::Keys(Stage::ALL.iter().map(key).chain([whole]).collect())
}
