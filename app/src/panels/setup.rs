//! The maze's settings. Every change runs it again at once.

use egui::{Checkbox, TextEdit, Ui};
use jamscope_engine::{
    crowd::effective_speed,
    maze::{Group, Maze, Model, Number, Planner},
    sim::AgentId,
};
use lucide_icons::Icon;

use super::{
    Desk, waves,
    widgets::{self, IconButton, hint, row, section, segmented, text_button},
};
use crate::{command::Command, describe, workbench::Alteration};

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
    let maze = desk.workbench.maze();
    match maze.settings().model {
        Model::Horde => horde(ui, maze, desk),
        Model::Navmesh => navmesh(ui, maze, desk),
        _ => planner(ui, maze, desk),
    }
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

fn horde(ui: &mut Ui, maze: &Maze, desk: &mut Desk) {
    use Number::*;
    section(ui, "Horde: units");
    numbers(ui, maze, desk, &[Radius, Headway, Passing, PatienceMs, MaxSubstep]);
    section(ui, "Horde: crowding");
    numbers(
        ui,
        maze,
        desk,
        &[PressurePush, PressureThreshold, PersonalSpace, SoftSeparation, HardPasses],
    );
    section(ui, "Horde: walls");
    numbers(ui, maze, desk, &[MaxWallPush, WallSamples]);
    spawn_margin(ui, maze, desk);
}

fn navmesh(ui: &mut Ui, maze: &Maze, desk: &mut Desk) {
    use Number::*;
    section(ui, "Navmesh: paths");
    numbers(ui, maze, desk, &[Radius, PathsPerTick, PathCache]);
    spawn_margin(ui, maze, desk);
    section(ui, "Navmesh: keeping apart");
    numbers(
        ui,
        maze,
        desk,
        &[Headway, Passing, PatienceMs, MaxSubstep, PersonalSpace, SoftSeparation, HardPasses],
    );
}

fn spawn_margin(ui: &mut Ui, maze: &Maze, desk: &mut Desk) {
    if let Some(cells) = widgets::number(ui, &Maze::SPAWN_MARGIN, maze.spawn_margin().into()) {
        desk.emit(Command::Alter(Alteration::SetSpawnMargin(cells as u32)));
    }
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
    let field = widgets::whole_number(&mut seed).speed(0.1);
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
    for (id, group) in maze.groups_with_ids().take(LONGEST_LIST) {
        let mut name = group.name().to_owned();
        let field = ui
            .horizontal(|ui| {
                let field = ui.add(
                    TextEdit::singleline(&mut name).desired_width(ui.available_width() - 44.0),
                );
                let remove = IconButton::new(Icon::X, Command::Alter(Alteration::RemoveGroup(id)))
                    .help("With its exits, agents and waves.");
                ui.add_enabled_ui(maze.groups().len() > 1, |ui| remove.show(ui, desk));
                field
            })
            .inner;
        if field.accessible_name("Group name").on_hover_text("The group's name.").changed() {
            desk.emit(Command::Alter(Alteration::RenameGroup(id, name)));
        }
        if let Some(speed) = widgets::number(ui, &Group::SPEED, group.speed()) {
            desk.emit(Command::Alter(Alteration::SetSpeed(id, speed)));
        }
        if maze.settings().model == Model::Grid {
            let effective = describe::decimal(effective_speed(group, maze.settings()));
            hint(ui, format!("A step takes whole ticks, so it moves at {effective} cells/s."));
        } else if maze.groups().len() > 1 || group.own_radius().is_some() {
            let mut spec = Number::Radius.spec();
            (spec.label, spec.help) = ("Its radius", "The radius of this group alone.");
            if let Some(radius) = widgets::number(ui, &spec, maze.radius_of(group)) {
                desk.emit(Command::Alter(Alteration::SetRadius(id, radius)));
            }
        }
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
    for edit in maze.edits().iter().take(LONGEST_LIST) {
        let text = format!("Tick {}: {}", edit.tick, describe::change(&edit.change));
        ui.horizontal(|ui| {
            if ui
                .link(describe::shortened(&text, 28))
                .on_hover_text(format!("{text}. Click to go there."))
                .clicked()
            {
                desk.emit(Command::Seek(edit.tick));
                desk.commands.extend(edit.change.tile().map(|(cell, _)| Command::ShowCell(cell)));
                desk.commands
                    .extend(edit.change.agent().map(|agent| Command::Select(AgentId(agent))));
            }
            row(ui, "", |ui| {
                IconButton::new(Icon::X, Command::Alter(Alteration::RemoveEdit(edit.clone())))
                    .show(ui, desk)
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
