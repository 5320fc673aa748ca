//! Above the table: where the route leads and by which portals, or else where one could.

use egui::{CollapsingHeader, Label, RichText, ScrollArea, Ui};
use jamscope_world::{Destination, Guidance, GuidanceStatus};
use lucide_icons::Icon;

use super::list;
use crate::command::WorldCommand;
use crate::describe;
use crate::panels::PanelContext;
use crate::panels::menu_bar::items;
use crate::panels::widgets::{IconButton, hint, titled_row};
use crate::theme::strong;
use crate::workbench::WorldBench;

pub fn show(ui: &mut Ui, world: &WorldBench, cx: &mut PanelContext) {
    let (subject, guidance) = (world.subject(), world.subject().under_way());
    let name = guidance
        .map(|guidance| describe::destination(&subject.world, guidance.route.destination()));
    let title = match (subject.look.planned.map(|planned| subject.world[planned.from].name()), name)
    {
        (None, None) => return,
        (Some(from), None) => format!("Route from {from}"),
        (Some(from), Some(name)) => format!("{from} to {name}"),
        (None, Some(name)) => match guidance.map(|guidance| guidance.status) {
            Some(GuidanceStatus::OffRoute) => format!("Off the route to {name}"),
            Some(GuidanceStatus::Paused) => format!("Paused on the way to {name}"),
            _ => format!("Navigating to {name}"),
        },
    };
    list::card(ui, cx, |ui, cx| {
        titled_row(ui, strong(title), |ui| {
            // The explorer's own route has its buttons below the map.
            if subject.look.planned.is_some() {
                ui.spacing_mut().item_spacing.x = 1.0;
                IconButton::new(Icon::X, WorldCommand::EndGuidance).show(ui, cx);
                IconButton::new(Icon::Route, WorldCommand::FitRoute).show(ui, cx);
            }
        });
        let Some(guidance) = guidance else {
            let is_cut = subject.look.planned.is_some_and(|planned| planned.to.is_some());
            return hint(
                ui,
                if is_cut {
                    "No way leads to the destination now."
                } else {
                    "Select another map, and choose Set destination."
                },
            );
        };
        let (route, portals) = (&guidance.route, guidance.route.crossings().len() as u64);
        let summary = format!(
            "{}, {} on foot",
            describe::count(portals, "portal"),
            describe::count(route.length(), "cell")
        );
        if let Some(keys) = describe::keys_on(route, &world.subject().world) {
            ui.add(Label::new(format!("Picks up {keys}")).truncate());
        }
        if let Some(worst) = describe::worst_on(world.subject().atlas(), route) {
            ui.add(Label::new(RichText::new(worst).color(cx.palette.jam)).truncate());
        }
        CollapsingHeader::new(RichText::new(summary).weak())
            .id_salt("steps")
            .enabled(portals > 0)
            .show_unindented(ui, |ui| steps(ui, guidance, world, cx));
    });
}

fn steps(ui: &mut Ui, guidance: &Guidance, bench: &WorldBench, cx: &mut PanelContext) {
    let (world, crossings) = (&bench.subject().world, guidance.route.crossings());
    let done = crossings.len() - guidance.crossings_left().len();
    list::rows(ui, "steps", crossings.len(), |ui, index| {
        let crossing = crossings[index];
        let colour = match index.cmp(&done) {
            std::cmp::Ordering::Less => cx.palette.weak_text,
            std::cmp::Ordering::Equal => cx.palette.world.route,
            std::cmp::Ordering::Greater => cx.palette.text,
        };
        let text =
            RichText::new(format!("{}.  {}", index + 1, describe::crossing(world, crossing)))
                .color(colour);
        if list::entry(ui, text).clicked() {
            cx.emit(WorldCommand::Find(crossing.next_map.into()));
        }
    });
}

/// The items of a menu of places to go, and of how to get there.
pub fn destinations(ui: &mut Ui, world: &WorldBench, cx: &mut PanelContext) {
    use WorldCommand::*;
    items(
        ui,
        cx,
        [SetDestination, RouteFromSelection, ToUnusedPortal, ToLastLocation].map(Into::into),
    );
    ScrollArea::vertical().max_height(200.0).show(ui, |ui| {
        for pin in world.subject().atlas().pins() {
            if ui.button(format!("To {}", describe::shortened(&pin.name, 32))).clicked() {
                cx.emit(NavigateTo(Destination::Room(pin.place)));
            }
        }
    });
    ui.separator();
    for (metric, label) in describe::METRICS {
        if ui.radio(world.metric() == metric, label).clicked() {
            cx.emit(SetMetric(metric));
        }
    }
}
