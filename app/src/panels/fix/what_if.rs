//! The current run against the pinned one.

use egui::{Grid, RichText, Ui};
use jamscope_engine::maze::Maze;
use lucide_icons::Icon;

use crate::command::Command;
use crate::panels::widgets::with_tooltip;
use crate::{
    command::MazeCommand,
    describe,
    panels::{
        PanelContext,
        inspect::layer_list,
        widgets::{IconButton, hint, text_button, titled_row},
    },
    routes::Route,
    theme::strong,
    views::Layer,
    workbench::Findings,
};

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let Some(what_if) = cx.bench.what_if() else {
        ui.weak(
            "Pin this run, then change a wall, a setting, the planner or the model, and see both.",
        );
        return text_button(
            ui,
            cx,
            MazeCommand::TogglePin,
            "Keeps this run, to compare changes with.",
        );
    };
    titled_row(ui, strong(what_if.headline().unwrap_or("Simulating…".into())), |ui| {
        IconButton::new(Icon::PinOff, MazeCommand::TogglePin).show(ui, cx);
    });
    match what_if.first_difference() {
        Some(tick) => {
            let link =
                ui.link(format!("The runs first differ at tick {}", describe::thousands(tick)));
            cx.commands
                .extend(link.on_hover_text("Go there.").clicked().then_some(Command::Seek(tick)));
        }
        None => hint(ui, "Every agent is in the same place in both runs."),
    }
    let runs = [(&**what_if.maze(), what_if.findings()), (&cx.subject.maze, cx.bench.findings())];
    figures(ui, runs, [cx.bench.pinned_routes(), cx.bench.routes()]);

    ui.spacing_mut().item_spacing.y = 2.0;
    let (command, mut is_on) = (MazeCommand::ToggleSideBySide, cx.bench.is_side_by_side());
    if with_tooltip(
        ui.checkbox(&mut is_on, command.label()),
        &command,
        "A view for each run, with one camera.",
    )
    .changed()
    {
        cx.emit(command);
    }
    Layer::of_pinned().for_each(|layer| layer_list::entry(ui, layer, cx));
}

const MOST_ROUTES: usize = 8;

#[derive(Clone, Copy)]
enum Unit {
    Agents,
    Ticks,
}

/// Ticks of different lengths do not compare, and are given as seconds.
fn figures(ui: &mut Ui, runs: [(&Maze, &Findings); 2], routes: [&[Route]; 2]) {
    type Figure = fn(&Findings) -> Option<u64>;
    let [pinned, current] = runs.map(|(maze, _)| maze);
    let in_ticks = pinned.settings().tick_ms() == current.settings().tick_ms();
    let rows: [(&str, Unit, Figure); 5] = [
        ("Killed", Unit::Agents, |run| run.counts.last().map(|counts| counts.killed.into())),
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
                for &(name, unit, figure) in
                    &rows[usize::from(!pinned.has_health() && !current.has_health())..]
                {
                    ui.weak(name);
                    for (maze, run) in runs {
                        ui.label(describe::or_dash(
                            figure(run).map(|value| text(value, unit, maze)),
                        ));
                    }
                    ui.end_row();
                }
                for (from, lengths) in describe::routes_compared(routes).take(MOST_ROUTES) {
                    ui.weak(format!("Route {from}"));
                    lengths.into_iter().for_each(|length| _ = ui.label(length));
                    ui.end_row();
                }
            },
        );
    });
    if let [before, now] = [pinned, current].map(|maze| maze.crowd_size() as u64)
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
