//! The values of the cell under the pointer.

use egui::{TextWrapMode, Ui};
use jamscope_engine::geometry::{Cell, Direction};
use jamscope_engine::maze::Tile;

use crate::describe;
use crate::panels::PanelContext;
use crate::panels::widgets::fact_table;
use crate::theme::strong;
use crate::views::Subject;

const MOST_ZONES: usize = 3;

pub fn show(ui: &mut Ui, cell: Cell, cx: &PanelContext) {
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    ui.spacing_mut().interact_size.y = 15.0;
    ui.label(strong(format!("{} {cell}", kind(cell, cx.subject))));
    fact_table(ui, "values", values(cell, cx.subject));
}

fn kind(cell: Cell, subject: &Subject) -> &'static str {
    let maze = subject.now();
    match subject.walls().get(cell) {
        None if maze.settings().exit_row
            && subject.walls().is_floor(cell.neighbour(Direction::North)) =>
        {
            "Exit (bottom edge)"
        }
        Some(Tile::Wall) if maze.towers().iter().any(|tower| tower.area().contains(cell)) => {
            "Tower"
        }
        Some(Tile::Wall) if maze.barricades().iter().any(|it| it.area.contains(cell)) => {
            "Barricade"
        }
        Some(Tile::Wall) => "Wall",
        _ if maze.groups().iter().any(|group| group.exits_at(cell)) => "Exit",
        _ if maze.spawners().any(|spawner| spawner.covers(cell)) => "Spawner",
        None if subject.grid().is_none() && maze.spawn_margin() > 0 => "Margin",
        None => "Outside",
        _ => "Floor",
    }
}

fn values(cell: Cell, subject: &Subject) -> Vec<(&'static str, String)> {
    let obstacles = subject.maze.obstacles_at(subject.tick());
    let here = obstacles
        .iter()
        .filter(|obstacle| obstacle.contains(cell.centre().to_array().map(f64::from)));
    let mut values: Vec<_> = here.map(|here| ("Obstacle", describe::obstacle(here))).collect();
    let (centre, now) = (cell.centre().to_array().map(f64::from), subject.now());
    let zones = now.zones().iter().filter(|zone| zone.area().contains(cell));
    values.extend(zones.take(MOST_ZONES).map(|zone| ("Zone", describe::zone(zone))));
    values.extend(
        subject
            .maze
            .source()
            .map(|source| ("In the source", describe::point(source.to_units(centre)))),
    );
    values.extend(
        subject
            .maze
            .recording()
            .map(|recorded| ("As recorded", describe::point(recorded.placement.to_units(centre)))),
    );
    let Some(moment) = subject.moment.as_ref().filter(|moment| !moment.frame.walls.is_wall(cell))
    else {
        return values;
    };
    let no_way = if now.links().is_empty() { "reaches no exit" } else { "no exit on foot" };
    if let Some(field) = subject.distances() {
        let steps = field.get(cell).map(|steps| describe::count(steps, "step"));
        values.push(("Distance", steps.unwrap_or_else(|| no_way.into())));
    }
    if let Some((flow, horde)) = subject.flow().zip(subject.horde()) {
        values.push(("Distance", flow.get(cell).map_or(no_way.into(), describe::cells)));
        values.push((
            "To a wall",
            describe::or_dash(horde.distance_to_wall(cell).map(describe::cells)),
        ));
        let here = subject
            .agents()
            .iter()
            .zip(horde.pressures())
            .filter(|(agent, _)| agent.cell() == cell);
        values.push((
            "Pressure",
            describe::decimal(here.map(|(_, &pressure)| pressure).fold(0.0, f32::max).into()),
        ));
    }
    if let Some(mesh) = subject.mesh() {
        let polygon = mesh.locate(cell.centre().to_array().map(f64::from));
        values.push((
            "Polygon",
            polygon.map_or("off the mesh".into(), |polygon| polygon.id().0.to_string()),
        ));
        values.extend(polygon.map(|polygon| ("Region", polygon.region().1.name.clone())));
    }
    let waited = moment.waiting.heat().get(cell);
    values.extend(subject.grid().map(|grid| ("Congestion", grid.congestion(cell).to_string())));
    values
        .push(("Waited here", describe::seconds(waited, subject.maze.settings().exact_tick_ms())));

    let agents = subject.agents();
    if let Some(agent) = agents.iter().find(|agent| agent.cell() == cell) {
        let status = describe::status(agent.status).to_lowercase();
        values.push(("Agent", format!("{}, {status}", agent.id)));
    }
    let reserver =
        agents.iter().find(|agent| agent.cell() != cell && Cell::containing(agent.next) == cell);
    values.extend(
        reserver
            .filter(|_| subject.grid().is_some())
            .map(|agent| ("Reserved by", agent.id.to_string())),
    );
    values
}
