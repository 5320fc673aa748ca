//! The row of playback controls.

use egui::{Align, ComboBox, Layout, Ui};
use jamscope_engine::run::Outcome;
use lucide_icons::Icon;

use super::chart;
use super::chart_data::ChartData;
use crate::command::{Command, Speed};
use crate::describe;
use crate::panels::PanelContext;
use crate::panels::widgets::{IconButton, whole_number};

pub fn show(ui: &mut Ui, data: &ChartData, cx: &mut PanelContext) {
    ui.horizontal(|ui| {
        ui.scope(|ui| buttons(ui, cx));
        speed(ui, cx);
        ui.separator();
        position(ui, data.tick_ms, cx);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if cx.workbench.world().is_none() {
                outcome(ui, cx);
                ui.separator();
            }
            chart::readout(ui, data);
        });
    });
}

fn buttons(ui: &mut Ui, cx: &mut PanelContext) {
    let playback = cx.workbench.playback();
    ui.spacing_mut().item_spacing.x = 2.0;
    IconButton::new(Icon::SkipBack, Command::ToStart).show(ui, cx);
    IconButton::new(Icon::ChevronLeft, Command::StepBack).show(ui, cx);
    let icon = if playback.is_playing() { Icon::Pause } else { Icon::Play };
    IconButton::new(icon, Command::TogglePlay).selected(true).show(ui, cx);
    IconButton::new(Icon::ChevronRight, Command::StepForward).show(ui, cx);
    IconButton::new(Icon::SkipForward, Command::ToEnd).show(ui, cx);
    IconButton::new(Icon::Repeat, Command::ToggleLoop)
        .help("Shift-drag on the timeline to choose the range, or press I and O.")
        .selected(playback.loop_range(0).is_some())
        .show(ui, cx);
}

fn speed(ui: &mut Ui, cx: &mut PanelContext) {
    let current = cx.workbench.playback().speed;
    let choice = ComboBox::from_id_salt("speed")
        .width(62.0)
        .height(320.0)
        .selected_text(current.to_string());
    let choice = choice.show_ui(ui, |ui| {
        for speed in Speed::all() {
            if ui.selectable_label(speed == current, speed.to_string()).clicked() {
                cx.emit(Command::SetSpeed(speed));
            }
        }
    });
    (choice.response.accessible_name("Playback speed"))
        .on_hover_text("Playback speed. The Up and Down keys change it.");
}

fn position(ui: &mut Ui, tick_ms: f64, cx: &mut PanelContext) {
    let mut tick = cx.workbench.playback().tick().min(cx.workbench.last_tick());
    ui.weak("Tick");
    let field = whole_number(&mut tick).speed(0.25);
    let field = (ui.add_sized([58.0, 23.0], field).accessible_name("Go to tick"))
        .on_hover_text("Click to type a tick, or drag.");
    if field.changed() {
        cx.emit(Command::Seek(tick));
    }
    let time = describe::seconds(tick, tick_ms);
    ui.weak(format!("of {}  ·  {time}", describe::thousands(cx.workbench.last_tick())));
}

fn outcome(ui: &mut Ui, cx: &mut PanelContext) {
    let progress = cx.bench.findings();
    let playhead = cx.workbench.playback().tick();
    let text = describe::outcome(progress.outcome, &cx.subject.maze);
    let is_as_planned =
        cx.subject.maze.is_endless() && progress.jams.iter().all(|jam| !jam.kind.fails_check());
    if cx.workbench.shows_live_take() && !cx.workbench.playback().is_at_head() {
        let button =
            ui.button("Back to live").on_hover_text("Follow the game again. End does the same.");
        return cx.commands.extend(button.clicked().then_some(Command::ToEnd));
    }
    match progress.outcome {
        _ if cx.bench.is_live() => ui.colored_label(cx.palette.accent, "Live"),
        _ if cx.workbench.shows_live_take() => ui.weak("The game has paused"),
        _ if !progress.is_complete && cx.subject.maze.recording().is_some() => {
            ui.weak("Finding jams…")
        }
        _ if playhead > progress.last_tick() && !progress.is_complete => {
            ui.weak(format!("Simulating to tick {}…", describe::thousands(playhead)))
        }
        _ if !progress.is_complete => ui.weak("Simulating…"),
        _ if progress.failure.is_some() || !cx.subject.maze.has_crowd() => {
            ui.weak("Nothing to run")
        }
        Some(Outcome::Cleared(_) | Outcome::AtRest(_) | Outcome::Ended(_)) => ui.label(text),
        _ if is_as_planned => ui.label(text),
        Some(_) => ui.colored_label(cx.palette.error, text).on_hover_text(
            "Everyone left is waiting, and no wave or edit is to come. Type a later tick to \
             simulate further.",
        ),
        None => ui
            .colored_label(cx.palette.error, text)
            .on_hover_text("Type a later tick to simulate further."),
    };
}
