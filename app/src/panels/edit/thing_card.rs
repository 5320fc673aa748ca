//! The thing that is selected, when that is not an agent. It takes the inspector's place.

use egui::{ComboBox, DragValue, RichText, TextEdit, Ui};
use jamscope_engine::maze::{Feature, Obstacle};
use lucide_icons::Icon;

use super::{feature_card, waves};
use crate::command::MazeCommand;
use crate::describe;
use crate::edit::{MazeChange, Thing};
use crate::panels::PanelContext;
use crate::panels::widgets::{IconButton, hint, row, switch, titled_row};

pub fn show(ui: &mut Ui, thing: &Thing, cx: &mut PanelContext) {
    let maze = cx.bench.maze();
    let title = match thing {
        Thing::Agent(at) => format!("Agent at {at}"),
        Thing::Feature(feature, _) => describe::capitalised(&describe::feature(feature)),
        Thing::Chased(..) => "Moving target".into(),
        Thing::Spawner(_) => "Spawner".into(),
        Thing::Region(at) => format!("Region round {at}"),
        Thing::Gauge(index) => describe::gauge(*index, maze.annotations().gauges()[*index]),
        Thing::Obstacle(_) | Thing::Corner(..) => "Obstacle".into(),
    };
    titled_row(ui, RichText::new(title).heading(), |ui| {
        IconButton::new(Icon::Trash2, MazeCommand::DeletePicked).show(ui, cx)
    });
    match thing {
        &Thing::Region(at) => {
            let mut name = maze
                .region_names()
                .find(|named| named.0 == at)
                .map_or("", |named| named.1)
                .to_owned();
            if text(ui, "Region name", &mut name) {
                cx.emit(MazeChange::NameRegion(at, name));
            }
        }
        Thing::Feature(feature, _) => feature_card::show(ui, feature, cx),
        Thing::Chased(held, _) => {
            let now = maze.as_at(cx.workbench.playback().tick());
            let own = now.moving_targets().iter().filter(|target| target.group == held.group);
            own.for_each(|target| feature_card::show(ui, &Feature::Target(target.clone()), cx));
        }
        &Thing::Spawner(at) => maze
            .spawners()
            .filter(|spawner| spawner.at == at)
            .for_each(|found| waves::spawner(ui, found, maze, cx)),
        Thing::Obstacle(id) | Thing::Corner(id, _) => maze
            .obstacles()
            .iter()
            .filter(|found| found.id == *id)
            .for_each(|found| obstacle(ui, found, cx)),
        _ => hint(ui, "Drag it with the move tool."),
    }
}

fn text(ui: &mut Ui, label: &str, text: &mut String) -> bool {
    row(ui, label, |ui| ui.add(TextEdit::singleline(text).desired_width(170.0)))
        .accessible_name(label)
        .changed()
}

fn obstacle(ui: &mut Ui, old: &Obstacle, cx: &mut PanelContext) {
    let mut new = old.clone();
    text(ui, "Id", &mut new.id);
    let name = describe::OBSTACLE_KINDS
        .iter()
        .find(|named| named.0 == old.kind)
        .map_or("", |named| named.1);
    row(ui, "Kind", |ui| {
        let list = ComboBox::from_id_salt("obstacle kind")
            .selected_text(describe::capitalised(name))
            .show_ui(ui, |ui| {
                describe::OBSTACLE_KINDS.into_iter().for_each(|(kind, name)| {
                    _ = ui.selectable_value(&mut new.kind, kind, describe::capitalised(name))
                });
            });
        list.response
            .accessible_name("Kind")
            .on_hover_text("What it stands for. All kinds block alike.");
    });
    let height = DragValue::new(&mut new.height)
        .range(0.01..=1000.0)
        .clamp_existing_to_range(false)
        .speed(0.02)
        .suffix(" cells");
    row(ui, "Height", |ui| ui.add(height))
        .accessible_name("Height")
        .on_hover_text("It changes no result.");
    switch(ui, "Passable", &mut new.passable, "Agents walk through it.");
    hint(ui, "With the move tool, drag it or one of its corners.");
    if new != *old {
        cx.emit(MazeChange::SetObstacle(old.id.clone(), new));
    }
}
