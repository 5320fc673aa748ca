//! The list of pins, which are a world's bookmarks.

use egui::{Button, CollapsingHeader, RichText, Sides, Ui};
use jamscope_world::Destination;
use lucide_icons::Icon;

use super::list;
use crate::command::WorldCommand;
use crate::describe;
use crate::panels::PanelContext;
use crate::theme::icon;
use crate::workbench::WorldBench;

pub fn show(ui: &mut Ui, world: &WorldBench, cx: &mut PanelContext) {
    let atlas = world.subject().atlas();
    let pins: Vec<_> = atlas.pins().collect();
    if pins.is_empty() {
        return;
    }
    let title = RichText::new(describe::count(pins.len() as u64, "pin")).weak();
    CollapsingHeader::new(title).id_salt("pins").show_unindented(ui, |ui| {
        list::card(ui, cx, |ui, cx| {
            list::rows(ui, "pins", pins.len(), |ui, index| {
                let (place, name) = (pins[index].place, &pins[index].name);
                let button = |ui: &mut Ui, symbol, help: String| {
                    let button =
                        ui.add(Button::new(icon(symbol).size(12.0)).frame_when_inactive(false));
                    button.accessible_name(&help).on_hover_text(help).clicked()
                };
                let text = describe::destination(atlas.world(), Destination::Room(place));
                let (is_shown, [is_removed, is_goal]) = Sides::new().shrink_left().show(
                    ui,
                    |ui| {
                        list::entry(ui, text.into())
                            .on_hover_text("Selects its room, where it can be renamed.")
                            .clicked()
                    },
                    |ui| {
                        [(Icon::X, "Unpin"), (Icon::Route, "Navigate to")]
                            .map(|(symbol, verb)| button(ui, symbol, format!("{verb} {name}")))
                    },
                );
                cx.commands.extend(is_shown.then(|| WorldCommand::Find(place.into())));
                cx.commands
                    .extend(is_goal.then_some(WorldCommand::NavigateTo(Destination::Room(place))));
                cx.commands.extend(is_removed.then_some(WorldCommand::Unpin(place)));
            });
        });
    });
}
