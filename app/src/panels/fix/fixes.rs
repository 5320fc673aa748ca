//! Suggested fixes.

use egui::{Button, Sides, Ui};
use jamscope_engine::run::{Fix, SearchLimits, Suggestions};

use crate::command::MazeCommand;
use crate::describe;
use crate::panels::PanelContext;
use crate::panels::widgets::{
    hint, primary_button, progress, two_lines, whole_number, with_tooltip,
};

pub struct Fixes {
    most_moves: usize,
}

impl Default for Fixes {
    fn default() -> Self {
        Self { most_moves: SearchLimits::default().remedies }
    }
}

impl Fixes {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        if let Some(search) = cx.bench.search() {
            let is_trying = cx.bench.suggestions().is_some();
            progress(
                ui,
                search,
                if is_trying { "Trial" } else { "Running the maze as it is: tick" },
            );
            let stop =
                ui.button("Stop the search").on_hover_text("Keeps what it has found so far.");
            cx.commands.extend(stop.clicked().then_some(MazeCommand::StopSearch));
            if let Some((found, best)) =
                cx.bench.suggestions().and_then(|found| Some((found, found.fixes.first()?)))
            {
                ui.label(two_lines(
                    ui,
                    &format!("Best so far: {}", describe::fix(best)),
                    &describe::fix_gain(best, found, &describe::Terms::of(cx.bench.maze())),
                ));
            }
            return;
        }
        ui.horizontal(|ui| {
            let command = MazeCommand::FindFixes(self.most_moves);
            let button = primary_button(ui, cx, command.label());
            cx.commands.extend(
                with_tooltip(
                    button,
                    &command,
                    "Tries small edits near the worst jams, and simulates each.",
                )
                .clicked()
                .then_some(command),
            );
            ui.weak("of at most");
            let moves =
                whole_number(&mut self.most_moves).range(1..=4).speed(0.05).suffix(" moves");
            ui.add(moves)
                .accessible_name("Most moves")
                .on_hover_text("A move is one door, corner, obstacle or spawner.");
        });
        match cx.bench.suggestions() {
            None => hint(
                ui,
                "Tries wider and second doors, cut corners, fewer obstacles and slower spawners, and lists what really helps. Lock cells with the wall tool to keep them as they are.",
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
    let terms = describe::Terms::of(cx.bench.maze());
    let gain = format!(
        "{}. {}",
        describe::fix_gain(fix, found, &terms),
        describe::fix_side_effects(fix, found, &terms)
    );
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
