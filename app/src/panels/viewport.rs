//! The picture of the maze, and the pointer's work on it.

use egui::{
    Align2, Color32, CursorIcon, Frame, Margin, Order, PointerButton, Pos2, Rect, Response,
    RichText, Role, Sense, Stroke, StrokeKind, TextureId, Ui, WidgetInfo, emath::GuiRounding, pos2,
    vec2,
};
use glam::Vec2;
use jamscope_engine::{grid::Cell, maze::Model};

use super::{Desk, cell_card};
use crate::{
    command::Command,
    describe,
    render::{Camera, Gpu, Renderer},
    views::{SceneBuilder, maze_area},
    workbench::{Alteration, Notice, Tool},
};

/// The zoom for one point of scrolling.
const SCROLL_ZOOM: f32 = 1.004;

pub struct Viewport {
    builder: SceneBuilder,
    renderer: Renderer,
    state: egui_wgpu::RenderState,
    texture: TextureId,
}

fn to_glam(vector: egui::Vec2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

impl Viewport {
    pub fn new(gpu: Gpu, state: egui_wgpu::RenderState) -> Self {
        let renderer = Renderer::new(gpu);
        let (view, filter) = (renderer.target().view(), wgpu::FilterMode::Nearest);
        let texture = state.renderer.write().register_native_texture(&state.device, view, filter);
        Self { builder: SceneBuilder::default(), renderer, state, texture }
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let rect = ui.max_rect().round_to_pixels(ui.pixels_per_point());
        let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Maze view"));

        let camera =
            Camera { viewport: to_glam(rect.size()).max(Vec2::ONE), ..desk.workbench.camera() };
        if camera != desk.workbench.camera() {
            desk.emit(Command::ResizeView(camera.viewport));
        }
        self.paint(ui, rect, camera, desk);
        steer(ui, &response, camera, desk);
        if let Some(pointer) = response.hover_pos().filter(|_| !response.dragged()) {
            hover(ui, rect, camera, pointer, desk);
        }
        banner(ui, rect, desk);
    }

    fn paint(&mut self, ui: &Ui, rect: Rect, camera: Camera, desk: &Desk) {
        let scene =
            self.builder.build(desk.subject, camera, ui.pixels_per_point(), desk.workbench.glide());
        if self.renderer.draw(scene) {
            self.state.renderer.write().update_egui_texture_from_wgpu_texture(
                &self.state.device,
                self.renderer.target().view(),
                wgpu::FilterMode::Nearest,
                self.texture,
            );
        }
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        ui.painter().image(self.texture, rect, whole, Color32::WHITE);
    }
}

fn steer(ui: &Ui, response: &Response, camera: Camera, desk: &mut Desk) {
    let local = |pointer: Pos2| to_glam(pointer - response.rect.min);
    if response.dragged() {
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        if response.drag_delta() != egui::Vec2::ZERO {
            desk.emit(Command::Pan(to_glam(response.drag_delta())));
        }
    }
    if let Some(pointer) = response.hover_pos() {
        let factor =
            ui.input(|input| input.zoom_delta() * SCROLL_ZOOM.powf(input.smooth_scroll_delta.y));
        if factor != 1.0 {
            desk.emit(Command::ZoomAt(local(pointer), factor));
        }
    }
    if let Some(pointer) =
        response.interact_pointer_pos().filter(|_| response.clicked_by(PointerButton::Primary))
    {
        desk.emit(Command::UseTool(camera.to_world(local(pointer))));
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
    let (workbench, palette) = (desk.workbench, desk.palette);
    let (maze, failure) = (workbench.document().maze(), workbench.progress().failure.as_ref());
    let text = match (workbench.notice(), failure) {
        _ if ui.input(|input| !input.raw.hovered_files.is_empty()) => {
            RichText::new("Drop the file to open it.")
        }
        (Some(Notice::Refused(reason)), _) => RichText::new(reason).color(palette.error),
        (Some(Notice::Done(what)), _) => RichText::new(what),
        (None, Some(failure)) => format!("{}.", describe::capitalised(failure)).into(),
        _ if !maze.has_way_out() && workbench.tool() == Tool::Exit => {
            "This maze has no exit yet. Click a floor cell to place one.".into()
        }
        _ if !maze.has_way_out() => {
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

fn float(ui: &Ui, name: &str, view: Rect, corner: Align2) -> egui::Area {
    egui::Area::new(ui.scope_id().with(name))
        .order(Order::Middle)
        .fade_in(false)
        .pivot(corner)
        .fixed_pos(corner.pos_in_rect(&view.shrink(8.0)))
}

fn card(desk: &Desk) -> Frame {
    Frame::new()
        .fill(desk.palette.panel)
        .stroke(Stroke::new(1.0, desk.palette.border))
        .corner_radius(6)
        .inner_margin(Margin::symmetric(10, 6))
}
