//! egui shapes each Arabic or Hebrew word rightly, but sets the words of a line from left to right.
//! This puts them in reading order, in everything that a context paints.

use std::ops::Range;
use std::sync::Arc;

use egui::epaint::text::Row;
use egui::{Context, FullOutput, Plugin, Shape};
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};

pub(super) struct RightToLeft;

impl Plugin for RightToLeft {
    fn debug_name(&self) -> &'static str {
        "right to left"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        output.shapes.iter_mut().for_each(|clipped| reorder_within(&mut clipped.shape));
    }
}

fn is_right_to_left(letter: char) -> bool {
    !letter.is_ascii() && matches!(bidi_class(letter), BidiClass::R | BidiClass::AL)
}

fn reorder_within(shape: &mut Shape) {
    match shape {
        Shape::Vec(shapes) => shapes.iter_mut().for_each(reorder_within),
        Shape::Text(text) if text.galley.text().contains(is_right_to_left) => {
            for placed in &mut Arc::make_mut(&mut text.galley).rows {
                reorder(Arc::make_mut(&mut placed.row));
            }
        }
        _ => {}
    }
}

/// The glyphs that move together: a word that is already shaped, or else one glyph.
fn pieces(row: &Row) -> Vec<Range<usize>> {
    let is_shaped = |letter| is_right_to_left(letter) || bidi_class(letter) == BidiClass::NSM;
    let words = row.glyphs.chunk_by(|a, b| is_shaped(a.chr) && is_shaped(b.chr));
    words.scan(0, |end, word| Some(std::mem::replace(end, *end + word.len())..*end)).collect()
}

fn reorder(row: &mut Row) {
    let pieces = pieces(row);
    let text: String = pieces.iter().map(|piece| row.glyphs[piece.start].chr).collect();
    let levels =
        ParagraphBidiInfo::new(&text, Some(Level::ltr())).reordered_levels_per_char(0..text.len());
    let mut x = row.glyphs.first().map_or(0.0, |glyph| glyph.pos.x);
    for index in ParagraphBidiInfo::reorder_visual(&levels) {
        let glyphs = &row.glyphs[pieces[index].clone()];
        let left = glyphs.iter().map(|glyph| glyph.pos.x).fold(f32::INFINITY, f32::min);
        let width: f32 = glyphs.iter().map(|glyph| glyph.advance_width).sum();
        let is_mirrored = levels[index].is_rtl() && "()[]{}<>«»".contains(glyphs[0].chr);
        for glyph in glyphs.iter().filter(|glyph| !glyph.uv_rect.is_nothing()) {
            for corner in &mut row.visuals.mesh.vertices[glyph.first_vertex as usize..][..4] {
                let within = corner.pos.x - left;
                corner.pos.x = x.round() + if is_mirrored { width - within } else { within };
            }
        }
        x += width;
    }
}
