//! The maze's settings. Every change runs it again at once.

use egui::{TextEdit, Ui};
use jamscope_engine::maze::{FeatureKind, Group, GroupId, Maze, Model, Number, Planner, Steering};
use jamscope_engine::models::grid::effective_speed;
use jamscope_engine::sim::AgentId;
use lucide_icons::Icon;

use super::waves;
use crate::command::{Command, MazeCommand};
use crate::describe;
use crate::edit::MazeChange;
use crate::panels::PanelContext;
use crate::panels::widgets::{
    self, IconButton, LONGEST_LIST, hint, rest_of_list, row, section, segmented, switch,
    text_button,
};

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

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let maze = cx.bench.maze();
    if maze.recording().is_some() {
        section(ui, "Recording");
        name(ui, maze, cx);
        numbers(ui, maze, cx, &[Number::Radius, Number::CellMetres]);
        section(ui, "Diagnosis");
        return numbers(ui, maze, cx, &[Number::WaitWindowMs, Number::WaitFraction]);
    }
    match maze.settings().model {
        Model::Horde => horde(ui, maze, cx),
        Model::Navmesh => navmesh(ui, maze, cx),
        Model::Grid => planner(ui, maze, cx),
    }
    general(ui, maze, cx);
    groups(ui, maze, cx);
    waves::show(ui, maze, cx);
    edits(ui, maze, cx);
    section(ui, "Diagnosis");
    numbers(ui, maze, cx, &[Number::WaitWindowMs, Number::WaitFraction]);
}

fn numbers(ui: &mut Ui, maze: &Maze, cx: &mut PanelContext, numbers: &[Number]) {
    let squeezes = maze.settings().steering == Steering::Shortest;
    for &number in numbers.iter().filter(|&&number| squeezes || number != Number::PatienceMs) {
        if let Some(value) = widgets::number(ui, &number.spec(), maze.settings().get(number)) {
            cx.emit(MazeChange::SetNumber(number, value));
        }
    }
}

fn planner(ui: &mut Ui, maze: &Maze, cx: &mut PanelContext) {
    section(ui, "Grid model");
    if let Some(planner) =
        row(ui, "Planner", |ui| segmented(ui, maze.settings().planner, &PLANNERS))
    {
        cx.emit(MazeChange::SetPlanner(planner));
    }
    numbers(ui, maze, cx, &[Number::Lookahead, Number::DetourRadius]);
}

fn horde(ui: &mut Ui, maze: &Maze, cx: &mut PanelContext) {
    use Number::*;
    section(ui, "Horde: agents");
    numbers(ui, maze, cx, &[Radius, Headway, Passing, PatienceMs, MaxSubstep]);
    section(ui, "Horde: crowding");
    numbers(
        ui,
        maze,
        cx,
        &[PressurePush, PressureThreshold, PersonalSpace, SoftSeparation, HardPasses],
    );
    section(ui, "Horde: walls");
    numbers(ui, maze, cx, &[MaxWallPush, WallSamples]);
    spawn_margin(ui, maze, cx);
}

fn navmesh(ui: &mut Ui, maze: &Maze, cx: &mut PanelContext) {
    use Number::*;
    section(ui, "Navmesh: paths");
    numbers(ui, maze, cx, &[Radius, PathsPerTick, PathCache]);
    spawn_margin(ui, maze, cx);
    section(ui, "Navmesh: keeping apart");
    numbers(
        ui,
        maze,
        cx,
        &[Headway, Passing, PatienceMs, MaxSubstep, PersonalSpace, SoftSeparation, HardPasses],
    );
}

fn spawn_margin(ui: &mut Ui, maze: &Maze, cx: &mut PanelContext) {
    if let Some(cells) = widgets::number(ui, &Maze::SPAWN_MARGIN, maze.spawn_margin().into()) {
        cx.emit(MazeChange::SetSpawnMargin(cells as u32));
    }
}

fn name(ui: &mut Ui, maze: &Maze, cx: &mut PanelContext) {
    let mut name = maze.name().to_owned();
    let field = row(ui, "Name", |ui| ui.add(TextEdit::singleline(&mut name).desired_width(140.0)));
    if field.accessible_name("Name").on_hover_text("The title of exported pictures.").changed() {
        cx.emit(MazeChange::Rename(name));
    }
}

fn general(ui: &mut Ui, maze: &Maze, cx: &mut PanelContext) {
    section(ui, "Maze");
    name(ui, maze, cx);
    numbers(ui, maze, cx, &[Number::TickMs, Number::DurationMs, Number::CellMetres]);

    let mut seed = maze.settings().seed;
    let field = widgets::digits(&mut seed).speed(0.1);
    let field = row(ui, "Seed", |ui| ui.add(field)).accessible_name("Seed");
    if field.on_hover_text("Decides where the next scatter and wide spawners put agents.").changed()
    {
        cx.emit(MazeChange::SetSeed(seed));
    }

    let mut exit_row = maze.settings().exit_row;
    if switch(
        ui,
        "Bottom edge exits",
        &mut exit_row,
        "Every floor cell of the bottom row is an exit for every group.",
    ) {
        cx.emit(MazeChange::SetExitRow(exit_row));
    }
}

fn groups(ui: &mut Ui, maze: &Maze, cx: &mut PanelContext) {
    section(ui, "Groups");
    for (id, group) in maze.groups_with_ids().take(LONGEST_LIST) {
        let mut name = group.name().to_owned();
        let field = ui
            .horizontal(|ui| {
                let field = ui.add(
                    TextEdit::singleline(&mut name).desired_width(ui.available_width() - 44.0),
                );
                let remove = IconButton::new(Icon::X, MazeChange::RemoveGroup(id))
                    .help("With its exits, agents and waves.");
                ui.add_enabled_ui(maze.groups().len() > 1, |ui| remove.show(ui, cx));
                field
            })
            .inner;
        if field.accessible_name("Group name").on_hover_text("The group's name.").changed() {
            cx.emit(MazeChange::RenameGroup(id, name));
        }
        if let Some(speed) = widgets::number(ui, &Group::SPEED, group.speed()) {
            cx.emit(MazeChange::SetSpeed(id, speed));
        }
        if !maze.settings().model.has_discs() {
            let effective = describe::decimal(effective_speed(group, maze.settings()));
            hint(ui, format!("A step takes whole ticks, so it moves at {effective} cells/s."));
        } else if maze.groups().len() > 1 || group.own_radius().is_some() {
            let mut spec = Number::Radius.spec();
            (spec.label, spec.help) = ("Its radius", "The radius of this group alone.");
            if let Some(radius) = widgets::number(ui, &spec, maze.radius_of(group)) {
                cx.emit(MazeChange::SetRadius(id, radius));
            }
        }
        if maze.has_health()
            || maze.ever_has(FeatureKind::Tower)
            || maze.ever_has(FeatureKind::Zone)
        {
            health(ui, id, cx);
        }
        if maze.ever_has(FeatureKind::Barricade) {
            attack(ui, id, cx);
        }
        if !group.checkpoints().is_empty() {
            loops(ui, id, cx);
        }
    }
    rest_of_list(ui, maze.groups().len());
    let help = "Agents with exits and a speed of their own.";
    text_button(ui, cx, MazeChange::AddGroup, help);
}

pub fn health(ui: &mut Ui, id: GroupId, cx: &mut PanelContext) {
    let health = cx.bench.maze().group(id).ok().and_then(Group::health);
    let mut is_mortal = health.is_some();
    if switch(
        ui,
        "Can be hurt",
        &mut is_mortal,
        "Towers and zones take its health. One that exits alive has leaked.",
    ) {
        cx.emit(MazeChange::SetHealth(id, is_mortal.then_some(Group::HEALTH.default)));
    }
    if let Some(health) = health.and_then(|health| widgets::number(ui, &Group::HEALTH, health)) {
        cx.emit(MazeChange::SetHealth(id, Some(health)));
    }
}

pub fn attack(ui: &mut Ui, id: GroupId, cx: &mut PanelContext) {
    let attack = cx.bench.maze().group(id).map_or(0.0, Group::attack);
    if let Some(attack) = widgets::number(ui, &Group::ATTACK, attack) {
        cx.emit(MazeChange::SetAttack(id, attack));
    }
}

pub fn loops(ui: &mut Ui, id: GroupId, cx: &mut PanelContext) {
    let mut loops = cx.bench.maze().group(id).is_ok_and(Group::loops);
    if switch(
        ui,
        "Loop",
        &mut loops,
        "From its last checkpoint the group goes to its first again, and never leaves.",
    ) {
        cx.emit(MazeChange::SetLoops(id, loops));
    }
}

fn edits(ui: &mut Ui, maze: &Maze, cx: &mut PanelContext) {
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
                cx.emit(Command::Seek(edit.tick));
                cx.commands.extend(edit.change.tile().map(|(cell, _)| MazeCommand::ShowCell(cell)));
                cx.commands
                    .extend(edit.change.agent().map(|agent| MazeCommand::Select(AgentId(agent))));
            }
            row(ui, "", |ui| {
                IconButton::new(Icon::X, MazeChange::RemoveEdit(edit.clone())).show(ui, cx)
            });
        });
    }
    rest_of_list(ui, maze.edits().len());
}
