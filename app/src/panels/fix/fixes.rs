//! Suggested fixes.

use egui::{Button, Sides, Ui};
use jamscope_engine::run::{Fix, Limits, Suggestions};

use crate::{
    command::MazeCommand,
    describe,
    panels::{
        PanelContext,
        widgets::{hint, primary_button, progress, two_lines, whole_number, with_tooltip},
    },
};

pub struct Fixes {
    most_edits: usize,
}

impl Default for Fixes {
    fn default() -> Self {
        Self { most_edits: Limits::default().edits }
    }
}

impl Fixes {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        if let Some(search) = cx.bench.search() {
            progress(ui, search, "Trial");
            return cx
                .commands
                .extend(ui.button("Stop the search").clicked().then_some(MazeCommand::StopSearch));
        }
        ui.horizontal(|ui| {
            let command = MazeCommand::FindFixes(self.most_edits);
            let button = primary_button(ui, cx, command.label());
            cx.commands.extend(
                with_tooltip(button, &command, "Simulates small edits near the worst jams.")
                    .clicked()
                    .then_some(command),
            );
            ui.weak("of at most");
            let edits =
                whole_number(&mut self.most_edits).range(1..=8).speed(0.05).suffix(" edits");
            ui.add(edits)
                .accessible_name("Most edits")
                .on_hover_text("An edit opens one cell or removes one obstacle.");
        });
        match cx.bench.suggestions() {
            None => hint(
                ui,
                "Tries opening walls and removing obstacles, and lists what really helps. Lock cells with the wall tool to keep them as they are.",
            ),
            Some(found) if found.fixes.is_empty() => _ = ui.label(describe::no_fix(found)),
            Some(found) => {
                hint(ui, format!("The best of {} tried. Click one to preview it.", found.tried));
                ui.spacing_mut().item_spacing.y = 1.0;
                found
                    .fixes
                    .iter()
                    .enumerate()
                    .for_each(|(index, fix)| entry(ui, index, fix, found, cx));
            }
        }
    }
}

fn entry(ui: &mut Ui, index: usize, fix: &Fix, found: &Suggestions, cx: &mut PanelContext) {
    let gain = match found.cleared_at {
        Some(_) if fix.ticks_saved == 0 => format!(
            "{} fewer ticks lost",
            describe::thousands(found.ticks_lost.saturating_sub(fix.ticks_lost))
        ),
        Some(_) => format!(
            "Clears at {}, {} sooner",
            describe::thousands(fix.cleared_at),
            describe::count(fix.ticks_saved, "tick")
        ),
        None => format!("Clears at {}", describe::thousands(fix.cleared_at)),
    };
    let (name, is_previewed) = (describe::fix(fix), cx.bench.previewed_fix() == Some(index));
    let button = Button::selectable(is_previewed, two_lines(ui, &name, &gain)).wrap();
    let apply = |ui: &mut Ui| {
        ui.button("Apply")
            .accessible_name(format!("Apply fix {}", index + 1))
            .on_hover_text("Changes the maze. Undo takes it back.")
    };
    let (preview, apply) =
        Sides::new().height(38.0).shrink_left().show(ui, |ui| ui.add(button), apply);
    if preview
        .accessible_name(format!("Preview fix {}: {name}. {gain}", index + 1))
        .on_hover_text("Runs it beside the maze as it is.")
        .clicked()
    {
        cx.emit(MazeCommand::PreviewFix((!is_previewed).then_some(index)));
    }
    cx.commands.extend(apply.clicked().then_some(MazeCommand::ApplyFix(index)));
}
