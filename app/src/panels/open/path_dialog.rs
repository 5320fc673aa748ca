//! Asks for a path to open, save or export to.

use egui::text::CCursor;
use egui::text_selection::CCursorRange;
use egui::{Key, TextEdit, Ui};
use jamscope_formats::MapTie;

use crate::command::{Command, PathPurpose, Workspace};
use crate::panels::PanelContext;
use crate::panels::share::export_form;
use crate::panels::widgets::{button_row, hint, primary_button, progress, row};
use crate::workbench::{Prompt, typed_path};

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
        cx: &mut PanelContext,
    ) {
        let (verb, advice) = match purpose {
            PathPurpose::Open => (
                "Open",
                "Jamscope, Tiled, LDtk, Godot, OBJ, Moving AI, text, PNG, CSV, or a folder of maps.",
            ),
            PathPurpose::Save(Workspace::World) => {
                ("Save", "A .ron file holds the maps, the pins and the journey.")
            }
            PathPurpose::AddMap(MapTie::Copy) => {
                ("Add", "Any level, or all of a project's. The world keeps its own copy.")
            }
            PathPurpose::AddMap(MapTie::Link) => {
                ("Add", "Any level, or all of a project's. The map changes whenever the file does.")
            }
            PathPurpose::Recording => ("Play", "A CSV with tick, id, x and y, or PedPy text."),
            PathPurpose::Underlay => {
                ("Lay under", "A PNG. It is stretched over the maze, and can then be placed.")
            }
            PathPurpose::ExportTable => {
                ("Export", "The CSV has the rows that the table shows, in its order.")
            }
            PathPurpose::Save(Workspace::Maze) => {
                ("Save", "A .ron file holds everything; .txt and .map hold less.")
            }
            PathPurpose::ExportReadings => {
                ("Export", "The CSV has a row for each tick, in cells and seconds.")
            }
            PathPurpose::ExportTravel => {
                ("Export", "The CSV has a row for everyone, and one for each wave.")
            }
            PathPurpose::Client(client) => ("Save", client.steps),
            PathPurpose::Export => {
                ("Export", "Open the PNG in Jamscope, and this very moment is back.")
            }
            PathPurpose::ExportPage => {
                ("Export", "One file with the pictures, the jams and the plots, for any browser.")
            }
            PathPurpose::CheckFolder => (
                "Check",
                "Each level in it is run and judged. The page's own path is asked for next.",
            ),
        };
        ui.heading(purpose.title().trim_end_matches('…'));
        if purpose == PathPurpose::Export {
            export_form::show(ui, cx);
        }
        let mut submitted = self.path_field(ui, purpose, cx);
        match trouble {
            Some(trouble) => _ = ui.colored_label(cx.palette.error, trouble),
            None => hint(ui, advice),
        }

        let step = if purpose == PathPurpose::ExportPage { "Step" } else { "Frame" };
        cx.workbench.writes().for_each(|work| progress(ui, work, step));
        let is_ready = !self.text.trim().is_empty() && !cx.workbench.is_handling_files();
        button_row(ui, |ui| {
            submitted |=
                ui.add_enabled_ui(is_ready, |ui| primary_button(ui, cx, verb)).inner.clicked();
            cx.commands.extend(ui.button("Cancel").clicked().then_some(Command::Cancel));
            if cx.workbench.is_handling_files() {
                ui.spinner();
            }
        });
        if submitted && is_ready {
            cx.emit(Command::UsePath(purpose, typed_path(&self.text)));
        }
    }

    /// Returns whether Enter was pressed in it.
    fn path_field(&mut self, ui: &mut Ui, purpose: PathPurpose, cx: &mut PanelContext) -> bool {
        row(ui, "Path", |ui| {
            if cx.workbench.has_file_dialog() {
                let browse =
                    ui.button("Browse…").on_hover_text("Choose with the system's file dialog. On Linux that needs a desktop portal or zenity.");
                cx.commands.extend(browse.clicked().then_some(Command::Browse(purpose)));
            }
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
