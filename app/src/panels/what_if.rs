//! The current run against the pinned one.

use egui::{Grid, RichText, Ui};
use jamscope_engine::maze::Maze;
use lucide_icons::Icon;

use super::{
    Desk, layer_list,
    widgets::{IconButton, hint, text_button, titled_row, with_tooltip},
};
use crate::{command::Command, describe, theme::strong, views::Layer, workbench::Progress};

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let Some(what_if) = desk.workbench.what_if() else {
        ui.weak(
            "Pin this run, then change a wall, a setting, the planner or the model, and see both.",
        );
        return text_button(
            ui,
            desk,
            Command::TogglePin,
            "Keeps this run, to compare changes with.",
        );
    };
    titled_row(ui, strong(what_if.headline().unwrap_or("Simulating…".into())), |ui| {
        IconButton::new(Icon::PinOff, Command::TogglePin).show(ui, desk);
    });
    match what_if.first_difference() {
        Some(tick) => {
            let link =
                ui.link(format!("The runs first differ at tick {}", describe::thousands(tick)));
            desk.commands
                .extend(link.on_hover_text("Go there.").clicked().then_some(Command::Seek(tick)));
        }
        None => hint(ui, "Every agent is in the same place in both runs."),
    }
    figures(
        ui,
        [(what_if.maze(), what_if.progress()), (&desk.subject.maze, desk.workbench.progress())],
    );

    ui.spacing_mut().item_spacing.y = 2.0;
    let (command, mut is_on) = (Command::ToggleSideBySide, desk.workbench.is_side_by_side());
    if with_tooltip(
        ui.checkbox(&mut is_on, command.label()),
        &command,
        "A view for each run, with one camera.",
    )
    .changed()
    {
        desk.emit(command);
    }
    Layer::OF_PINNED.into_iter().for_each(|layer| layer_list::entry(ui, layer, desk));
}

#[derive(Clone, Copy)]
enum Unit {
    Agents,
    Ticks,
}

/// Ticks of different lengths do not compare, and are given as seconds.
fn figures(ui: &mut Ui, runs: [(&Maze, &Progress); 2]) {
    type Figure = fn(&Progress) -> Option<u64>;
    let [pinned, current] = runs.map(|(maze, _)| maze);
    let in_ticks = pinned.settings().tick_ms() == current.settings().tick_ms();
    let rows: [(&str, Unit, Figure); 4] = [
        ("Got out", Unit::Agents, |run| run.counts.last().map(|counts| counts.left.into())),
        ("Most waiting", Unit::Agents, |run| {
            run.counts.iter().map(|counts| counts.waiting.into()).max()
        }),
        ("Lost in jams", Unit::Ticks, |run| Some(run.jams.iter().map(|jam| jam.ticks_lost).sum())),
        ("Median travel", Unit::Ticks, |run| run.travel.first()?.quantile(0.5).map(Into::into)),
    ];
    let text = |amount: u64, unit, maze: &Maze| match unit {
        Unit::Agents => describe::thousands(amount),
        Unit::Ticks if in_ticks => describe::count(amount, "tick"),
        Unit::Ticks => {
            format!("{:.1} s", amount as f64 * f64::from(maze.settings().tick_ms()) / 1000.0)
        }
    };
    let titles = match (pinned.recording(), current.recording()) {
        (Some(_), None) => ["", "Recording", "Simulation"],
        (None, Some(_)) => ["", "Simulation", "Recording"],
        _ => ["", "Pinned", "Now"],
    };
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 17.0;
        Grid::new("what if").striped(true).min_col_width(72.0).spacing([14.0, 1.0]).show(
            ui,
            |ui| {
                titles
                    .into_iter()
                    .for_each(|title| _ = ui.label(RichText::new(title).small().weak()));
                ui.end_row();
                for (name, unit, figure) in rows {
                    ui.weak(name);
                    for (maze, run) in runs {
                        ui.label(describe::or_dash(
                            figure(run).map(|value| text(value, unit, maze)),
                        ));
                    }
                    ui.end_row();
                }
            },
        );
    });
    if let [before, now] = [pinned, current].map(crowd_size)
        && before != now
    {
        hint(
            ui,
            format!(
                "The crowds differ: {} and {}.",
                describe::thousands(before),
                describe::count(now, "agent")
            ),
        );
    }
}

fn crowd_size(maze: &Maze) -> u64 {
    maze.recording().map_or(maze.total_agents(), |recorded| recorded.recording.agents()) as u64
}
