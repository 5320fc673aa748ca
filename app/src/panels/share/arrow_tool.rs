//! Dragging out an arrow over either view.

use egui::{CursorIcon, Pos2, Response, Ui};
use glam::Vec2;

use crate::command::Command;
use crate::overlay::arrows;
use crate::panels::PanelContext;
use crate::panels::screen::to_glam;

/// A drag whose two ends make something.
#[derive(Default)]
pub struct ArrowTool(Option<[Vec2; 2]>);

impl ArrowTool {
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
    pub fn annotate(
        &mut self,
        ui: &Ui,
        response: &Response,
        to_ground: impl Fn(Vec2) -> Vec2,
        cx: &mut PanelContext,
    ) -> bool {
        if !cx.workbench.is_drawing_arrow() {
            return false;
        }
        if let Some((ends, is_done)) = self.follow(response) {
            arrows::paint(&ui.painter_at(response.rect), &[ends], cx.palette);
            cx.commands.extend(is_done.then(|| Command::AddArrow(ends.map(to_ground))));
        }
        true
    }
}
