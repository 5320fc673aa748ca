//! The spawners and what they send.

use egui::Ui;
use jamscope_engine::maze::{Maze, Spawner, Wave};

use crate::describe;
use crate::edit::MazeChange;
use crate::panels::PanelContext;
use crate::panels::widgets::{
    LONGEST_LIST, duration, group_choice, hint, limit, rest_of_list, row, section, whole_number,
};
use crate::theme::strong;

pub fn show(ui: &mut Ui, maze: &Maze, cx: &mut PanelContext) {
    section(ui, "Spawners");
    if maze.spawners().len() == 0 {
        hint(ui, "None. The spawner tool (S) places one.");
    }
    maze.spawners().take(LONGEST_LIST).for_each(|entry| spawner(ui, entry, maze, cx));
    rest_of_list(ui, maze.spawners().len());
}

pub fn spawner(ui: &mut Ui, spawner: &Spawner, maze: &Maze, cx: &mut PanelContext) {
    let waves = ui.push_id(spawner.at, |ui| edited_waves(ui, spawner, maze, cx)).inner;
    if waves != spawner.waves {
        cx.emit(MazeChange::SetWaves(spawner.at, waves));
    }
}

fn edited_waves(ui: &mut Ui, spawner: &Spawner, maze: &Maze, cx: &PanelContext) -> Vec<Wave> {
    let (mut waves, all) = (spawner.waves.clone(), maze.waves());
    row(ui, strong(format!("At {}", spawner.at)), |ui| {
        let help =
            "Adds a wave that starts after the last, of the group that is chosen in the toolbar.";
        if ui.small_button("Add wave").on_hover_text(help).clicked() {
            let last = waves.last().copied().unwrap_or_default();
            waves.push(Wave {
                group: cx.subject.look.group,
                start_ms: maze.end_of_waves_ms(),
                ..last
            });
        }
    });
    if let Some(route) = cx.bench.routes().iter().find(|route| route.from == spawner.at) {
        hint(ui, format!("Route: {}", describe::route_length(route)));
    }
    let numbers =
        Vec::from_iter(all.iter().filter(|it| it.0.spawner == spawner.at).map(|it| it.0.number));
    let is_added = waves.len() > spawner.waves.len();
    let mut index = 0;
    waves.retain_mut(|wave| {
        let number = numbers.get(index).copied().unwrap_or(all.len() + 1);
        index += 1;
        let removed = row(ui, egui::RichText::new(format!("Wave {number}")).weak(), |ui| {
            ui.small_button("Remove").on_hover_text("Removes this wave.").clicked()
        });
        ui.indent(index, |ui| {
            if maze.groups().len() > 1 {
                row(ui, "Group", |ui| {
                    group_choice(
                        ui,
                        ("Wave's group", "The group whose agents it spawns."),
                        &mut wave.group,
                        maze,
                    )
                });
            }
            field(
                ui,
                "Count",
                whole_number(&mut wave.count).speed(0.5),
                "How many agents it spawns.",
            );
            field(
                ui,
                "Every",
                duration(&mut wave.interval_ms).speed(10),
                "From one agent to the next. With 0, all come at once.",
            );
            field(
                ui,
                "Starts at",
                duration(&mut wave.start_ms).speed(100),
                "When the first agent is due.",
            );
            wave.keep_alive = limit(
                ui,
                "Most alive",
                wave.keep_alive,
                "The wave pauses while this many of its agents are alive.",
            );
        });
        !removed
    });
    if is_added {
        ui.scroll_to_cursor(None);
    }
    waves
}

fn field(ui: &mut Ui, label: &str, drag: egui::DragValue, help: &str) {
    row(ui, label, |ui| ui.add(drag).accessible_name(label).on_hover_text(help));
}
