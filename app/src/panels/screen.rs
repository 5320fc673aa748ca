//! What the views of a maze and of a world share: a rendered picture, and cards that float over it.

use egui::emath::GuiRounding;
use egui::{
    Align2, Color32, Context, CursorIcon, Frame, Id, InnerResponse, Margin, Order, Pos2, Rect,
    Response, RichText, Role, Sense, Stroke, TextureId, Ui, WidgetInfo, pos2,
};
use glam::Vec2;

use super::PanelContext;
use crate::command::{Command, PathPurpose};
use crate::render::RenderTarget;
use crate::workbench::Notice;

/// The zoom for one point of scrolling.
const SCROLL_ZOOM: f32 = 1.004;
/// Radians of yaw and tilt for a point dragged.
pub const TURN_RATE: Vec2 = Vec2::new(-0.006, -0.005);
const FILTER: wgpu::FilterMode = wgpu::FilterMode::Nearest;

pub fn to_glam(vector: egui::Vec2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

/// Shows a renderer's texture in the window.
pub struct Screen {
    state: egui_wgpu::RenderState,
    texture: TextureId,
}

impl Screen {
    pub fn new(state: egui_wgpu::RenderState, target: &RenderTarget) -> Self {
        let texture =
            state.renderer.write().register_native_texture(&state.device, target.view(), FILTER);
        Self { state, texture }
    }

    /// `is_redrawn` says that the target may be another texture than last time.
    pub fn paint(&self, ui: &Ui, rect: Rect, target: &RenderTarget, is_redrawn: bool) {
        if is_redrawn {
            let mut renderer = self.state.renderer.write();
            renderer.update_egui_texture_from_wgpu_texture(
                &self.state.device,
                target.view(),
                FILTER,
                self.texture,
            );
        }
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        ui.painter().image(self.texture, rect, whole, Color32::WHITE);
    }
}

/// Takes whole pixels of a rectangle for a picture that answers to the pointer.
pub fn canvas(ui: &mut Ui, rect: Rect, name: &str) -> Response {
    let rect = rect.round_to_pixels(ui.pixels_per_point());
    let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
    response
}

/// How far the pointer has dragged a picture in this frame.
pub fn drag(response: &Response) -> Option<Vec2> {
    if response.dragged() {
        response.ctx.set_cursor_icon(CursorIcon::Grabbing);
    }
    Some(to_glam(response.drag_delta())).filter(|&points| points != Vec2::ZERO)
}

/// Whether that drag turns the view, and does not pan it.
pub fn turns(response: &Response) -> bool {
    response.dragged_by(egui::PointerButton::Secondary)
        || response.ctx.input(|input| input.modifiers.shift)
}

/// The zoom that scrolling or pinching over a picture asks for.
pub fn zoom(response: &Response) -> Option<Command> {
    let point = to_glam(response.hover_pos()? - response.rect.min);
    let factor = response
        .ctx
        .input(|input| input.zoom_delta() * SCROLL_ZOOM.powf(input.smooth_scroll_delta.y));
    (factor != 1.0).then_some(Command::ZoomAt(point, factor))
}

/// What a banner says before all else.
pub fn notice(ui: &Ui, cx: &PanelContext) -> Option<RichText> {
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        let opens = cx.workbench.purpose_of_drop() == PathPurpose::Open;
        return Some(format!("Drop the file to {} it.", if opens { "open" } else { "add" }).into());
    }
    if cx.workbench.is_drawing_arrow() {
        return Some("Drag from the arrow's tail to its tip. Escape cancels.".into());
    }
    cx.workbench.notice().map(|notice| match notice {
        Notice::Refused(reason) => RichText::new(reason).color(cx.palette.error),
        Notice::Done(what) => RichText::new(what),
    })
}

/// Something that floats in a corner of the view.
pub struct Float(egui::Area, Id);

pub fn float(ui: &Ui, name: &str, view: Rect, corner: Align2) -> Float {
    let id = ui.scope_id().with(name);
    let area = egui::Area::new(id).order(Order::Middle).fade_in(false).constrain_to(view);
    Float(area.pivot(corner).fixed_pos(corner.pos_in_rect(&view.shrink(8.0))), id)
}

impl Float {
    pub fn interactable(self, is_interactable: bool) -> Self {
        Self(self.0.interactable(is_interactable), self.1)
    }

    /// egui places it by the size that it had last time, so a new size takes another pass.
    pub fn show<R>(
        self,
        context: &Context,
        contents: impl FnOnce(&mut Ui) -> R,
    ) -> InnerResponse<R> {
        let size = || context.memory(|memory| memory.area_rect(self.1)).map(|rect| rect.size());
        let (before, shown) = (size(), self.0.show(context, contents));
        if size().zip(before).is_some_and(|(now, before)| (now - before).length() > 1.0) {
            context.request_discard("a floating card has changed size");
            context.request_repaint();
        }
        shown
    }
}

pub fn card(cx: &PanelContext) -> Frame {
    Frame::new()
        .fill(cx.palette.panel)
        .stroke(Stroke::new(1.0, cx.palette.border))
        .corner_radius(6)
        .inner_margin(Margin::symmetric(10, 6))
}
