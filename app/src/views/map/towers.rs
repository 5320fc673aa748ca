//! Towers, marked on the walls that they are.

use crate::render::{Glyph, Item, Mark};
use crate::views::Subject;
use crate::views::layer_spec::{Draw, Height, Pass, Redraw};
use crate::views::subject::corner;

pub const PASS: Pass = Pass::new(Height::Landmarks, Redraw::AtEdits, Draw::Whole(draw));

fn draw(subject: &Subject) -> Option<Item> {
    let now = subject.now();
    let (towers, colour) = (now.towers(), subject.palette().floor.gamma_multiply(0.7));
    let marks = towers.iter().flat_map(|tower| {
        let [min, max] = [tower.area().min, tower.area().max].map(corner);
        let side = (max - min).min_element();
        [
            Mark::frame(min + 0.05 * side, max - 0.05 * side, 0.03 * side, colour),
            Mark::glyph(Glyph::Ring, min.midpoint(max), 0.22 * side, colour),
        ]
    });
    (!towers.is_empty()).then(|| marks.collect())
}
