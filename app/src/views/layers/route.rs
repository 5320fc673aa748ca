use egui::Color32;
use jamscope_engine::maze::Model;
use jamscope_engine::models::routing::ExitRoute;

use crate::render::{Mark, SceneItem};
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::{Key, Legend, Subject, Swatch, narrow};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Choice of way",
    help: "The selected agent's way beside a shorter one that it has turned down, or the gap that \
           is too narrow for it.",
    legend,
    shown_for: ShownFor::Models(&[Model::Horde, Model::Navmesh]),
    key: egui::Key::Q,
    is_shifted: true,
    starts_on: true,
    needs_selection: true,
    passes: &[Pass::new(SceneBand::Findings, Redraw::EveryTick, Draw::Whole(draw))],
    ..LayerSpec::PLAIN
};

fn draw(subject: &Subject) -> Option<SceneItem> {
    let (explanation, palette) =
        (subject.moment.as_ref()?.explanation.as_ref()?, subject.palette());
    if let Some(gap) = explanation.gap() {
        let [from, to] = gap.between.map(narrow);
        return Some(
            [Mark::line(from, to, 0.15, palette.unreachable).at_least(2.0)].into_iter().collect(),
        );
    }
    let choice = explanation.choice()?;
    let dashes = legs(choice.rejected.as_ref()?, palette.ink).step_by(2);
    Some(dashes.chain(legs(&choice.chosen, palette.search)).collect())
}

fn legs(route: &ExitRoute, colour: Color32) -> impl Iterator<Item = Mark> {
    route.points.windows(2).map(move |leg| Mark::line(leg[0], leg[1], 0.0, colour).at_least(1.2))
}

fn legend(subject: &Subject) -> Legend {
    let palette = subject.palette();
    Legend::Keys(vec![
        Key::new(Swatch::Line, palette.search, "Taken"),
        Key::new(Swatch::Dashes, palette.ink, "Shorter"),
        Key::new(Swatch::Line, palette.unreachable, "Too narrow"),
    ])
}
