use egui::{Painter, Shape, Stroke, vec2};
use glam::Vec2;

use crate::theme::Palette;

const SHAFT: f32 = 3.0;

const HEAD: f32 = 15.0;

/// Their ends are in points from the top left of the painter's clip rectangle.
pub fn paint(painter: &Painter, arrows: &[[Vec2; 2]], palette: &Palette) {
    for ends in arrows {
        let [tail, tip] = ends.map(|end| painter.clip_rect().min + vec2(end.x, end.y));
        let way = (tip - tail).normalized();
        let neck = tip - way * HEAD;
        for (colour, rim) in [(palette.canvas, 3.0), (palette.jam, 0.0)] {
            let head =
                vec![tip, neck + way.rot90() * HEAD * 0.45, neck - way.rot90() * HEAD * 0.45];
            painter.line_segment([tail, neck + way], Stroke::new(SHAFT + rim, colour));
            painter.add(Shape::convex_polygon(head, colour, Stroke::new(rim, colour)));
        }
    }
}
