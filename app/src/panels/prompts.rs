//! The dialogs that ask before anything is lost.

use egui::{Align, Context, Frame, Id, Layout, Modal, Ui};

use super::{
    Desk, column_dialog, command_palette::CommandPalette, import_dialog::ImportDialog,
    path_dialog::PathDialog, shortcut_sheet, size_form::SizeForm, welcome::Welcome,
    widgets::primary_button,
};
use crate::{command::Command, describe, workbench::Prompt};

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
    pub fn show(&mut self, context: &Context, desk: &mut Desk) {
        let prompt = desk.workbench.prompt();
        self.path.follow(prompt);
        if prompt != Some(&Prompt::Resize) {
            self.resize.start_from(desk.workbench.maze().size());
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
            self.contents(ui, prompt, desk);
        });
        if modal.should_close() {
            desk.emit(Command::Cancel);
        }
    }

    fn contents(&mut self, ui: &mut Ui, prompt: &Prompt, desk: &mut Desk) {
        match prompt {
            Prompt::Path { purpose, trouble, .. } => {
                self.path.show(ui, *purpose, trouble.as_deref(), desk)
            }
            Prompt::Unsaved => {
                ui.heading(format!("Save the changes to {}?", desk.workbench.record().title()));
                ui.label("They are lost if you do not.");
                if desk.workbench.record().choices().is_some() {
                    ui.weak("They go into a new .ron file. The imported one stays as it is.");
                }
                answers(
                    ui,
                    desk,
                    ("Save changes", Command::Confirm),
                    Some(("Discard", Command::Decline)),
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
                    desk,
                    ("Save as a new .ron…", Command::Decline),
                    Some(("Save anyway", Command::Confirm)),
                );
            }
            Prompt::Overwrite { purpose, path } => {
                ui.heading("Replace this file?");
                let is_own = desk.workbench.record_for(*purpose).path() == Some(path);
                let state =
                    if is_own { "has been changed by another program" } else { "already exists" };
                ui.label(format!("{} {state}.", path.display()));
                answers(
                    ui,
                    desk,
                    ("Replace", Command::Confirm),
                    Some(("Choose another", Command::Decline)),
                );
            }
            Prompt::Changed(_, path) => {
                ui.heading("This file has changed on disk");
                ui.label(format!("Another program has written to {}, and you have unsaved changes. After a reload, Undo brings them back.", path.display()));
                answers(
                    ui,
                    desk,
                    ("Keep my changes", Command::Decline),
                    Some(("Reload", Command::Confirm)),
                );
            }
            Prompt::Recover(orphan) => {
                ui.heading(format!("Recover your work on {}?", orphan.title()));
                ui.label("Jamscope ended before it was saved. Cancel asks again next time.");
                answers(
                    ui,
                    desk,
                    ("Recover", Command::Confirm),
                    Some(("Discard", Command::Decline)),
                );
            }
            Prompt::Welcome => self.welcome.show(ui, desk),
            Prompt::Palette => self.palette.show(ui, desk),
            Prompt::Import => desk
                .workbench
                .import()
                .into_iter()
                .for_each(|pending| self.import.show(ui, pending, desk)),
            Prompt::Columns => desk
                .workbench
                .mapping()
                .into_iter()
                .for_each(|mapping| column_dialog::show(ui, mapping, desk)),
            Prompt::NewMaze => self.new_maze.new_maze(ui, desk),
            Prompt::Resize => self.resize.resize(ui, desk),
            Prompt::Failure { title, cause } => {
                ui.heading(*title);
                ui.add(egui::Label::new(cause).selectable(true));
                answers(ui, desk, ("Close", Command::Cancel), None);
            }
            Prompt::Shortcuts => {
                shortcut_sheet::show(ui, desk.workbench.keymap());
                answers(ui, desk, ("Close", Command::Cancel), None);
            }
        }
    }
}

/// The row of buttons. Enter gives the first answer, unless another button has the focus.
pub fn answers(
    ui: &mut Ui,
    desk: &mut Desk,
    first: (&str, Command),
    second: Option<(&str, Command)>,
) {
    button_row(ui, |ui| {
        let primary = primary_button(ui, desk, first.0);
        if ui.memory(|memory| memory.focused().is_none()) {
            primary.request_focus();
        }
        let others = second
            .into_iter()
            .chain((first.1 != Command::Cancel).then_some(("Cancel", Command::Cancel)));
        desk.commands.extend(primary.clicked().then_some(first.1));
        for (label, command) in others {
            desk.commands.extend(ui.button(label).clicked().then_some(command));
        }
    });
}

pub fn button_row(ui: &mut Ui, buttons: impl FnOnce(&mut Ui)) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding = egui::vec2(13.0, 5.0);
        ui.with_layout(Layout::right_to_left(Align::Center), buttons);
    });
}
