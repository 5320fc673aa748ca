//! The keys by which a gamepad sorts, filters and searches the table.

use egui::{Button, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::list;
use crate::command::{KeypadKey, WorldCommand};
use crate::panels::PanelContext;
use crate::panels::widgets::hint;
use crate::theme::icon;
use crate::workbench::{Keypad, WorldBench};

const GAP: f32 = 2.0;
const KEY_HEIGHT: f32 = 22.0;

pub fn show(ui: &mut Ui, world: &WorldBench, cx: &mut PanelContext) {
    list::card(ui, cx, |ui, cx| {
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        ui.spacing_mut().button_padding.x = 0.0;
        let (width, current) = (ui.available_width() + GAP, world.keypad().key());
        for row in Keypad::rows() {
            let size = vec2((width / row.len() as f32 - GAP).floor(), KEY_HEIGHT);
            ui.horizontal(|ui| {
                for key in row {
                    let (face, name) = face(key);
                    if ui
                        .add_sized(size, Button::selectable(key == current, face))
                        .accessible_name(name)
                        .clicked()
                    {
                        cx.emit(WorldCommand::Press(key));
                    }
                }
            });
        }
        hint(ui, "South presses a key, West deletes, and East goes to the rows.");
    });
}

fn face(key: KeypadKey) -> (RichText, String) {
    let word = |word: &str| (word.into(), format!("{word} key"));
    match key {
        KeypadKey::Filter => word("Filter"),
        KeypadKey::Sort => word("Sort"),
        KeypadKey::Reverse => word("Reverse"),
        KeypadKey::ScoreJams => word("Jams"),
        KeypadKey::Check => word("Check"),
        KeypadKey::Letter(' ') => (icon(Icon::Space), "Space key".into()),
        KeypadKey::Letter(letter) => word(&letter.to_string()),
        KeypadKey::Backspace => (icon(Icon::Delete), "Backspace key".into()),
    }
}
