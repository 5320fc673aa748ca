use egui::Ui;

use super::{
    Desk, legend,
    widgets::{hint, section, with_tooltip},
};
use crate::{
    command::Command,
    views::{Layer, map_legend},
};

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    ui.spacing_mut().item_spacing.y = 2.0;
    Layer::of_maze(&desk.subject.maze).iter().for_each(|&layer| entry(ui, layer, desk));
    section(ui, "Map");
    ui.add_space(3.0);
    legend::show(ui, &map_legend(desk.subject));
}

pub fn entry(ui: &mut Ui, layer: Layer, desk: &mut Desk) {
    let command = Command::ToggleLayer(layer);
    let mut is_on = desk.subject.look.layers.contains(layer);
    if with_tooltip(ui.checkbox(&mut is_on, layer.title()), &command, layer.help()).changed() {
        desk.emit(command);
    }
    if is_on {
        ui.indent(layer.title(), |ui| {
            if layer.has_content(desk.subject) {
                legend::show(ui, &layer.legend(desk.subject));
            } else {
                let or_probe =
                    if desk.subject.navmesh().is_some() { ", or use the path probe," } else { "" };
                hint(ui, format!("Select an agent{or_probe} to see this."));
            }
        });
        ui.add_space(4.0);
    }
}
