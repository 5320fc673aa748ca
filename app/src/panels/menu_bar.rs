use egui::{Align, Button, Label, Layout, MenuBar, RichText, Ui};
use jamscope_assets::SAMPLES;
use jamscope_engine::maze::Model;
use lucide_icons::Icon;

use super::{
    Desk,
    widgets::{IconButton, segmented},
};
use crate::{
    command::Command,
    theme::{Theme, strong},
    workbench::{Alteration, Tool},
};

const MODELS: [(Model, &str, &str); 2] = [
    (Model::Grid, "Grid", "Run the maze with one agent a cell."),
    (Model::Horde, "Horde", "Run the maze with discs under crowd pressure."),
];

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        ui.menu_button("File", |ui| file_menu(ui, desk));
        ui.menu_button("Edit", |ui| edit_menu(ui, desk));
        ui.menu_button("View", |ui| view_menu(ui, desk));
        ui.menu_button("Playback", |ui| playback_menu(ui, desk));
        ui.menu_button("Samples", |ui| samples_menu(ui, desk));
        ui.menu_button("Help", |ui| {
            items(ui, desk, [Command::ShowShortcuts]);
            ui.separator();
            ui.weak(concat!("Jamscope ", env!("CARGO_PKG_VERSION")));
        });
        ui.separator();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let icon = if desk.subject.look.theme == Theme::Dark { Icon::Sun } else { Icon::Moon };
            IconButton::new(icon, Command::ToggleTheme).show(ui, desk);
            IconButton::new(Icon::Camera, Command::Export).show(ui, desk);
            ui.separator();
            if let Some(model) =
                segmented(ui, desk.workbench.document().maze().settings().model, &MODELS)
            {
                desk.emit(Command::Alter(Alteration::SetModel(model)));
            }
            ui.separator();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| title(ui, desk));
        });
    });
}

fn title(ui: &mut Ui, desk: &Desk) {
    let document = desk.workbench.document();
    let name = ui
        .scope(|ui| {
            ui.set_max_width(ui.available_width() / 2.0);
            ui.add(Label::new(strong(document.title())).truncate())
        })
        .inner;
    if let Some(path) = document.path() {
        name.on_hover_text(path.display().to_string());
    }
    let size = document.maze().size();
    let note = match document.lesson() {
        Some(lesson) => lesson.to_owned(),
        None if document.is_unsaved() => {
            format!("{} × {}  ·  unsaved", size.width(), size.height())
        }
        None => format!("{} × {}", size.width(), size.height()),
    };
    ui.add(Label::new(RichText::new(note).weak()).truncate());
}

fn item(ui: &mut Ui, desk: &mut Desk, command: Command) -> egui::Response {
    let document = desk.workbench.document();
    let enabled = match command {
        Command::Undo => document.can_undo(),
        Command::Redo => document.can_redo(),
        _ => true,
    };
    let keys = command.shortcut().map(|shortcut| ui.ctx().format_shortcut(&shortcut));
    let button = Button::new(command.label()).shortcut_text(keys.unwrap_or_default());
    let response = ui.add_enabled(enabled, button).accessible_name(command.label());
    if response.clicked() {
        desk.emit(command);
    }
    response
}

fn items(ui: &mut Ui, desk: &mut Desk, commands: impl IntoIterator<Item = Command>) {
    ui.set_min_width(210.0);
    ui.spacing_mut().button_padding.x = 7.0;
    commands.into_iter().for_each(|command| _ = item(ui, desk, command));
}

fn groups(ui: &mut Ui, desk: &mut Desk, groups: &[&[Command]]) {
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        items(ui, desk, group.iter().cloned());
    }
}

fn file_menu(ui: &mut Ui, desk: &mut Desk) {
    use Command::*;
    groups(
        ui,
        desk,
        &[&[Open, OpenByPath, Reload], &[Save, SaveAs, SaveByPath], &[Export], &[Quit]],
    );
}

fn edit_menu(ui: &mut Ui, desk: &mut Desk) {
    use Command::*;
    groups(
        ui,
        desk,
        &[&[Undo, Redo], &Tool::ALL.map(ChooseTool), &[Alter(Alteration::ClearAgents)]],
    );
}

fn view_menu(ui: &mut Ui, desk: &mut Desk) {
    use Command::*;
    groups(ui, desk, &[&[Fit, ZoomIn, ZoomOut], &[ToggleFollow, Deselect], &[ToggleTheme]]);
}

fn playback_menu(ui: &mut Ui, desk: &mut Desk) {
    use Command::*;
    let moves = [StepBack, StepForward, SkipBack, SkipForward, ToStart, ToEnd];
    groups(
        ui,
        desk,
        &[&[TogglePlay, Slower, Faster], &moves, &[ToggleLoop, LoopFromHere, LoopToHere]],
    );
}

fn samples_menu(ui: &mut Ui, desk: &mut Desk) {
    ui.spacing_mut().button_padding.x = 7.0;
    for &sample in SAMPLES {
        item(ui, desk, Command::OpenSample(sample)).on_hover_text(sample.lesson);
    }
}
