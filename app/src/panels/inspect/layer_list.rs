use egui::{RichText, Ui};

use crate::{
    command::MazeCommand,
    overlay::legend,
    panels::{
        PanelContext,
        widgets::{hint, section, with_tooltip},
    },
    views::{Layer, drawings, map_legend},
};

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    ui.spacing_mut().item_spacing.y = 2.0;
    Layer::of_maze(&cx.subject.maze).for_each(|layer| entry(ui, layer, cx));
    section(ui, "Map");
    ui.add_space(3.0);
    legend::show(ui, &map_legend(cx.subject));
}

pub fn entry(ui: &mut Ui, layer: Layer, cx: &mut PanelContext) {
    let command = MazeCommand::ToggleLayer(layer);
    let mut is_on = cx.subject.look.layers.contains(layer);
    if with_tooltip(ui.checkbox(&mut is_on, layer.title()), &command, layer.spec().help).changed() {
        cx.emit(command);
    }
    if is_on {
        ui.indent(layer.title(), |ui| {
            if layer == Layer::Drawings {
                categories(ui, cx);
            } else if layer.has_content(cx.subject) {
                legend::show(ui, &layer.legend(cx.subject));
            } else {
                let or_probe =
                    if cx.subject.navmesh().is_some() { ", or use the path probe," } else { "" };
                hint(ui, format!("Select an agent{or_probe} to see this."));
            }
        });
        ui.add_space(4.0);
    }
}

/// Each of a game's categories is switched like a layer of its own.
fn categories(ui: &mut Ui, cx: &mut PanelContext) {
    for (index, key) in drawings::keys(cx.subject).into_iter().enumerate() {
        let mut is_on = drawings::is_shown(cx.subject, index);
        if ui.checkbox(&mut is_on, RichText::new(key.label).color(key.colour)).changed() {
            cx.emit(MazeCommand::ToggleCategory(index));
        }
    }
}
