//! A navmesh agent's path and target.

use egui::{Checkbox, DragValue, Ui};
use jamscope_engine::maze::Target;
use jamscope_engine::models::navmesh::NavmeshExplanation;
use lucide_icons::Icon;

use super::Fact;
use crate::command::MazeCommand;
use crate::describe;
use crate::edit::{MazeChange, Tool};
use crate::panels::PanelContext;
use crate::panels::widgets::{IconButton, row};

pub fn target(ui: &mut Ui, explanation: &NavmeshExplanation, cx: &mut PanelContext) {
    let Some(own) = &explanation.path else { return };
    let (agent, now) = (explanation.agent, cx.subject.tick());
    let goal = own.target.map_or("Goes to an exit".into(), |target| {
        format!("Goes to {}", describe::point(target.at))
    });
    row(ui, goal, |ui| {
        if own.target.is_some() {
            IconButton::new(Icon::X, MazeChange::SetTarget(now, agent, None))
                .help("From this tick on it heads for its group's exits again.")
                .show(ui, cx);
        }
        IconButton::new(Icon::Target, MazeCommand::ChooseTool(Tool::Target))
            .help(Tool::Target.help())
            .show(ui, cx);
    });

    // From the document, since the run trails it while the number is being dragged.
    let maze = cx.bench.maze();
    let given =
        maze.edits().iter().rfind(|edit| edit.tick <= now && edit.change.agent() == Some(agent.0));
    let Some((given, target)) = given.zip(maze.target_at(agent.0, now)) else { return };
    let (mut is_set, mut degrees) =
        (target.heading.is_some(), target.heading.unwrap_or(0.0).to_degrees());
    let help = "The way to face at the target: 0° is east, and 90° south.";
    let is_changed = row(ui, "Heading", |ui| {
        let field =
            DragValue::new(&mut degrees).max_decimals(0).suffix("°").update_while_editing(false);
        let field = ui.add_enabled(is_set, field).accessible_name("Heading").on_hover_text(help);
        field.changed()
            | ui.add(Checkbox::without_text(&mut is_set))
                .accessible_name("Has a heading")
                .on_hover_text(help)
                .changed()
    });
    if is_changed {
        let target =
            Target::new(target.at, is_set.then(|| degrees.round().rem_euclid(360.0).to_radians()));
        cx.emit(MazeChange::SetTarget(given.tick, agent, Some(target)));
    }
}

pub fn facts(explanation: &NavmeshExplanation) -> Vec<Fact> {
    let Some(own) = &explanation.path else { return Vec::new() };
    let mut facts = vec![("Path", describe::path_status(own.status))];
    if let Some((path, left)) = own.path.as_ref().zip(explanation.remaining) {
        facts.push((
            "Left",
            format!("{} of {}", describe::decimal(left), describe::cells(path.length() as f32)),
        ));
        facts.push(("Waypoint", format!("{} of {}", own.next, path.nodes().len() - 1)));
        facts.push((
            "Polygons",
            format!("{} crossed, {} searched", path.corridor().len(), explanation.searched.len()),
        ));
    }
    let how = explanation
        .search_time
        .map_or("from the cache".into(), |time| format!("in {}", describe::duration(time)));
    facts.extend(
        explanation
            .found_at
            .map(|tick| ("Found", format!("at tick {}, {how}", describe::thousands(tick)))),
    );
    facts.push(("Paths requested", describe::count(explanation.requests, "time")));
    facts.extend(
        explanation.invalidation.map(|why| ("Last reason", describe::invalidation(why).into())),
    );
    facts
}
