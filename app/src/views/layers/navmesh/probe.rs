//! The path probe, with its two ends.

use super::paths::highlighted;
use crate::render::{Glyph, Mark, SceneItem};
use crate::views::layer_spec::{Draw, Pass, Redraw, SceneBand};
use crate::views::layers::lint;
use crate::views::{Probe, Subject, narrow};

pub const PASS: Pass = Pass::new(SceneBand::Selection, Redraw::EveryTick, Draw::Whole(draw));

fn draw(subject: &Subject) -> Option<SceneItem> {
    let (probe, palette) = (subject.probe.as_ref()?, subject.palette());
    let mut marks: Vec<_> = match &probe.result {
        Ok(path) => highlighted(path, &probe.mesh, palette).collect(),
        Err(_) => vec![Mark::line(
            narrow(probe.ends[0]),
            narrow(probe.ends[1]),
            0.0,
            palette.error.gamma_multiply(0.6),
        )],
    };
    if let Some((problem, storey)) = probe.nearest_break.as_ref().zip(subject.maze.placed_mesh()) {
        marks.extend(lint::lines(problem, storey, palette.error));
        let at = storey.to_sheet(problem.at, problem.storey).as_vec2();
        marks.push(Mark::glyph(Glyph::Ring, at, 0.0, palette.error).at_least(2.0 * Probe::HANDLE));
    }
    for (end, glyph) in probe.ends.into_iter().zip([Glyph::Disc, Glyph::Diamond]) {
        let colour = if probe.is_on_mesh(end) { palette.contact } else { palette.error };
        marks.push(Mark::glyph(
            Glyph::Disc,
            narrow(end),
            probe.mesh.info().radius as f32,
            colour.gamma_multiply(0.3),
        ));
        marks.push(Mark::glyph(glyph, narrow(end), 0.0, colour).at_least(Probe::HANDLE));
    }
    Some(marks.into_iter().collect())
}
