use jamscope_engine::maze::Model;
use jamscope_engine::models::grid::Rule;

use crate::render::{Glyph, Mark, SceneItem};
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::subject::corner;
use crate::views::{Key, Legend, Subject, Swatch};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Detour tree",
    help: "The selected agent's search for a way round: the cells it reached, how it reached \
           each, and the path that it chose.",
    legend,
    shown_for: ShownFor::Models(&[Model::Grid]),
    key: egui::Key::Num8,
    starts_on: true,
    needs_selection: true,
    passes: &[Pass::new(SceneBand::OverAgents, Redraw::EveryTick, Draw::Whole(draw))],
    ..LayerSpec::PLAIN
};

const VISITED_OPACITY: f32 = 0.25;

fn draw(subject: &Subject) -> Option<SceneItem> {
    let explanation = subject.moment.as_ref()?.explanation.as_ref()?.grid()?;
    let palette = subject.palette();
    let reached =
        || explanation.detour_tree.iter().filter_map(|node| Some((node.parent?, node.cell)));

    let mut marks = Vec::new();
    let tint = palette.search.gamma_multiply(VISITED_OPACITY);
    marks.extend(
        reached().map(|(_, cell)| Mark::filled_box(corner(cell), corner(cell) + 1.0, tint)),
    );
    for (parent, cell) in reached() {
        marks.push(Mark::line(parent.centre(), cell.centre(), 0.06, palette.search).at_least(0.8));
        marks.push(Mark::glyph(Glyph::Disc, cell.centre(), 0.11, palette.search).at_least(2.0));
    }

    let width = if matches!(explanation.rule, Rule::Detour | Rule::BackOff) { 0.14 } else { 0.1 };
    let starts = std::iter::once(&explanation.cell).chain(&explanation.path);
    for (step, (from, to)) in starts.zip(&explanation.path).enumerate() {
        let shape = if step + 1 == explanation.path.len() { Mark::arrow } else { Mark::line };
        marks.push(shape(from.centre(), to.centre(), width, palette.ink).at_least(1.2));
    }
    Some(marks.into_iter().collect())
}

fn legend(subject: &Subject) -> Legend {
    let palette = subject.palette();
    Legend::Keys(vec![
        Key::new(Swatch::Cell, palette.search.gamma_multiply(1.6 * VISITED_OPACITY), "Visited"),
        Key::new(Swatch::Line, palette.search, "From parent"),
        Key::new(Swatch::Arrow, palette.ink, "Chosen path"),
    ])
}
