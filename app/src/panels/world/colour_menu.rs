//! The toolbar's menu of what the maps' colour shows.

use egui::{Button, Popup, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use crate::command::WorldCommand;
use crate::describe;
use crate::panels::PanelContext;
use crate::panels::widgets::{section, with_tooltip};
use crate::theme::icon;
use crate::views::world::Colouring;
use crate::workbench::WorldBench;

pub fn show(ui: &mut Ui, world: &WorldBench, cx: &mut PanelContext) {
    let subject = world.subject();
    let is_unusual = subject.look.colouring != Colouring::usual_for(&subject.world);
    let button = ui.scope(|ui| {
        ui.spacing_mut().button_padding = vec2(6.0, 4.0);
        ui.add(Button::selectable(is_unusual, icon(Icon::Palette))).accessible_name("Colour by")
    });
    let button = with_tooltip(
        button.inner,
        &WorldCommand::SwitchColouring,
        "Choose what the maps' colour shows.",
    );
    Popup::menu(&button).show(|ui| {
        for colouring in world.colourings().filter(|&own| own != Colouring::Property) {
            if ui.radio(subject.look.colouring == colouring, colouring.title()).clicked() {
                cx.emit(WorldCommand::ColourBy(colouring));
            }
        }
        if Colouring::Property.applies_to(&subject.world) {
            section(ui, Colouring::Property.title());
            ScrollArea::vertical().max_height(220.0).show(ui, |ui| {
                for (index, name) in subject.world.property_names().enumerate() {
                    if ui
                        .radio(subject.property() == Some(name), describe::shortened(name, 32))
                        .clicked()
                    {
                        cx.emit(WorldCommand::ColourByProperty(index));
                    }
                }
            });
        }
    });
}
