//! The dialogs that ask before anything is lost.

use egui::{Context, Frame, Id, Modal, Ui};

use super::PanelContext;
use super::help::command_palette::CommandPalette;
use super::help::{connect, shortcut_sheet};
use super::import::column_dialog;
use super::import::import_dialog::ImportDialog;
use super::open::path_dialog::PathDialog;
use super::open::size_form::SizeForm;
use super::open::welcome::Welcome;
use super::widgets::{answers, progress};
use crate::command::Command;
use crate::describe;
use crate::workbench::Prompt;

const WIDTH: f32 = 460.0;

#[derive(Default)]
pub struct Prompts {
    path: PathDialog,
    new_maze: SizeForm,
    resize: SizeForm,
    welcome: Welcome,
    import: ImportDialog,
    palette: CommandPalette,
}

impl Prompts {
    pub fn show(&mut self, context: &Context, cx: &mut PanelContext) {
        let prompt = cx.workbench.prompt();
        self.path.follow(prompt);
        if prompt != Some(&Prompt::Resize) {
            self.resize.start_from(cx.bench.maze().size());
        }
        if prompt != Some(&Prompt::Palette) {
            self.palette = CommandPalette::default();
        }
        let Some(prompt) = prompt else { return };

        let id = Id::unique(("prompt", std::mem::discriminant(prompt)));
        let frame = Frame::window(&context.global_style()).inner_margin(18);
        let modal = Modal::new(id).frame(frame).show(context, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 9.0;
            self.contents(ui, prompt, cx);
        });
        if modal.should_close() {
            cx.emit(Command::Cancel);
        }
    }

    fn contents(&mut self, ui: &mut Ui, prompt: &Prompt, cx: &mut PanelContext) {
        match prompt {
            Prompt::Path { purpose, trouble, .. } => {
                self.path.show(ui, *purpose, trouble.as_deref(), cx)
            }
            Prompt::Unsaved => {
                ui.heading(format!("Save the changes to {}?", cx.workbench.info().title()));
                ui.label("They are lost if you do not.");
                if cx.workbench.info().choices().is_some() {
                    ui.weak("They go into a new .ron file. The imported one stays as it is.");
                }
                answers(
                    ui,
                    cx,
                    ("Save changes", Command::Confirm),
                    Some(("Discard", Command::Decline)),
                );
            }
            Prompt::Finishing => {
                ui.heading("Finishing a file…");
                ui.label("Jamscope quits once it is written. If you do not wait, what was there before stays.");
                cx.workbench.writes().for_each(|work| progress(ui, work, "Frame"));
                answers(
                    ui,
                    cx,
                    ("Do not quit", Command::Cancel),
                    Some(("Do not wait", Command::Confirm)),
                );
            }
            Prompt::Lossy { path, losses, .. } => {
                ui.heading("Saving here would drop something");
                ui.label(format!("{} would not keep:", path.display()));
                let lines = losses
                    .iter()
                    .map(|loss| format!("•  {}", describe::capitalised(&loss.to_string())));
                ui.label(lines.collect::<Vec<_>>().join("\n"));
                answers(
                    ui,
                    cx,
                    ("Save as a new .ron…", Command::Decline),
                    Some(("Save anyway", Command::Confirm)),
                );
            }
            Prompt::Overwrite { purpose, path } => {
                ui.heading("Replace this file?");
                let is_own = cx.workbench.info_for(*purpose).path() == Some(path);
                let state =
                    if is_own { "has been changed by another program" } else { "already exists" };
                ui.label(format!("{} {state}.", path.display()));
                answers(
                    ui,
                    cx,
                    ("Replace", Command::Confirm),
                    Some(("Choose another", Command::Decline)),
                );
            }
            Prompt::Changed(_, path) => {
                ui.heading("This file has changed on disk");
                ui.label(format!("Another program has written to {}, and you have unsaved changes. After a reload, Undo brings them back.", path.display()));
                answers(
                    ui,
                    cx,
                    ("Keep my changes", Command::Decline),
                    Some(("Reload", Command::Confirm)),
                );
            }
            Prompt::Recover(abandoned) => {
                ui.heading(format!("Recover your work on {}?", abandoned.title()));
                ui.label("Jamscope ended before it was saved. Cancel asks again next time.");
                answers(ui, cx, ("Recover", Command::Confirm), Some(("Discard", Command::Decline)));
            }
            Prompt::DeleteTakes(surplus) => {
                ui.heading("Delete old takes?");
                ui.label(describe::surplus(surplus));
                ui.weak("This cannot be undone. Takes that you have saved elsewhere stay.");
                answers(
                    ui,
                    cx,
                    ("Keep all", Command::Decline),
                    Some(("Delete the oldest", Command::Confirm)),
                );
            }
            Prompt::Welcome => self.welcome.show(ui, cx),
            Prompt::Connect => connect::show(ui, cx),
            Prompt::Palette => self.palette.show(ui, cx),
            Prompt::Import => cx
                .workbench
                .import()
                .into_iter()
                .for_each(|pending| self.import.show(ui, pending, cx)),
            Prompt::Columns => cx
                .workbench
                .column_choice()
                .into_iter()
                .for_each(|column_choice| column_dialog::show(ui, column_choice, cx)),
            Prompt::NewMaze => self.new_maze.new_maze(ui, cx),
            Prompt::Resize => self.resize.resize(ui, cx),
            Prompt::Failure { title, cause } => {
                ui.heading(*title);
                ui.add(egui::Label::new(cause).selectable(true));
                answers(ui, cx, ("Close", Command::Cancel), None);
            }
            Prompt::Shortcuts => {
                shortcut_sheet::show(ui, cx.workbench.keymap());
                answers(ui, cx, ("Close", Command::Cancel), None);
            }
        }
    }
}
