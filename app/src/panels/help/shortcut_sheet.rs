use egui::{RichText, ScrollArea, Ui};

use crate::command::{Command, Keymap, Topic};
use crate::panels::widgets::{row, section, shortcut_text};

const COLUMN_WIDTH: f32 = 240.0;
/// Rows in a column, a heading counting as two.
const COLUMN_ROWS: usize = 28;

type ShortcutRow = (&'static str, String);

pub fn show(ui: &mut Ui, keymap: Keymap) {
    let entries = |(topic, commands): Topic| {
        let entry = |command: &Command| Some((command.label(), shortcut_text(ui, command)?));
        (topic, commands.iter().filter_map(entry).collect())
    };
    let mut columns = Vec::<Vec<(&str, Vec<ShortcutRow>)>>::new();
    let mut room = 0;
    for topic in keymap.topics().into_iter().map(entries).chain([pointer(keymap)]) {
        if room < topic.1.len() + 2 {
            columns.push(Vec::new());
            room = COLUMN_ROWS;
        }
        room = room.saturating_sub(topic.1.len() + 2);
        columns.last_mut().into_iter().for_each(|column| column.push(topic.clone()));
    }

    while columns.len() > 1
        && COLUMN_WIDTH * columns.len() as f32 > ui.ctx().content_rect().width() - 80.0
    {
        for topic in columns.pop().into_iter().flatten() {
            let rows = |column: &&mut Vec<(_, Vec<_>)>| {
                column.iter().map(|it| it.1.len() + 2).sum::<usize>()
            };
            if let Some(shortest) = columns.iter_mut().min_by_key(rows) {
                shortest.push(topic);
            }
        }
    }

    ui.set_width(COLUMN_WIDTH * columns.len() as f32);
    ui.heading("Shortcuts");
    let height = ui.ctx().content_rect().height() - 150.0;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 17.0;
        ui.spacing_mut().item_spacing = egui::vec2(22.0, 2.0);
        ui.columns(columns.len(), |uis| {
            for (ui, topics) in uis.iter_mut().zip(columns) {
                for (topic, entries) in topics {
                    section(ui, topic);
                    entries.into_iter().for_each(|(action, keys)| {
                        _ = row(ui, action, |ui| ui.label(RichText::new(keys).weak()))
                    });
                }
            }
        });
    });
}

fn pointer(keymap: Keymap) -> (&'static str, Vec<ShortcutRow>) {
    let own: &[_] = match keymap {
        Keymap::Maze(_) => {
            &[("Use the tool", "Click or drag"), ("Pan with any tool", "Right-drag")]
        }
        Keymap::World(_) => &[
            ("Rotate and tilt", "Right-drag"),
            ("Walk there", "Right-click"),
            ("Open as maze", "Double-click"),
        ],
    };
    let shared = [
        ("Pan", "Drag"),
        ("Zoom (timeline too)", "Scroll or pinch"),
        ("Loop a range", "Shift-drag timeline"),
    ];
    (
        "Pointer",
        shared.iter().chain(own).map(|&(action, gesture)| (action, gesture.into())).collect(),
    )
}
