//! What the window draws over the maze to help with editing. None of it is exported.

use egui::{Align2, CursorIcon, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, vec2};
use glam::Vec2;
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::Feature;

use crate::edit::{Thing, Tool};
use crate::panels::PanelContext;
use crate::panels::inspect::cell_card;
use crate::panels::screen::{card, float, to_glam};
use crate::panels::share::note_card;
use crate::render::{Area, Camera};
use crate::views::{Subject, cell_area, maze_area, narrow};
use crate::{describe, edit};

pub struct CursorOverlay<'a> {
    subject: &'a Subject,
    painter: Painter,
    camera: Camera,
}

impl<'a> CursorOverlay<'a> {
    pub fn over(ui: &Ui, view: Rect, camera: Camera, subject: &'a Subject) -> Self {
        Self { subject, painter: ui.painter_at(view), camera }
    }

    fn on_screen(&self, at: Vec2) -> Pos2 {
        let point = self.subject.to_viewport(self.camera, at);
        self.painter.clip_rect().min + vec2(point.x, point.y)
    }

    fn outline(&self, area: Area, margin: f32, stroke: Stroke) {
        if self.subject.stack().is_some() {
            // A corner is kept inside, or it could fall on the floor below a ledge.
            let corners = area
                .corners()
                .map(|corner| self.on_screen(corner.move_towards(area.centre(), 0.02)));
            self.painter.add(Shape::closed_line(corners.into(), stroke));
            return;
        }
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
        if let Some(Thing::Feature(Feature::Tower(tower), _)) = cx.bench.picked() {
            let (centre, range) =
                (self.on_screen(tower.centre()), tower.range as f32 * self.camera.zoom);
            self.painter.circle(centre, range, accent.color.gamma_multiply(0.1), accent);
        }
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
        self.boxes(cx);
        self.planned_tower(cx);
    }

    /// The selected area, the place of a paste, and the agents that are to be sent.
    fn boxes(&self, cx: &PanelContext) {
        let (editor, accent) = (cx.bench.editor(), Stroke::new(1.5, cx.palette.accent));
        let cells = editor.hovered.and_then(|cell| cx.bench.pasted_area(cell)).or(editor.area);
        let dragged = editor.drag().filter(|_| cx.bench.tool() == Tool::Target);
        for area in
            cells.map(cell_area).into_iter().chain(dragged.map(|[min, max]| Area { min, max }))
        {
            let rect = Rect::from_two_pos(self.on_screen(area.min), self.on_screen(area.max));
            if self.subject.stack().is_none() {
                self.painter.rect_filled(rect, 0.0, accent.color.gamma_multiply(0.12));
            }
            self.outline(area, 0.0, accent);
        }
        let Some(moment) = &cx.subject.moment else { return };
        for agent in editor.squad.iter().filter_map(|&id| moment.frame.agent(id)) {
            let at = self.on_screen(edit::drawn_position(agent, cx.bench.glide()));
            self.painter.circle_stroke(
                at,
                agent.radius * self.camera.zoom + 1.5,
                Stroke::new(1.0, cx.palette.ink),
            );
        }
    }

    fn planned_tower(&self, cx: &PanelContext) {
        let Some((tower, routes)) = cx.bench.planned_tower() else { return };
        let seals =
            describe::tower_effect(cx.bench.routes(), routes).is_some_and(|(_, seals)| seals);
        let stroke = Stroke::new(2.0, if seals { cx.palette.error } else { cx.palette.accent });
        self.outline(cell_area(tower.area()), 0.0, stroke);
        let range = tower.range as f32 * self.camera.zoom;
        self.painter.circle_stroke(
            self.on_screen(tower.centre()),
            range,
            Stroke { width: 1.0, ..stroke },
        );
        for way in routes.iter().flat_map(|route| &route.way) {
            self.painter.add(Shape::line(
                way.points.iter().map(|&point| self.on_screen(point)).collect(),
                stroke,
            ));
        }
    }

    /// Outlines the cells under the pointer, and shows its cell's values in the corner farthest from it.
    pub fn hover(&self, ui: &Ui, pointer: Pos2, cx: &PanelContext) {
        let (view, pen, tool) = (self.painter.clip_rect(), cx.bench.editor().pen, cx.bench.tool());
        let position = self.subject.pick(self.camera, to_glam(pointer - view.min));
        if !maze_area(&cx.subject.maze).contains(position) {
            return;
        }
        match tool {
            Tool::Select => {}
            Tool::Move => ui.ctx().set_cursor_icon(CursorIcon::Move),
            _ => ui.ctx().set_cursor_icon(CursorIcon::Crosshair),
        }
        let is_wide = tool == Tool::Paint
            && matches!(pen.shape, edit::BrushShape::Brush | edit::BrushShape::Line);
        let (cell, side) = (Cell::containing(position), if is_wide { pen.width } else { 1 });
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
