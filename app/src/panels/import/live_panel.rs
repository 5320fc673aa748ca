//! The link to a running game, and its takes.

use egui::{Button, Label, RichText, Ui, vec2};

use crate::command::Command;
use crate::describe;
use crate::link::KeptTake;
use crate::panels::PanelContext;
use crate::panels::widgets::{digits, hint, row, section, text_button};
use crate::workbench::LinkState;

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let live = cx.workbench.live();
    section(ui, "Live link");
    if live.state() == LinkState::Off {
        let mut port = live.port;
        row(ui, "Port", |ui| ui.add(digits(&mut port)))
            .accessible_name("Port")
            .on_hover_text("Only programs on this computer can reach it. 0 is any that is free.");
        cx.commands.extend((port != live.port).then_some(Command::SetPort(port)));
        text_button(ui, cx, Command::Listen, "Your game's agents play here as it runs.");
    } else {
        let what = if live.state() == LinkState::Connected {
            "A game is connected"
        } else {
            "Waiting for a game"
        };
        hint(ui, format!("{what} on port {}.", live.port));
        text_button(ui, cx, Command::StopListening, "The takes stay.");
    }
    for warning in live.warnings() {
        ui.add(Label::new(RichText::new(warning).small().color(cx.palette.error)).wrap());
    }

    let playing = cx.bench.maze().recording().and_then(|recorded| recorded.path.as_ref());
    if cx.workbench.takes_of_scene().len() > 1 {
        text_button(
            ui,
            cx,
            Command::LayTakesTogether,
            "One heatmap and one list of findings for the latest takes of this scene.",
        );
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    for KeptTake { number, file, scene, time } in live.takes() {
        let name = format!("{} {number}", scene.as_deref().map_or("Take".into(), describe::short));
        let is_growing = live.growing_file() == Some(file);
        let button = Button::selectable(playing == Some(file), &name)
            .shortcut_text(if is_growing { "live" } else { time })
            .min_size(vec2(ui.available_width(), 20.0));
        if ui.add(button).accessible_name(name).on_hover_text(file.display().to_string()).clicked()
        {
            cx.emit(Command::ShowTake(file.clone()));
        }
    }
}

/// A word in the menu bar, for as long as the link is on.
pub fn status(ui: &mut Ui, cx: &mut PanelContext) {
    let live = cx.workbench.live();
    let (text, colour) = match live.state() {
        LinkState::Off => return,
        LinkState::Listening => ("Listening", cx.palette.weak_text),
        LinkState::Connected => ("Game connected", cx.palette.accent),
    };
    ui.colored_label(colour, text)
        .on_hover_text(format!("On port {}. The takes are under Source.", live.port));
    ui.separator();
}
