//! The files behind a maze: its level, a picture of it, and a recording.

use std::path::Path;

use egui::{Checkbox, DragValue, Label, RichText, Ui};
use jamscope_engine::maze::Underlay;
use jamscope_engine::recording::Recorded;

use crate::command::{Command, MazeCommand, PathPurpose};
use crate::describe;
use crate::edit::MazeChange;
use crate::panels::PanelContext;
use crate::panels::widgets::{hint, row, row_of_fields, section, text_button};

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let maze = cx.bench.maze();
    section(ui, "Level");
    match maze.source() {
        Some(source) => {
            file(ui, &source.path);
            hint(
                ui,
                "When it is saved again, its walls are reloaded here. What you have drawn stays.",
            );
            if maze.has_redrawn() {
                text_button(
                    ui,
                    cx,
                    MazeChange::RestoreRedrawn,
                    "Every cell is as the file has it again.",
                );
            }
            text_button(
                ui,
                cx,
                Command::ReviseImport,
                "Choose other walls, levels or roles for objects.",
            );
            text_button(ui, cx, MazeChange::Unlink, "The walls stay as they are now.");
        }
        None if cx.workbench.owner().is_some() => {
            hint(ui, "A map of the open world, which is saved with it.")
        }
        None => {
            hint(ui, "None. Open a Tiled, LDtk or Godot level, and its walls follow that file.")
        }
    }
    section(ui, "Picture");
    match maze.underlay() {
        Some(laid) => underlay(ui, laid, cx),
        None => text_button(
            ui,
            cx,
            Command::Browse(PathPurpose::Underlay),
            "A PNG of the level, to recognise it by.",
        ),
    }
    section(ui, "Recording");
    match maze.recording() {
        Some(recorded) => recording(ui, recorded, cx),
        None => text_button(
            ui,
            cx,
            Command::Browse(PathPurpose::Recording),
            "A CSV of tick, id, x and y from your game plays on this maze.",
        ),
    }
    super::live_panel::show(ui, cx);
}

fn file(ui: &mut Ui, path: &Path) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    ui.add(Label::new(RichText::new(name)).truncate()).on_hover_text(path.display().to_string());
}

fn number(ui: &mut Ui, name: &str, value: &mut f64, step: f64) {
    ui.add(
        DragValue::new(value)
            .custom_parser(fraction)
            .speed(step)
            .max_decimals(6)
            .update_while_editing(false),
    )
    .accessible_name(name)
    .on_hover_text(name);
}

/// A number, or one over another: a scale is easier to type as 1/16.
fn fraction(text: &str) -> Option<f64> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    let [above, below] =
        [above, below].map(|text| text.trim().replace('−', "-").parse::<f64>().ok());
    Some(above? / below?).filter(|ratio| ratio.is_finite())
}

fn pair(ui: &mut Ui, label: &str, [x, y]: &mut [f64; 2]) {
    row_of_fields(ui, label, |ui| {
        number(ui, &format!("{label} x, in cells"), x, 0.1);
        number(ui, &format!("{label} y, in cells"), y, 0.1);
    });
}

fn underlay(ui: &mut Ui, old: &Underlay, cx: &mut PanelContext) {
    let mut new = old.clone();
    file(ui, &old.path);
    pair(ui, "From", &mut new.area[0]);
    pair(ui, "To", &mut new.area[1]);
    cx.commands.extend((new != *old).then_some(MazeChange::SetUnderlay(Some(new))));
    text_button(ui, cx, MazeChange::SetUnderlay(None), "");
}

fn recording(ui: &mut Ui, recorded: &Recorded, cx: &mut PanelContext) {
    let (maze, old) = (cx.bench.maze(), recorded.placement);
    recorded.path.iter().for_each(|path| file(ui, path));
    hint(
        ui,
        format!(
            "{}, {}",
            describe::count(recorded.recording.agents() as u64, "agent"),
            describe::count(recorded.recording.samples() as u64, "position")
        ),
    );

    let (mut new, rate) = (old, old.fps.unwrap_or(1000.0 / maze.settings().exact_tick_ms()));
    let mut fps = rate;
    row(ui, "Cells per unit", |ui| {
        number(ui, "Cells in one of its units", &mut new.scale, old.scale / 200.0)
    });
    pair(ui, "Offset", &mut new.offset);
    if row(ui, "Y points up", |ui| ui.add(Checkbox::without_text(&mut new.flip_y)))
        .accessible_name("Flip y")
        .changed()
    {
        new.offset[1] = f64::from(maze.size().height()) - new.offset[1];
    }
    row(ui, "Ticks per second", |ui| number(ui, "Ticks per second", &mut fps, 0.1));
    new.fps = Some(fps).filter(|&fps| fps != rate).or(old.fps);
    cx.commands.extend((new != old).then_some(MazeChange::PlaceRecording(new)));

    if !maze.holds(recorded) {
        ui.colored_label(cx.palette.error, "It reaches beyond the maze.");
    }
    ui.add_enabled_ui(recorded.path.is_some(), |ui| {
        text_button(ui, cx, Command::ReviseColumns, "Read it again with other columns.")
    });
    text_button(
        ui,
        cx,
        MazeCommand::CompareWithSimulation,
        "Pins it, and simulates the maze's own crowd beside it, or else one like the recorded.",
    );
    text_button(ui, cx, MazeChange::SetRecording(None), "The maze's own crowd runs again.");
}
