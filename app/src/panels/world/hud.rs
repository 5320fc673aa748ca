//! The card over the map that gives directions, and asks what to do when they end.

use egui::{Align2, Color32, Label, ProgressBar, Rect, Sense, Shape, Stroke, Ui, vec2};
use glam::Vec2;
use jamscope_world::{Guidance, GuidanceStatus};
use lucide_icons::Icon;

use crate::command::WorldCommand;
use crate::describe;
use crate::panels::PanelContext;
use crate::panels::screen::{card, float};
use crate::panels::widgets::{IconButton, hint, primary_button, text_button, with_tooltip};
use crate::theme::{icon, strong};
use crate::workbench::WorldBench;

const WIDTH: f32 = 236.0;

/// Returns what it covers.
pub fn show(
    ui: &Ui,
    view: Rect,
    bearing: Option<Vec2>,
    world: &WorldBench,
    cx: &mut PanelContext,
) -> Rect {
    let Some(guidance) = world.subject().announcing() else { return Rect::NOTHING };
    let name = describe::destination(&world.subject().world, guidance.route.destination());
    let area = float(ui, "hud", view, Align2::LEFT_TOP).show(ui.ctx(), |ui| {
        card(cx).inner_margin(10).show(ui, |ui| {
            ui.set_width(WIDTH);
            match guidance.status {
                GuidanceStatus::Arrived => arrived(ui, &name, cx),
                GuidanceStatus::OffRoute => off_route(ui, cx),
                _ => {
                    heading(ui, &name, bearing, cx);
                    directions(ui, guidance, world, cx);
                }
            }
        });
    });
    area.response.rect
}

fn arrived(ui: &mut Ui, name: &str, cx: &mut PanelContext) {
    ui.horizontal(|ui| {
        ui.label(icon(Icon::CircleCheck).color(cx.palette.exits[0]));
        ui.add(Label::new(strong(format!("Arrived at {name}"))).wrap());
    });
    let command = WorldCommand::EndGuidance;
    if with_tooltip(primary_button(ui, cx, "OK"), &command, "").clicked() {
        cx.emit(command);
    }
}

fn off_route(ui: &mut Ui, cx: &mut PanelContext) {
    ui.horizontal(|ui| {
        ui.label(icon(Icon::TriangleAlert).color(cx.palette.stalled));
        ui.label(strong("You have left the route."));
    });
    ui.horizontal(|ui| {
        let command = WorldCommand::Recalculate;
        if with_tooltip(primary_button(ui, cx, "Recalculate"), &command, "Plots a route from here.")
            .clicked()
        {
            cx.emit(command);
        }
        text_button(ui, cx, WorldCommand::EndGuidance, "");
    });
}

fn heading(ui: &mut Ui, name: &str, bearing: Option<Vec2>, cx: &PanelContext) {
    ui.horizontal(|ui| {
        compass(ui, bearing, cx.palette.world.route, cx.palette.sunken);
        ui.add(Label::new(strong(name).size(14.0)).truncate());
    });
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

fn directions(ui: &mut Ui, guidance: &Guidance, world: &WorldBench, cx: &mut PanelContext) {
    let is_paused = guidance.status == GuidanceStatus::Paused;
    ui.add(Label::new(describe::instruction(world.subject().atlas(), guidance)).truncate());
    let colour = if is_paused { cx.palette.weak_text } else { cx.palette.world.route };
    ui.add(ProgressBar::new(guidance.progress()).desired_height(4.0).fill(colour))
        .accessible_name("Progress");
    hint(ui, describe::progress(guidance));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        text_button(ui, cx, WorldCommand::FollowRoute, "The explorer walks the rest of it.");
        IconButton::new(Icon::Route, WorldCommand::FitRoute).show(ui, cx);
        IconButton::new(
            if is_paused { Icon::Play } else { Icon::Pause },
            WorldCommand::ToggleGuidance,
        )
        .show(ui, cx);
        IconButton::new(Icon::X, WorldCommand::EndGuidance).show(ui, cx);
    });
}
