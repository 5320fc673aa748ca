//! Towers, marked on the walls that they are.

use crate::render::{Glyph, Mark, SceneItem};
use crate::views::Subject;
use crate::views::layer_spec::{Draw, Pass, Redraw, SceneBand};
use crate::views::subject::corner;

pub const PASS: Pass = Pass::new(SceneBand::Landmarks, Redraw::AtEdits, Draw::Whole(draw));

fn draw(subject: &Subject) -> Option<SceneItem> {
    let now = subject.now();
    let (towers, colour) = (now.towers(), subject.palette().contact);
    let marks = towers.iter().flat_map(|tower| {
        let [min, max] = [tower.area().min, tower.area().max].map(corner);
        let side = (max - min).min_element();
        [
            Mark::frame(
                min + 0.06 * side,
                max - 0.06 * side,
                0.04 * side,
                colour.gamma_multiply(0.45),
            ),
            Mark::glyph(Glyph::Diamond, min.midpoint(max), 0.24 * side, colour).at_least(2.0),
        ]
    });
    (!towers.is_empty()).then(|| marks.collect())
}
