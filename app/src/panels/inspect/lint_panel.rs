//! What is wrong with a game's own mesh.

use egui::{Button, CollapsingHeader, Ui, vec2};
use jamscope_engine::geometry::Cell;
use jamscope_engine::level::mesh::{PlacedMesh, Problem};

use crate::command::MazeCommand;
use crate::describe;
use crate::panels::PanelContext;
use crate::panels::widgets::{LONGEST_LIST, hint, rest_of_list, section};

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let maze = cx.bench.maze();
    let Some(storey) = maze.placed_mesh() else { return };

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

pub fn entry(ui: &mut Ui, problem: &Problem, storey: &PlacedMesh, cx: &mut PanelContext) {
    let sentence = describe::problem_sentence(problem, storey.mesh());
    let button =
        Button::new(egui::RichText::new(&sentence).small()).wrap().frame_when_inactive(false);
    let button = ui.add(button.min_size(vec2(ui.available_width(), 0.0)));
    if button.on_hover_text("Click to go there.").clicked() {
        cx.emit(MazeCommand::ShowCell(Cell::containing(
            storey.to_sheet(problem.at, problem.storey).as_vec2(),
        )));
    }
}
