//! A game's own mesh: which storey is shown, and what is wrong with it.

use egui::{Button, CollapsingHeader, ComboBox, Ui, vec2};
use jamscope_engine::{
    geometry::Cell,
    level::mesh::{Problem, Storey},
};

use crate::{
    command::MazeCommand,
    describe,
    edit::MazeChange,
    panels::{
        PanelContext,
        widgets::{LONGEST_LIST, hint, rest_of_list, row, section},
    },
    views::narrow,
};

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let maze = cx.bench.maze();
    let Some(storey) = maze.storey() else { return };
    if storey.mesh().storeys() > 1 {
        choose_storey(ui, storey, cx);
    }
    section(ui, "Problems");
    let problems = maze.mesh_problems();
    if problems.is_empty() {
        hint(ui, "None.");
    }
    for same in problems.chunk_by(|a, b| a.kind == b.kind) {
        let header = CollapsingHeader::new(describe::problem_count(same)).id_salt(same[0].kind);
        header.default_open(same.len() <= 3).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            same.iter().take(LONGEST_LIST).for_each(|problem| entry(ui, problem, storey, cx));
            rest_of_list(ui, same.len());
        });
    }
    if maze.groups().iter().all(|group| maze.clearance(maze.radius_of(group)) == 0.0) {
        hint(
            ui,
            "Agents use all of the game's mesh. Set a radius to keep them off its rim, and to find the gaps that close.",
        );
    }
}

fn choose_storey(ui: &mut Ui, storey: &Storey, cx: &mut PanelContext) {
    let (mut number, top) = (storey.number(), storey.mesh().storeys() - 1);
    row(ui, "Storey", |ui| {
        let list =
            ComboBox::from_id_salt("storey").selected_text(number.to_string()).show_ui(ui, |ui| {
                (0..=top).rev().for_each(|own| {
                    _ = ui.selectable_value(&mut number, own, format!("Storey {own}"))
                });
            });
        list.response.accessible_name("Storey").on_hover_text(
            "The one that is shown and run. Exits and agents that have no floor there are dropped; undo brings them back.",
        );
    });
    hint(ui, "A crowd runs on one storey. The path probe crosses them all.");
    cx.commands.extend((number != storey.number()).then_some(MazeChange::GoToStorey(number)));
}

pub fn entry(ui: &mut Ui, problem: &Problem, storey: &Storey, cx: &mut PanelContext) {
    let sentence = describe::problem_sentence(problem, storey.mesh());
    let button =
        Button::new(egui::RichText::new(&sentence).small()).wrap().frame_when_inactive(false);
    let button = ui.add(button.min_size(vec2(ui.available_width(), 0.0)));
    if button.on_hover_text("Click to go there.").clicked() {
        cx.emit(MazeCommand::ShowCell(Cell::containing(
            narrow(storey.to_cells(problem.at)).into(),
        )));
    }
}
