//! Arrows over either view, and dragging one out.

use egui::{CursorIcon, Painter, Pos2, Response, Shape, Stroke, Ui, vec2};
use glam::Vec2;

use super::{Desk, screen::to_glam};
use crate::{command::Command, theme::Palette};

const SHAFT: f32 = 3.0;
const HEAD: f32 = 15.0;

/// A drag whose two ends make something.
#[derive(Default)]
pub struct Sketch(Option<[Vec2; 2]>);

impl Sketch {
    /// The ends so far, in points from the view's top left, and whether the drag has just finished.
    fn follow(&mut self, response: &Response) -> Option<([Vec2; 2], bool)> {
        if response.hovered() {
            response.ctx.set_cursor_icon(CursorIcon::Crosshair);
        }
        let local = |pointer: Pos2| to_glam(pointer - response.rect.min);
        if response.drag_started() {
            self.0 = response
                .ctx
                .input(|input| input.pointer.press_origin())
                .map(|point| [local(point); 2]);
        }
        let ends = [self.0?[0], response.interact_pointer_pos().map_or(self.0?[1], local)];
        self.0 = response.dragged().then_some(ends);
        Some((ends, self.0.is_none()))
    }

    /// While the arrow tool is in hand, it alone has the pointer. Says whether that is so.
    pub(super) fn annotate(
        &mut self,
        ui: &Ui,
        response: &Response,
        to_ground: impl Fn(Vec2) -> Vec2,
        desk: &mut Desk,
    ) -> bool {
        if !desk.workbench.is_drawing_arrow() {
            return false;
        }
        if let Some((ends, is_done)) = self.follow(response) {
            arrows(&ui.painter_at(response.rect), &[ends], desk.palette);
            desk.commands.extend(is_done.then(|| Command::AddArrow(ends.map(to_ground))));
        }
        true
    }
}

/// Their ends are in points from the top left of the painter's clip rectangle.
pub fn arrows(painter: &Painter, arrows: &[[Vec2; 2]], palette: &Palette) {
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
