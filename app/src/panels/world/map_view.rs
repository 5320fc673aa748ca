//! The large picture of a world, and the pointer's work on it.

use egui::{Align2, CursorIcon, PointerButton, Pos2, Rect, Response, Ui};
use glam::Vec2;

use super::hud;
use crate::{
    command::{Command, WorldCommand},
    describe,
    panels::{
        Desk, labels, remarks,
        screen::{self, Screen, card, float, to_glam},
        sketch::{self, Sketch},
    },
    render::{
        Gpu,
        relief::{Orbit, Relief, ReliefRenderer},
    },
    theme::strong,
    views::world::{Hit, MapBuilder, Stage, pick},
    workbench::{Pane, WorldBench, WorldTool},
};

/// Radians of yaw and tilt for a point dragged.
const TURN_RATE: Vec2 = Vec2::new(-0.006, -0.005);

/// All that it takes to put a stage on screen.
pub struct Projector {
    pub builder: MapBuilder,
    renderer: ReliefRenderer,
    screen: Screen,
}

impl Projector {
    pub fn new(gpu: &Gpu, state: &egui_wgpu::RenderState) -> Self {
        let renderer = ReliefRenderer::new(gpu.clone());
        Self {
            builder: MapBuilder::streaming(),
            screen: Screen::new(state.clone(), renderer.target()),
            renderer,
        }
    }

    pub fn paint(&mut self, ui: &Ui, rect: Rect, scene: Relief) {
        let is_redrawn = self.renderer.draw(scene);
        self.screen.paint(ui, rect, self.renderer.target(), is_redrawn);
    }
}

pub struct MapView {
    projector: Projector,
    sketch: Sketch,
}

impl MapView {
    pub fn new(gpu: &Gpu, state: &egui_wgpu::RenderState) -> Self {
        Self { projector: Projector::new(gpu, state), sketch: Sketch::default() }
    }

    pub fn show(&mut self, ui: &mut Ui, world: &WorldBench, desk: &mut Desk) {
        let response = screen::canvas(ui, ui.max_rect(), "Mega map");
        let rect = response.rect;
        let camera = Orbit { viewport: to_glam(rect.size()).max(Vec2::ONE), ..world.camera() };
        if camera != world.camera() {
            desk.emit(Command::ResizeView(camera.viewport));
        }
        let stage = world.stage(camera);
        let picture = self.projector.builder.build(&stage, ui.pixels_per_point());
        if picture.is_streaming {
            ui.ctx().request_repaint();
        }
        self.projector.paint(ui, rect, picture.scene);

        let covered = hud::show(ui, rect, picture.bearing, world, desk);
        labels::paint(&ui.painter_at(rect), &picture.labels, covered, desk.palette);
        let arrows = desk.workbench.annotations().project(|at| camera.to_viewport(at.extend(0.0)));
        sketch::arrows(&ui.painter_at(rect), &arrows, desk.palette);
        if !self.sketch.annotate(ui, &response, |point| camera.to_plane(point, 0.0), desk) {
            steer(&response, desk);
            point(&response, &stage, world, desk);
        }
        remarks::show(ui, rect, desk);
        if let Some(text) = screen::notice(ui, desk) {
            float(ui, "notice", rect, Align2::CENTER_BOTTOM).interactable(false).show(
                ui.ctx(),
                |ui| {
                    card(desk).show(ui, |ui| {
                        ui.set_max_width(rect.width() - 60.0);
                        ui.label(text);
                    });
                },
            );
        }
    }
}

fn steer(response: &Response, desk: &mut Desk) {
    let turns = response.dragged_by(PointerButton::Secondary)
        || response.ctx.input(|input| input.modifiers.shift);
    if let Some(points) = screen::drag(response) {
        desk.emit(if turns {
            WorldCommand::Turn(points * TURN_RATE).into()
        } else {
            Command::Pan(points)
        });
    }
    desk.commands.extend(screen::zoom(response));
}

/// Clicks and hovering, in the large view and the minimap alike.
pub fn point(response: &Response, stage: &Stage, world: &WorldBench, desk: &mut Desk) {
    let hit_at = |pointer: Pos2| pick(stage, to_glam(pointer - response.rect.min));
    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    let hit = pointer.filter(|_| !response.dragged()).and_then(hit_at);
    if world.pane() == Pane::Table && response.interact_pointer_pos().is_some() {
        desk.emit(WorldCommand::Focus(Pane::MegaMap));
    }
    let is_walking = world.tool() == WorldTool::Walk;
    if response.secondary_clicked() || response.clicked() && is_walking {
        desk.commands.extend(hit.map(|hit| WorldCommand::WalkTo(hit).into()));
    } else if response.clicked() {
        desk.emit(WorldCommand::Select(hit.map(Hit::selection)));
        desk.commands.extend(hit.filter(|_| response.double_clicked()).map(|_| Command::EnterMap));
    }
    if let Some(hit) = hit {
        response.ctx.set_cursor_icon(if is_walking {
            CursorIcon::Crosshair
        } else {
            CursorIcon::PointingHand
        });
        response.clone().on_hover_ui_at_pointer(|ui| tooltip(ui, hit, stage));
    }
}

fn tooltip(ui: &mut Ui, hit: Hit, stage: &Stage) {
    let (world, atlas) = (&stage.subject.world, stage.atlas);
    let map = &world[hit.selection().map];
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.label(strong(describe::shortened(map.name(), 48)));
    ui.weak(match hit {
        Hit::Map(id) => format!(
            "{}  ·  {}",
            describe::map_kind(map),
            describe::discovery(atlas.entry(id).discovery())
        ),
        Hit::Room(place) => format!(
            "{}  ·  {}",
            describe::room(world, place),
            describe::room_state(atlas.room_state(place))
        ),
        Hit::Portal(portal) => {
            format!("{}, to {}", world[portal].name, describe::beyond(atlas, portal))
        }
    });
}
