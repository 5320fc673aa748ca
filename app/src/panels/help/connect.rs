//! Hands out the file that connects a game.

use egui::{Button, Label, RichText, Ui, vec2};
use jamscope_clients::CLIENTS;

use crate::command::{Command, PathPurpose};
use crate::panels::PanelContext;
use crate::panels::widgets::answers;
use crate::workbench::LinkState;

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    ui.heading("Connect a game");
    ui.label("Put one file in your game and press Play. Its agents appear here as they move, with their jams.");
    for client in CLIENTS {
        ui.horizontal(|ui| {
            let button = Button::new(format!("{}…", client.engine)).min_size(vec2(132.0, 32.0));
            if ui.add(button).on_hover_text("Saves the file.").clicked() {
                cx.commands.extend([Command::Cancel, Command::Browse(PathPurpose::Client(client))]);
            }
            ui.add(Label::new(RichText::new(client.steps).weak()).wrap());
        });
    }
    match cx.workbench.live().state() {
        LinkState::Off => answers(ui, cx, ("Listen now", Command::Listen), None),
        LinkState::Listening | LinkState::Connected => {
            answers(ui, cx, ("Close", Command::Cancel), None)
        }
    }
}
