//! The strip below the map that gives directions, and asks what to do when they end.

use egui::{
    Align, Color32, Label, Layout, ProgressBar, Rect, RichText, Sense, Shape, Sides, Stroke, Ui,
    UiBuilder, vec2,
};
use glam::Vec2;
use jamscope_world::{Guidance, GuidanceStatus};
use lucide_icons::Icon;

use crate::command::WorldCommand;
use crate::describe;
use crate::panels::PanelContext;
use crate::panels::widgets::{IconButton, primary_button, text_button, with_tooltip};
use crate::theme::{icon, strong};
use crate::workbench::WorldBench;

const HEIGHT: f32 = 54.0;
const BAR_HEIGHT: f32 = 3.0;

/// The map's part of a rectangle, and the strip's. It has room of its own, so that it never covers the route.
pub fn split(whole: Rect, world: &WorldBench) -> (Rect, Rect) {
    let height = world.subject().announcing().map_or(0.0, |_| HEIGHT.min(whole.height() / 2.0));
    whole.split_top_bottom_at_y(whole.bottom() - height)
}

pub fn show(
    ui: &mut Ui,
    strip: Rect,
    bearing: Option<Vec2>,
    world: &WorldBench,
    cx: &mut PanelContext,
) {
    let Some(guidance) = world.subject().announcing() else { return };
    let name = describe::destination(&world.subject().world, guidance.route.destination());
    let is_paused = guidance.status == GuidanceStatus::Paused;
    ui.painter().rect_filled(strip, 0.0, cx.palette.panel);
    let (bar, rest) = strip.split_top_bottom_at_y(strip.top() + BAR_HEIGHT);
    let colour = if is_paused { cx.palette.weak_text } else { cx.palette.world.route };
    let progress = ProgressBar::new(guidance.progress())
        .desired_height(BAR_HEIGHT)
        .corner_radius(0)
        .fill(colour);
    ui.new_child(UiBuilder::new().max_rect(bar)).add(progress).accessible_name("Progress");

    let rest = rest.shrink2(vec2(10.0, 7.0));
    let ui =
        &mut ui.new_child(UiBuilder::new().max_rect(rest).layout(Layout::top_down(Align::Min)));
    let palette = cx.palette;
    let words = |ui: &mut Ui| match guidance.status {
        GuidanceStatus::Arrived => {
            ui.label(icon(Icon::CircleCheck).color(palette.exits[0]));
            ui.add(Label::new(strong(format!("Arrived at {name}"))).truncate());
        }
        GuidanceStatus::OffRoute => {
            ui.label(icon(Icon::TriangleAlert).color(palette.stalled));
            ui.add(Label::new(strong("You have left the route.")).truncate());
        }
        GuidanceStatus::Active | GuidanceStatus::Paused => {
            compass(ui, bearing, palette.world.route, palette.sunken);
            directions(ui, &name, guidance, world);
        }
    };
    Sides::new()
        .height(rest.height())
        .shrink_left()
        .show(ui, words, |ui| buttons(ui, guidance.status, cx));
}

fn directions(ui: &mut Ui, name: &str, guidance: &Guidance, world: &WorldBench) {
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.add(
            Label::new(strong(describe::instruction(world.subject().atlas(), guidance))).truncate(),
        );
        let rest = format!("{name}  ·  {}", describe::progress(guidance));
        ui.add(Label::new(RichText::new(rest).small().weak()).truncate());
    });
}

/// From right to left.
fn buttons(ui: &mut Ui, status: GuidanceStatus, cx: &mut PanelContext) {
    let primary = |ui: &mut Ui, cx: &mut PanelContext, label, command: WorldCommand, help| {
        if with_tooltip(primary_button(ui, cx, label), &command, help).clicked() {
            cx.emit(command);
        }
    };
    ui.spacing_mut().item_spacing.x = 3.0;
    match status {
        GuidanceStatus::Arrived => primary(ui, cx, "OK", WorldCommand::EndGuidance, ""),
        GuidanceStatus::OffRoute => {
            text_button(ui, cx, WorldCommand::EndGuidance, "");
            primary(ui, cx, "Recalculate", WorldCommand::Recalculate, "Plots a route from here.");
        }
        GuidanceStatus::Active | GuidanceStatus::Paused => {
            let symbol = if status == GuidanceStatus::Paused { Icon::Play } else { Icon::Pause };
            IconButton::new(Icon::X, WorldCommand::EndGuidance).show(ui, cx);
            IconButton::new(symbol, WorldCommand::ToggleGuidance).show(ui, cx);
            IconButton::new(Icon::Route, WorldCommand::FitRoute).show(ui, cx);
            text_button(ui, cx, WorldCommand::FollowRoute, "The explorer walks the rest of it.");
        }
    }
}

fn compass(ui: &mut Ui, bearing: Option<Vec2>, needle: Color32, dial: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(26.0, 26.0), Sense::hover());
    ui.painter().circle_filled(rect.center(), 13.0, dial);
    let Some(ahead) = bearing.map(|way| vec2(way.x, way.y)) else {
        ui.painter().circle_stroke(rect.center(), 4.0, Stroke::new(1.5, needle));
        return;
    };
    for side in [ahead.rot90(), -ahead.rot90()] {
        let corners = [ahead * 9.5, side * 6.5 - ahead * 7.0, ahead * -3.5]
            .map(|corner| rect.center() + corner);
        ui.painter().add(Shape::convex_polygon(corners.into(), needle, Stroke::new(0.5, needle)));
    }
}
