//! Which of a recording's columns holds what.

use egui::{ComboBox, Ui};
use jamscope_engine::recording::TimeUnit;

use crate::command::Command;
use crate::describe;
use crate::panels::PanelContext;
use crate::panels::widgets::{answers, row, segmented};
use crate::workbench::ColumnChoice;

const USUAL: &str = "By its usual name";
const UNITS: [(TimeUnit, &str, &str); 3] = [
    (TimeUnit::Ticks, "Ticks", "Whole ticks or frames."),
    (TimeUnit::Seconds, "Seconds", "They are resampled to ticks."),
    (TimeUnit::Milliseconds, "Milliseconds", "They are resampled to ticks."),
];

pub fn show(ui: &mut Ui, column_choice: &ColumnChoice, cx: &mut PanelContext) {
    ui.heading(format!(
        "The columns of {}",
        column_choice.path.file_name().unwrap_or_default().display()
    ));
    let mut columns = column_choice.columns.clone();
    let (mut time, unit) = columns.time.take().unzip();
    for (label, column) in [
        ("Agent", &mut columns.id),
        ("Across (x)", &mut columns.x),
        ("Down (y)", &mut columns.y),
        ("Time", &mut time),
    ] {
        row(ui, label, |ui| {
            let list = ComboBox::from_id_salt(label)
                .width(200.0)
                .selected_text(column.as_deref().unwrap_or(USUAL))
                .show_ui(ui, |ui| {
                    ui.selectable_value(column, None, USUAL);
                    column_choice
                        .names
                        .iter()
                        .for_each(|name| _ = ui.selectable_value(column, Some(name.clone()), name));
                });
            list.response.accessible_name(format!("{label} column"));
        });
    }
    let unit = unit.unwrap_or_default();
    let unit = ui
        .add_enabled_ui(time.is_some(), |ui| {
            row(ui, "Time counts", |ui| segmented(ui, unit, &UNITS))
        })
        .inner
        .unwrap_or(unit);
    columns.time = time.map(|name| (name, unit));
    column_choice
        .trouble
        .iter()
        .for_each(|trouble| _ = ui.colored_label(cx.palette.error, describe::sentence(trouble)));
    cx.commands.extend((columns != column_choice.columns).then_some(Command::SetColumns(columns)));
    answers(ui, cx, ("Load", Command::Confirm), None);
}
