//! The picture of the maze, and the pointer's work on it.

use egui::{Align2, CursorIcon, PointerButton, Pos2, Rect, Response, Stroke, StrokeKind, Ui, vec2};
use glam::Vec2;
use jamscope_engine::{grid::Cell, maze::Model};

use super::{
    Desk, cell_card, labels,
    screen::{self, Screen, card, float, to_glam},
    sketch::{self, Sketch},
};
use crate::{
    command::Command,
    describe,
    render::{Camera, Gpu, Renderer},
    views::{Probe, SceneBuilder, maze_area, maze_labels, narrow},
    workbench::{Alteration, ProbeEnd, Tool},
};

pub struct Viewport {
    builder: SceneBuilder,
    renderer: Renderer,
    screen: Screen,
    /// The end of the probe that is being dragged.
    held: Option<ProbeEnd>,
    sketch: Sketch,
}

impl Viewport {
    pub fn new(gpu: Gpu, state: egui_wgpu::RenderState) -> Self {
        let renderer = Renderer::new(gpu);
        Self {
            builder: SceneBuilder::default(),
            screen: Screen::new(state, renderer.target()),
            renderer,
            held: None,
            sketch: Sketch::default(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let response = screen::canvas(ui, ui.max_rect(), "Maze view");
        let rect = response.rect;
        let camera =
            Camera { viewport: to_glam(rect.size()).max(Vec2::ONE), ..desk.workbench.camera() };
        if camera != desk.workbench.camera() {
            desk.emit(Command::ResizeView(camera.viewport));
        }
        let scene =
            self.builder.build(desk.subject, camera, ui.pixels_per_point(), desk.workbench.glide());
        let is_redrawn = self.renderer.draw(scene);
        self.screen.paint(ui, rect, self.renderer.target(), is_redrawn);

        labels::paint(
            &ui.painter_at(rect),
            &maze_labels(desk.subject, camera),
            Rect::NOTHING,
            desk.palette,
        );
        let arrows = desk.workbench.annotations().project(|at| Some(camera.to_viewport(at)));
        sketch::arrows(&ui.painter_at(rect), &arrows, desk.palette);
        let is_taken = self.sketch.annotate(ui, &response, |point| camera.to_world(point), desk)
            || self.drag_gauge(ui, &response, camera, desk)
            || self.drag_probe(&response, camera, desk);
        if !is_taken {
            steer(&response, camera, desk);
        }
        sketch::note_card(ui, rect, desk);
        if let Some(pointer) = response.hover_pos().filter(|_| !response.dragged()) {
            hover(ui, rect, camera, pointer, desk);
        }
        banner(ui, rect, desk);
    }

    /// Says whether the pointer is busy drawing a gauge.
    fn drag_gauge(
        &mut self,
        ui: &Ui,
        response: &Response,
        camera: Camera,
        desk: &mut Desk,
    ) -> bool {
        let tool = desk.workbench.tool();
        let drag =
            matches!(tool, Tool::Line | Tool::Box).then(|| self.sketch.follow(response)).flatten();
        let Some((ends, is_done)) = drag else { return false };
        if let Some(gauge) =
            tool.gauge(ends.map(|end| camera.to_world(end))).filter(|it| it.extent() > 0.0)
        {
            let [from, to] = gauge
                .corners()
                .map(|it| camera.to_viewport(narrow(it)))
                .map(|it| response.rect.min + vec2(it.x, it.y));
            let (painter, stroke) =
                (ui.painter_at(response.rect), Stroke::new(2.0, desk.palette.normal));
            if tool == Tool::Line {
                painter.line_segment([from, to], stroke);
            } else {
                painter.rect_stroke(Rect::from_two_pos(from, to), 0.0, stroke, StrokeKind::Middle);
            }
            desk.commands.extend(is_done.then_some(Command::Alter(Alteration::AddGauge(gauge))));
        }
        true
    }

    /// Says whether the pointer is busy with an end of the probe.
    fn drag_probe(&mut self, response: &Response, camera: Camera, desk: &mut Desk) -> bool {
        let position = |pointer: Pos2| camera.to_world(to_glam(pointer - response.rect.min));
        let end_under = |pointer: Option<Pos2>| {
            let (end, gap) = ProbeEnd::nearest(desk.subject.probe.as_ref()?, position(pointer?));
            (gap * camera.zoom <= 2.0 * Probe::HANDLE).then_some(end)
        };
        if response.drag_started() {
            self.held = end_under(response.ctx.input(|input| input.pointer.press_origin()));
        }
        let drag = self.held.zip(response.interact_pointer_pos().map(|it| response.rect.clamp(it)));
        desk.commands.extend(drag.map(|(end, pointer)| Command::MoveProbe(end, position(pointer))));
        self.held.take_if(|_| !response.dragged());
        drag.is_some()
    }
}

fn steer(response: &Response, camera: Camera, desk: &mut Desk) {
    desk.commands.extend(screen::drag(response).map(Command::Pan));
    desk.commands.extend(screen::zoom(response));
    if let Some(pointer) =
        response.interact_pointer_pos().filter(|_| response.clicked_by(PointerButton::Primary))
    {
        desk.emit(Command::UseTool(camera.to_world(to_glam(pointer - response.rect.min))));
    }
}

/// Outlines the cell under the pointer, and shows its values in the corner farthest from it.
fn hover(ui: &Ui, rect: Rect, camera: Camera, pointer: Pos2, desk: &Desk) {
    let position = camera.to_world(to_glam(pointer - rect.min));
    if !maze_area(&desk.subject.maze).contains(position) {
        return;
    }
    if desk.workbench.tool() != Tool::Select {
        ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
    }
    let cell = Cell::containing(position.into());
    let centre = camera.to_viewport(cell.centre().into());
    let outline = Rect::from_center_size(
        rect.min + vec2(centre.x, centre.y),
        egui::Vec2::splat(camera.zoom.max(4.0)),
    );
    let stroke = Stroke::new(1.0, desk.palette.ink.gamma_multiply(0.7));
    ui.painter_at(rect).rect_stroke(outline, 1.0, stroke, StrokeKind::Outside);

    let corner =
        if pointer.x < rect.left() + 240.0 { Align2::RIGHT_BOTTOM } else { Align2::LEFT_BOTTOM };
    float(ui, "cell card", rect, corner).interactable(false).show(ui.ctx(), |ui| {
        card(desk).show(ui, |ui| cell_card::show(ui, cell, desk));
    });
}

/// One line at the top of the view: the latest notice, or else what to do next.
fn banner(ui: &Ui, rect: Rect, desk: &mut Desk) {
    let workbench = desk.workbench;
    let (maze, failure) = (workbench.maze(), workbench.progress().failure.as_ref());
    let text = match (screen::notice(ui, desk), failure) {
        (Some(notice), _) => notice,
        (None, Some(failure)) => describe::sentence(failure).into(),
        _ if workbench.tool() == Tool::Target && desk.subject.selected_agent().is_none() => {
            "Click an agent, and then where it should go.".into()
        }
        _ if matches!(workbench.tool(), Tool::Probe | Tool::Target) => {
            workbench.tool().help().into()
        }
        _ if !maze.has_way_out() && workbench.tool() == Tool::Exit => {
            "This maze has no exit yet. Click a floor cell to place one.".into()
        }
        _ if !maze.has_goal() => {
            "This maze has no exit yet. Place one with the exit tool (E).".into()
        }
        _ if !maze.has_crowd() => {
            "Nobody is here yet. Choose a number above and press Scatter.".into()
        }
        _ if workbench.tool() != Tool::Select => workbench.tool().help().into(),
        _ => return,
    };
    float(ui, "banner", rect, Align2::CENTER_TOP).interactable(failure.is_some()).show(
        ui.ctx(),
        |ui| {
            card(desk).show(ui, |ui| {
                ui.set_max_width(rect.width() - 60.0);
                ui.label(text);
                if failure.is_some()
                    && maze.settings().model != Model::Grid
                    && ui.button("Run it on the grid").clicked()
                {
                    desk.emit(Command::Alter(Alteration::SetModel(Model::Grid)));
                }
            });
        },
    );
}
