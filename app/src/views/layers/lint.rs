use egui::Color32;
use jamscope_engine::level::mesh::{Problem, ProblemKind, Storey};

use crate::{
    describe,
    render::{Glyph, Item, Mark},
    theme::Palette,
    views::{
        Key, Legend, Subject, Swatch,
        layer_spec::{Draw, Height, LayerSpec, Pass, Redraw, ShownFor},
        narrow,
        window::Window,
    },
};

pub const LAYER: LayerSpec = LayerSpec {
    title: "Mesh problems",
    help: "What is wrong with the game's own mesh. Those of other storeys are faint. The Mesh tab lists them.",
    legend,
    shown_for: ShownFor::ImportedMesh,
    key: egui::Key::M,
    is_shifted: true,
    starts_on: true,
    passes: &[Pass::new(Height::Findings, Redraw::AtEdits, Draw::Within(draw))],
    ..LayerSpec::PLAIN
};

/// A shape for each family of problems, and a colour for each within it.
fn look(kind: ProblemKind, palette: &Palette) -> (Glyph, Color32) {
    let glyphs = [Glyph::Diamond, Glyph::Square, Glyph::Disc];
    let colours = [palette.error, palette.stalled, palette.spawner];
    (glyphs[kind as usize / 3 % 3], colours[kind as usize % 3])
}

pub fn lines(problem: &Problem, storey: &Storey, colour: Color32) -> impl Iterator<Item = Mark> {
    problem.lines.iter().map(move |line| {
        let [from, to] = line.map(|end| narrow(storey.to_cells(end)));
        Mark::line(from, to, 0.0, colour).at_least(1.0)
    })
}

fn draw(subject: &Subject, window: &Window) -> Option<Item> {
    let (storey, problems) = (subject.maze.storey()?, subject.maze.mesh_problems());
    let (mut is_shown, mut marks) = (window.thinner(6.0), Vec::new());
    for problem in problems.iter() {
        let ((glyph, colour), at) =
            (look(problem.kind, subject.palette()), narrow(storey.to_cells(problem.at)));
        let is_here = problem.storey == storey.number();
        marks.extend(lines(problem, storey, colour).filter(|_| is_here));
        if is_shown(at.into()) {
            let colour = colour.gamma_multiply(if is_here { 1.0 } else { 0.3 });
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
