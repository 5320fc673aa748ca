//! The values of the cell under the pointer.

use egui::{Grid, TextWrapMode, Ui, vec2};
use jamscope_engine::{grid::Cell, maze::Tile};

use super::Desk;
use crate::{describe, theme::strong, views::Subject};

pub fn show(ui: &mut Ui, cell: Cell, desk: &Desk) {
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    ui.spacing_mut().interact_size.y = 15.0;
    ui.label(strong(format!("{} {cell}", kind(cell, desk.subject))));
    Grid::new("values").spacing(vec2(14.0, 1.0)).show(ui, |ui| {
        for (name, value) in values(cell, desk.subject) {
            ui.weak(name);
            ui.label(value);
            ui.end_row();
        }
    });
}

fn kind(cell: Cell, subject: &Subject) -> &'static str {
    let maze = &subject.maze;
    match subject.walls().get(cell) {
        None => "Exit row",
        Some(Tile::Wall) => "Wall",
        _ if maze.groups().iter().any(|group| group.exits_at(cell)) => "Exit",
        _ if maze.spawners().any(|spawner| spawner.covers(cell)) => "Spawner",
        _ => "Floor",
    }
}

fn values(cell: Cell, subject: &Subject) -> Vec<(&'static str, String)> {
    let mut values = Vec::new();
    let Some(moment) = subject.moment.as_ref().filter(|moment| moment.frame.walls.is_floor(cell))
    else {
        return values;
    };
    if let Some(field) = subject.distances() {
        let steps = field.get(cell).map(|steps| describe::count(steps, "step"));
        values.push(("Distance", steps.unwrap_or_else(|| "reaches no exit".into())));
    }
    let waited = moment.waiting.heat().get(cell);
    values
        .extend(moment.grid.as_ref().map(|grid| ("Congestion", grid.congestion(cell).to_string())));
    values.push(("Waited here", describe::seconds(waited, subject.maze.settings().tick_ms())));

    let agents = subject.agents();
    if let Some(agent) = agents.iter().find(|agent| agent.cell() == cell) {
        let status = describe::status(agent.status).to_lowercase();
        values.push(("Agent", format!("{}, {status}", agent.id)));
    }
    let reserver =
        agents.iter().find(|agent| agent.cell() != cell && Cell::containing(agent.next) == cell);
    values.extend(
        reserver
            .filter(|_| moment.grid.is_some())
            .map(|agent| ("Reserved by", agent.id.to_string())),
    );
    values
}
