//! What the window draws over the maze to help with editing. None of it is exported.

use egui::{Align2, CursorIcon, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, vec2};
use glam::Vec2;
use jamscope_engine::grid::Cell;

use crate::edit;
use crate::panels::share::note_card;
use crate::{
    edit::{Thing, Tool},
    panels::{
        PanelContext,
        inspect::cell_card,
        screen::{card, float, to_glam},
    },
    render::{Area, Camera},
    views::{maze_area, narrow},
};

pub struct CursorOverlay {
    painter: Painter,
    camera: Camera,
}

impl CursorOverlay {
    pub fn over(ui: &Ui, view: Rect, camera: Camera) -> Self {
        Self { painter: ui.painter_at(view), camera }
    }

    fn on_screen(&self, at: Vec2) -> Pos2 {
        let point = self.camera.to_viewport(at);
        self.painter.clip_rect().min + vec2(point.x, point.y)
    }

    fn outline(&self, area: Area, margin: f32, stroke: Stroke) {
        let rect = Rect::from_two_pos(self.on_screen(area.min), self.on_screen(area.max));
        self.painter.rect_stroke(rect.expand(margin), 1.0, stroke, StrokeKind::Outside);
    }

    pub fn editing(&self, pointer: Option<Pos2>, cx: &PanelContext) {
        let (tick, accent) = (cx.workbench.playback().tick(), Stroke::new(1.5, cx.palette.accent));
        let (maze, handle) =
            (cx.bench.maze(), |at| _ = self.painter.circle(at, 3.5, cx.palette.panel, accent));
        for area in cx
            .bench
            .sealed_spawners()
            .iter()
            .filter_map(|&at| Thing::Spawner(at).bounds(maze, tick))
        {
            self.outline(area, 4.0, Stroke::new(2.5, cx.palette.error));
        }
        cx.bench
            .picked()
            .and_then(|thing| thing.bounds(maze, tick))
            .into_iter()
            .for_each(|area| self.outline(area, 2.0, accent));
        if let Some(Thing::Obstacle(id) | Thing::Corner(id, _)) = cx.bench.picked() {
            let corners = maze
                .obstacles_at(tick)
                .into_iter()
                .filter(|obstacle| obstacle.id == *id)
                .flat_map(|obstacle| obstacle.footprint);
            corners.for_each(|corner| handle(self.on_screen(narrow(corner))));
        }
        let corners: Vec<_> = cx
            .bench
            .editor()
            .corners
            .iter()
            .map(|&corner| self.on_screen(narrow(corner)))
            .collect();
        if !corners.is_empty() {
            self.painter.add(Shape::line(corners.iter().copied().chain(pointer).collect(), accent));
            corners.into_iter().for_each(handle);
        }
    }

    /// Outlines the cells under the pointer, and shows its cell's values in the corner farthest from it.
    pub fn hover(&self, ui: &Ui, pointer: Pos2, cx: &PanelContext) {
        let (view, pen, tool) = (self.painter.clip_rect(), cx.bench.editor().pen, cx.bench.tool());
        let position = self.camera.to_world(to_glam(pointer - view.min));
        if !maze_area(&cx.subject.maze).contains(position) {
            return;
        }
        match tool {
            Tool::Select => {}
            Tool::Move => ui.ctx().set_cursor_icon(CursorIcon::Move),
            _ => ui.ctx().set_cursor_icon(CursorIcon::Crosshair),
        }
        let is_wide =
            tool == Tool::Paint && matches!(pen.shape, edit::Shape::Brush | edit::Shape::Line);
        let (cell, side) = (Cell::containing(position.into()), if is_wide { pen.width } else { 1 });
        let min = position.floor() - ((side - 1) / 2) as f32;
        self.outline(
            Area { min, max: min + side as f32 },
            (2.0 - self.camera.zoom / 2.0).max(0.0),
            Stroke::new(1.0, cx.palette.ink.gamma_multiply(0.7)),
        );

        let corner = match pointer.x < view.left() + 240.0 {
            false => Align2::LEFT_BOTTOM,
            true if note_card::has_card(cx) => Align2::RIGHT_TOP,
            true => Align2::RIGHT_BOTTOM,
        };
        // Below the banner.
        let view = view.with_min_y(view.top() + 40.0);
        float(ui, "cell card", view, corner).interactable(false).show(ui.ctx(), |ui| {
            card(cx).show(ui, |ui| cell_card::show(ui, cell, cx));
        });
    }
}
