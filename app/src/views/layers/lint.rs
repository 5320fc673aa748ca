use egui::Color32;
use jamscope_engine::level::mesh::{PlacedMesh, Problem, ProblemKind};

use crate::describe;
use crate::render::{Glyph, Mark, SceneItem};
use crate::theme::Palette;
use crate::views::layer_spec::{Draw, LayerSpec, Pass, Redraw, SceneBand, ShownFor};
use crate::views::window::Window;
use crate::views::{Key, Legend, Subject, Swatch};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Mesh problems",
    help: "What is wrong with the game's own mesh. The Mesh tab lists them.",
    legend,
    shown_for: ShownFor::ImportedMesh,
    key: egui::Key::M,
    is_shifted: true,
    starts_on: true,
    passes: &[Pass::new(SceneBand::Findings, Redraw::AtEdits, Draw::Within(draw))],
    ..LayerSpec::PLAIN
};

/// A shape for each family of problems, and a colour for each within it.
fn look(kind: ProblemKind, palette: &Palette) -> (Glyph, Color32) {
    let glyphs = [Glyph::Diamond, Glyph::Square, Glyph::Disc];
    let colours = [palette.error, palette.stalled, palette.spawner];
    (glyphs[kind as usize / 3 % 3], colours[kind as usize % 3])
}

pub fn lines(
    problem: &Problem,
    storey: &PlacedMesh,
    colour: Color32,
) -> impl Iterator<Item = Mark> {
    problem.lines.iter().map(move |line| {
        let [from, to] = line.map(|end| storey.to_sheet(end, problem.storey).as_vec2());
        Mark::line(from, to, 0.0, colour).at_least(1.0)
    })
}

fn draw(subject: &Subject, window: &Window) -> Option<SceneItem> {
    let (storey, problems) = (subject.maze.placed_mesh()?, subject.maze.mesh_problems());
    let (mut is_shown, mut marks) = (window.thinner(6.0), Vec::new());
    for problem in
        problems.iter().filter(|problem| storey.sheets().storeys().contains(&problem.storey))
    {
        let ((glyph, colour), at) = (
            look(problem.kind, subject.palette()),
            storey.to_sheet(problem.at, problem.storey).as_vec2(),
        );

        marks.extend(lines(problem, storey, colour));
        if is_shown(at) {
            marks.push(Mark::glyph(glyph, at, 0.0, colour).at_least(4.5));
        }
    }
    Some(marks.into_iter().collect())
}

fn legend(subject: &Subject) -> Legend {
    let problems = subject.maze.mesh_problems();
    let key = |same: &[Problem]| {
        let (glyph, colour) = look(same[0].kind, subject.palette());
        Key::new(Swatch::Glyph(glyph), colour, describe::problem_count(same))
    };
    Legend::Keys(problems.chunk_by(|a, b| a.kind == b.kind).map(key).collect())
}
