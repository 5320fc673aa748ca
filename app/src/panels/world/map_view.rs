//! The large picture of a world, and the pointer's work on it.

use egui::{Align2, CursorIcon, PointerButton, Pos2, Rect, Response, Ui};
use glam::Vec2;

use super::hud;
use crate::command::{Command, Pane, Snapping, WorldCommand, WorldTool};
use crate::describe;
use crate::overlay::{arrows, labels};
use crate::panels::PanelContext;
use crate::panels::screen::{self, Screen, card, float, to_glam};
use crate::panels::share::arrow_tool::ArrowTool;
use crate::panels::share::note_card;
use crate::render::Gpu;
use crate::render::relief::{Orbit, Relief, ReliefRenderer};
use crate::theme::strong;
use crate::views::world::{MapBuilder, VisibleMaps, WorldHit, pick};
use crate::workbench::WorldBench;

/// All that it takes to put a visible on screen.
pub struct ReliefScreen {
    pub builder: MapBuilder,
    renderer: ReliefRenderer,
    screen: Screen,
}

impl ReliefScreen {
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
    view: ReliefScreen,
    arrow_tool: ArrowTool,
    /// Whether a drag is the tool's, and not the camera's.
    is_dragging: bool,
}

impl MapView {
    pub fn new(gpu: &Gpu, state: &egui_wgpu::RenderState) -> Self {
        Self {
            view: ReliefScreen::new(gpu, state),
            arrow_tool: ArrowTool::default(),
            is_dragging: false,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, world: &WorldBench, cx: &mut PanelContext) {
        let (rect, strip) = hud::split(ui.max_rect(), world);
        let response = screen::canvas(ui, rect, "Mega map");
        let rect = response.rect;
        let camera = Orbit { viewport: to_glam(rect.size()).max(Vec2::ONE), ..world.camera() };
        if camera != world.camera() {
            cx.emit(Command::ResizeView(camera.viewport));
        }
        let visible = world.visible(camera);
        let picture = self.view.builder.build(&visible, ui.pixels_per_point());
        if picture.is_streaming {
            ui.ctx().request_repaint();
        }
        self.view.paint(ui, rect, picture.scene);

        hud::show(ui, strip, picture.bearing, world, cx);
        labels::paint(&ui.painter_at(rect), &picture.labels, Rect::NOTHING, cx.palette);
        let arrows = cx.workbench.annotations().project(|at| camera.to_viewport(at.extend(0.0)));
        arrows::paint(&ui.painter_at(rect), &arrows, cx.palette);
        if !self.arrow_tool.annotate(ui, &response, |point| camera.to_plane(point, 0.0), cx) {
            if !self.drag(&response, &visible, world, cx) {
                steer(&response, cx);
            }
            cx.commands.extend(screen::zoom(&response));
            point(&response, &visible, world, cx);
        }
        note_card::show(ui, rect, cx);
        if let Some(text) = screen::notice(ui, cx) {
            float(ui, "notice", rect, Align2::CENTER_BOTTOM).interactable(false).show(
                ui.ctx(),
                |ui| {
                    card(cx).show(ui, |ui| {
                        ui.set_max_width(rect.width() - 60.0);
                        ui.label(text);
                    });
                },
            );
        }
    }

    /// Says whether the pointer is busy with a tool. A drag from bare ground still pans.
    fn drag(
        &mut self,
        response: &Response,
        visible: &VisibleMaps,
        world: &WorldBench,
        cx: &mut PanelContext,
    ) -> bool {
        let in_view = |pointer: Pos2| to_glam(pointer - response.rect.min);
        let (origin, modifiers) =
            response.ctx.input(|input| (input.pointer.press_origin(), input.modifiers));
        if response.drag_started_by(PointerButton::Primary)
            && world.tool().builds()
            && !modifiers.shift
        {
            let start = origin.map(in_view).filter(|&start| pick(visible, start).is_some());
            self.is_dragging = start.is_some();
            cx.commands.extend(start.map(WorldCommand::Grab));
        }
        if !self.is_dragging {
            return false;
        }
        let snapping = if modifiers.alt { Snapping::Off } else { Snapping::On };
        let has_moved = response.drag_delta() != egui::Vec2::ZERO
            || response.drag_started()
            || response.drag_stopped();
        let pointer = response.interact_pointer_pos().filter(|_| has_moved);
        cx.commands.extend(pointer.map(|pointer| WorldCommand::DragTo(in_view(pointer), snapping)));
        self.is_dragging = response.dragged();
        // Escape ends the drag too, and its own command gives it up.
        if !self.is_dragging && !response.ctx.input(|input| input.key_down(egui::Key::Escape)) {
            cx.emit(WorldCommand::Release);
        }
        true
    }
}

fn steer(response: &Response, cx: &mut PanelContext) {
    if let Some(points) = screen::drag(response) {
        cx.emit(if screen::turns(response) {
            WorldCommand::Turn(points * screen::TURN_RATE).into()
        } else {
            Command::Pan(points)
        });
    }
}

/// Clicks and hovering, in the large view and the minimap alike.
pub fn point(
    response: &Response,
    visible: &VisibleMaps,
    world: &WorldBench,
    cx: &mut PanelContext,
) {
    let hit_at = |pointer: Pos2| pick(visible, to_glam(pointer - response.rect.min));
    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    let hit = pointer.filter(|_| !response.dragged()).and_then(hit_at);
    if matches!(world.pane(), Pane::Table | Pane::Keypad)
        && response.interact_pointer_pos().is_some()
    {
        cx.emit(WorldCommand::Focus(Pane::MegaMap));
    }
    let is_walking = world.tool() == WorldTool::Walk;
    let places_portals = matches!(world.tool(), WorldTool::Portal | WorldTool::OneWay);
    if response.secondary_clicked() || response.clicked() && is_walking {
        cx.commands.extend(hit.map(WorldCommand::WalkTo));
    } else if let Some(pointer) = pointer.filter(|_| response.clicked() && places_portals) {
        cx.emit(WorldCommand::PlacePortal(to_glam(pointer - response.rect.min)));
    } else if response.clicked() {
        cx.emit(WorldCommand::Select(hit.map(WorldHit::selection)));
        cx.commands.extend(hit.filter(|_| response.double_clicked()).map(|_| Command::EnterMap));
    }
    if let Some(hit) = hit {
        response.ctx.set_cursor_icon(if is_walking || places_portals {
            CursorIcon::Crosshair
        } else {
            CursorIcon::PointingHand
        });
        response.clone().on_hover_ui_at_pointer(|ui| tooltip(ui, hit, visible));
    }
}

fn tooltip(ui: &mut Ui, hit: WorldHit, visible: &VisibleMaps) {
    let (world, atlas) = (&visible.subject.world, visible.atlas);
    let map = &world[hit.selection().map];
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.label(strong(describe::shortened(map.name(), 48)));
    ui.weak(match hit {
        WorldHit::Map(_) | WorldHit::Room(_) if !world.has_fog() => {
            format!("{}  ·  {}", describe::shortened(map.key(), 32), describe::map_kind(map))
        }
        WorldHit::Map(id) => format!(
            "{}  ·  {}",
            describe::map_kind(map),
            describe::discovery(atlas.entry(id).discovery())
        ),
        WorldHit::Room(place) => format!(
            "{}  ·  {}",
            describe::room(world, place),
            describe::room_state(atlas.room_state(place))
        ),
        WorldHit::Portal(portal) => {
            format!("{}, to {}", world[portal].name, describe::beyond(atlas, portal))
        }
    });
    if let (WorldHit::Portal(portal), Some(traffic)) = (hit, &visible.subject.answers.traffic) {
        ui.weak(describe::routes_through(traffic, portal));
    }
}
