use egui::{RichText, Ui};
use jamscope_engine::maze::Model;

use super::widgets::{row, section};
use crate::command::Command;

const POINTER: [(&str, &str); 4] = [
    ("Pan", "Drag"),
    ("Zoom", "Scroll or pinch"),
    ("Use the tool", "Click"),
    ("Loop a range", "Shift-drag timeline"),
];

pub fn show(ui: &mut Ui, model: Model) {
    ui.set_width(760.0);
    ui.heading("Shortcuts");
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 17.0;
        ui.spacing_mut().item_spacing = egui::vec2(30.0, 2.0);
        ui.columns(3, |columns| {
            for ((topic, commands), column) in
                Command::with_shortcuts(model).into_iter().zip([0, 1, 1, 2, 2])
            {
                let ui = &mut columns[column];
                section(ui, topic);
                for (command, shortcut) in
                    commands.iter().filter_map(|it| Some((it, it.shortcut()?)))
                {
                    entry(ui, command.label(), &ui.ctx().format_shortcut(&shortcut));
                }
            }
            section(&mut columns[0], "Pointer");
            POINTER.iter().for_each(|(action, gesture)| entry(&mut columns[0], action, gesture));
        });
    });
}

fn entry(ui: &mut Ui, action: &str, keys: &str) {
    row(ui, action, |ui| ui.label(RichText::new(keys).weak()));
}
