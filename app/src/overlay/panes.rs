//! Two runs side by side.

use egui::{Align2, Color32, FontId, Painter, Rect, vec2};
use glam::Vec2;

use crate::theme::Palette;

/// Splits a view left and right or top and bottom, whichever shows something of this size larger.
pub fn halves(whole: Rect, shown: Vec2) -> [Rect; 2] {
    let [beside, above] = [vec2(1.0, 0.0), vec2(0.0, 1.0)].map(|way| {
        let size = whole.size() - way * ((whole.size() + way) / 2.0).ceil();
        [whole.min, whole.max - size].map(|min| Rect::from_min_size(min, size))
    });
    let zoom = |rect: Rect| (Vec2::new(rect.width(), rect.height()) / shown).min_element();
    if zoom(beside[0]) >= zoom(above[0]) { beside } else { above }
}

/// Names the run in the corner of the painter's clip rectangle.
pub fn caption(painter: &Painter, text: &str, palette: &Palette) {
    let text = painter.layout_no_wrap(text.into(), FontId::proportional(12.0), palette.text);
    let rect = Align2::LEFT_TOP.anchor_size(painter.clip_rect().min + vec2(9.0, 6.0), text.size());
    painter.rect_filled(rect.expand2(vec2(5.0, 2.0)), 4.0, palette.canvas.gamma_multiply(0.85));
    painter.galley(rect.min, text, Color32::PLACEHOLDER);
}
