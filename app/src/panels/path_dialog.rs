//! Asks for a path to open, save or export to.

use std::path::PathBuf;

use egui::{Key, TextEdit, Ui, text::CCursor, text_selection::CCursorRange};

use super::{
    Desk,
    prompts::button_row,
    widgets::{hint, primary_button, row, segmented, text_button, whole_number},
};
use crate::{
    command::Command,
    export::PictureSize,
    workbench::{ExportOptions, Extent, PathPurpose, Prompt, Workspace},
};

#[derive(Default)]
pub struct PathDialog {
    text: String,
    /// The prompt that the text was filled in for.
    filled_for: Option<Prompt>,
    wants_focus: bool,
}

impl PathDialog {
    /// Fills in the suggestion whenever a new prompt appears.
    pub fn follow(&mut self, prompt: Option<&Prompt>) {
        if prompt != self.filled_for.as_ref() {
            if let Some(Prompt::Path { suggestion, .. }) = prompt {
                self.text = suggestion.display().to_string();
                self.wants_focus = true;
            }
            self.filled_for = prompt.cloned();
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        purpose: PathPurpose,
        trouble: Option<&str>,
        desk: &mut Desk,
    ) {
        let (verb, advice) = match purpose {
            PathPurpose::Open => {
                ("Open", "A Jamscope maze or world (.ron), a text maze, or a Moving AI .map.")
            }
            PathPurpose::Save(Workspace::World) => {
                ("Save", "A .ron file holds the maps, the pins and the journey.")
            }
            PathPurpose::ExportTable => {
                ("Export", "The CSV has the rows that the table shows, in its order.")
            }
            PathPurpose::Save(Workspace::Maze) => {
                ("Save", "A .ron file holds everything; .txt and .map hold less.")
            }
            PathPurpose::Export => {
                ("Export", "The PNG shows the legends, the name, the tick and the seed.")
            }
        };
        ui.heading(purpose.title());
        if purpose == PathPurpose::Export {
            export_options(ui, desk);
        }
        let mut submitted = self.path_field(ui, purpose, desk);
        match trouble {
            Some(trouble) => _ = ui.colored_label(desk.palette.error, trouble),
            None => hint(ui, advice),
        }

        let is_ready = !self.text.trim().is_empty() && !desk.workbench.is_handling_files();
        button_row(ui, |ui| {
            submitted |=
                ui.add_enabled_ui(is_ready, |ui| primary_button(ui, desk, verb)).inner.clicked();
            desk.commands.extend(ui.button("Cancel").clicked().then_some(Command::Cancel));
            if desk.workbench.is_handling_files() {
                ui.spinner();
            }
        });
        if submitted && is_ready {
            desk.emit(Command::UsePath(purpose, typed_path(&self.text)));
        }
    }

    /// Returns whether Enter was pressed in it.
    fn path_field(&mut self, ui: &mut Ui, purpose: PathPurpose, desk: &mut Desk) -> bool {
        row(ui, "Path", |ui| {
            text_button(
                ui,
                desk,
                Command::Browse(purpose),
                "Choose with the system's file dialog.",
            );
            let length = self.text.chars().count();
            let mut field =
                TextEdit::singleline(&mut self.text).desired_width(ui.available_width()).show(ui);
            let response = field.response.response.accessible_name("File path");
            if self.wants_focus && !ui.is_sizing_pass() {
                self.wants_focus = false;
                response.request_focus();
                let all = CCursorRange::two(CCursor::new(0), CCursor::new(length));
                field.state.cursor.set_char_range(Some(all));
                field.state.store(ui.ctx(), response.id);
            }
            response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
        })
    }
}

fn export_options(ui: &mut Ui, desk: &mut Desk) {
    let current = desk.workbench.export_options();
    let whole = if desk.workbench.world().is_some() { "Everything" } else { "Whole maze" };
    let extents = [
        (Extent::View, "This view", "All that the view shows now."),
        (Extent::Whole, whole, "All of it, wherever the view is."),
    ];
    let extent =
        row(ui, "Show", |ui| segmented(ui, current.extent, &extents)).unwrap_or(current.extent);
    let (mut width, mut height) = (current.size.width(), current.size.height());
    row(ui, "Size", |ui| {
        let side = |ui: &mut Ui, name: &str, value: &mut u32| {
            let field = whole_number(value).range(PictureSize::SIDES).speed(8);
            ui.add(field).accessible_name(name).on_hover_text(format!("{name} in pixels."));
        };
        ui.weak("pixels");
        side(ui, "Height", &mut height);
        ui.weak("×");
        side(ui, "Width", &mut width);
    });
    let options =
        ExportOptions { extent, size: PictureSize::new(width, height).unwrap_or(current.size) };
    if options != current {
        desk.emit(Command::SetExportOptions(options));
    }
}

/// A path as people paste or type it: perhaps in quotes, perhaps under `~`.
fn typed_path(text: &str) -> PathBuf {
    let path = PathBuf::from(text.trim().trim_matches(['"', '\'']));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path,
    }
}
