//! Dragging out an arrow, a line or a box over either view, and what a report says there.

use egui::{
    Align2, CursorIcon, Label, Painter, Pos2, Rect, Response, RichText, Shape, Sides, Stroke, Ui,
    vec2,
};
use glam::Vec2;
use jamscope_engine::run::RULES_VERSION;
use lucide_icons::Icon;

use super::{
    Desk,
    screen::{card, float, to_glam},
    widgets::IconButton,
};
use crate::{
    command::Command,
    theme::Palette,
    workbench::{Revisit, Verdict},
};

const SHAFT: f32 = 3.0;
const HEAD: f32 = 15.0;

/// A drag whose two ends make something.
#[derive(Default)]
pub struct Sketch(Option<[Vec2; 2]>);

impl Sketch {
    /// The ends so far, in points from the view's top left, and whether the drag has just finished.
    pub fn follow(&mut self, response: &Response) -> Option<([Vec2; 2], bool)> {
        if response.hovered() {
            response.ctx.set_cursor_icon(CursorIcon::Crosshair);
        }
        let local = |pointer: Pos2| to_glam(pointer - response.rect.min);
        if response.drag_started() {
            self.0 =
                response.ctx.input(|input| input.pointer.press_origin()).map(|it| [local(it); 2]);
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

/// The note, and for a report that has been opened, whether its replay is the same.
pub(super) fn note_card(ui: &Ui, view: Rect, desk: &mut Desk) {
    let (note, revisit) = (&desk.workbench.annotations().note, desk.workbench.revisit());
    if note.trim().is_empty() && revisit.is_none() {
        return;
    }
    float(ui, "note", view, Align2::RIGHT_BOTTOM).show(ui.ctx(), |ui| {
        card(desk).show(ui, |ui| {
            ui.set_width(320.0f32.min(view.width() - 40.0));
            let title =
                revisit.map_or(RichText::new("Note").weak(), |it| verdict(it, desk.palette));
            let close =
                |ui: &mut Ui| IconButton::new(Icon::X, Command::ClearAnnotations).show(ui, desk);
            Sides::new().shrink_left().wrap().show(ui, |ui| ui.label(title), close);
            if !note.trim().is_empty() {
                egui::ScrollArea::vertical()
                    .max_height(120.0)
                    .show(ui, |ui| ui.add(Label::new(note).selectable(true)));
            }
        });
    });
}

fn verdict(Revisit { report, verdict, .. }: &Revisit, palette: &Palette) -> RichText {
    let tick = report.tick;
    match verdict {
        Verdict::Replaying => RichText::new(format!("A report of tick {tick}. Replaying…")).weak(),
        Verdict::Same => {
            RichText::new(format!("A report of tick {tick}. The replay matches it.")).weak()
        }
        Verdict::Different(hash) => {
            let rules = if report.rules == RULES_VERSION {
                ""
            } else {
                ", which was made under other rules"
            };
            let shown = if report.frame.is_some() {
                " That tick shows the agents as they were pictured."
            } else {
                ""
            };
            let text = format!(
                "At tick {tick} the replay differs from the report{rules}: its hash is {hash}, not {}.{shown}",
                report.hash
            );
            RichText::new(text).color(palette.error)
        }
    }
}
