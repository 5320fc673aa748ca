//! The maze's settings. Every change runs it again at once.

use egui::{Checkbox, DragValue, TextEdit, Ui};
use jamscope_engine::{
    crowd::effective_speed,
    maze::{Change, Group, GroupId, Maze, Number, Planner},
};
use lucide_icons::Icon;

use super::{
    Desk, waves,
    widgets::{self, IconButton, hint, row, section, segmented, text_button},
};
use crate::{command::Command, describe, theme::strong, workbench::Alteration};

/// A list longer than this shows only its start.
pub const LONGEST_LIST: usize = 40;

const PLANNERS: [(Planner, &str, &str); 2] = [
    (
        Planner::Settled,
        "Settled",
        "Waits a tick before it looks for a detour, follows one to its end, and never backs off.",
    ),
    (
        Planner::Literal,
        "Literal",
        "Searches anew on every tick, and backs off when it finds no way forward.",
    ),
];

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let maze = desk.workbench.document().maze();
    planner(ui, maze, desk);
    general(ui, maze, desk);
    groups(ui, maze, desk);
    waves::show(ui, maze, desk);
    edits(ui, maze, desk);
    section(ui, "Diagnosis");
    numbers(ui, maze, desk, &[Number::WaitWindowMs, Number::WaitFraction]);
}

fn numbers(ui: &mut Ui, maze: &Maze, desk: &mut Desk, numbers: &[Number]) {
    for &number in numbers {
        if let Some(value) = widgets::number(ui, &number.spec(), maze.settings().get(number)) {
            desk.emit(Command::Alter(Alteration::SetNumber(number, value)));
        }
    }
}

fn planner(ui: &mut Ui, maze: &Maze, desk: &mut Desk) {
    section(ui, "Grid model");
    if let Some(planner) =
        row(ui, "Planner", |ui| segmented(ui, maze.settings().planner, &PLANNERS))
    {
        desk.emit(Command::Alter(Alteration::SetPlanner(planner)));
    }
    numbers(ui, maze, desk, &[Number::Lookahead, Number::DetourRadius]);
}

fn general(ui: &mut Ui, maze: &Maze, desk: &mut Desk) {
    section(ui, "Maze");
    let mut name = maze.name().to_owned();
    let field = row(ui, "Name", |ui| ui.add(TextEdit::singleline(&mut name).desired_width(140.0)));
    if field.accessible_name("Name").on_hover_text("The title of exported pictures.").changed() {
        desk.emit(Command::Alter(Alteration::Rename(name)));
    }
    numbers(ui, maze, desk, &[Number::TickMs, Number::CellMetres]);

    let mut seed = maze.settings().seed;
    let field = DragValue::new(&mut seed).speed(0.1).update_while_editing(false);
    let field = row(ui, "Seed", |ui| ui.add(field)).accessible_name("Seed");
    if field.on_hover_text("Decides where the next scatter and wide spawners put agents.").changed()
    {
        desk.emit(Command::Alter(Alteration::SetSeed(seed)));
    }

    let mut exit_row = maze.settings().exit_row;
    let field = row(ui, "Exit row", |ui| ui.add(Checkbox::without_text(&mut exit_row)));
    let help = "Floor on the bottom edge leads out, for every group.";
    if field.accessible_name("Exit row").on_hover_text(help).changed() {
        desk.emit(Command::Alter(Alteration::SetExitRow(exit_row)));
    }
}

fn groups(ui: &mut Ui, maze: &Maze, desk: &mut Desk) {
    section(ui, "Groups");
    for (id, group) in (0..).map(GroupId).zip(maze.groups()).take(LONGEST_LIST) {
        ui.add(egui::Label::new(strong(group.name())).truncate());
        if let Some(speed) = widgets::number(ui, &Group::SPEED, group.speed()) {
            desk.emit(Command::Alter(Alteration::SetSpeed(id, speed)));
        }
        let effective = describe::decimal(effective_speed(group, maze.settings()));
        hint(ui, format!("{effective} cells/s in whole ticks"));
    }
    rest_of_list(ui, maze.groups().len());
    let help = "Agents with exits and a speed of their own.";
    text_button(ui, desk, Command::Alter(Alteration::AddGroup), help);
}

fn edits(ui: &mut Ui, maze: &Maze, desk: &mut Desk) {
    section(ui, "Timed edits");
    if maze.edits().is_empty() {
        hint(ui, "None. The door tool (D) closes or opens a cell from the current tick on.");
    }
    for &edit in maze.edits().iter().take(LONGEST_LIST) {
        let verb = if matches!(edit.change, Change::Wall(_)) { "close" } else { "open" };
        ui.horizontal(|ui| {
            let text = format!("Tick {}: {verb} {}", edit.tick, edit.change.cell());
            if ui.link(text).on_hover_text("Go there.").clicked() {
                desk.emit(Command::Seek(edit.tick));
                desk.emit(Command::ShowCell(edit.change.cell()));
            }
            row(ui, "", |ui| {
                IconButton::new(Icon::X, Command::Alter(Alteration::RemoveEdit(edit)))
                    .show(ui, desk);
            });
        });
    }
    rest_of_list(ui, maze.edits().len());
}

pub fn rest_of_list(ui: &mut Ui, length: usize) {
    if length > LONGEST_LIST {
        hint(ui, format!("and {} more", describe::thousands((length - LONGEST_LIST) as u64)));
    }
}
