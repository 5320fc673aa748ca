//! The path probe, with its two ends.

use super::paths::highlighted;
use crate::{
    render::{Glyph, Item, Mark},
    views::{
        Probe, Subject,
        layer_spec::{Draw, Height, Pass, Redraw},
        layers::lint,
        narrow,
    },
};

pub const PASS: Pass = Pass::new(Height::Selection, Redraw::EveryTick, Draw::Whole(draw));

fn draw(subject: &Subject) -> Option<Item> {
    let (probe, palette) = (subject.probe.as_ref()?, subject.palette());
    let mut marks: Vec<_> = match &probe.result {
        Ok(path) => highlighted(path, palette).collect(),
        Err(_) => vec![Mark::line(
            narrow(probe.ends[0]),
            narrow(probe.ends[1]),
            0.0,
            palette.error.gamma_multiply(0.6),
        )],
    };
    if let Some((problem, storey)) = probe.nearest_break.as_ref().zip(subject.maze.storey()) {
        marks.extend(lint::lines(problem, storey, palette.error));
        let at = narrow(storey.to_cells(problem.at));
        marks.push(Mark::glyph(Glyph::Ring, at, 0.0, palette.error).at_least(2.0 * Probe::HANDLE));
    }
    for (end, glyph) in probe.ends.into_iter().zip([Glyph::Disc, Glyph::Diamond]) {
        let colour =
            if probe.whole_mesh().locate(end).is_some() { palette.contact } else { palette.error };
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
