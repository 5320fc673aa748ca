//! The current run against the pinned one.

use egui::{Button, CollapsingHeader, Grid, RichText, Ui, vec2};
use jamscope_engine::diagnosis::FindingChanges;
use jamscope_engine::maze::Maze;
use lucide_icons::Icon;

use super::takes_together;
use crate::command::{Command, MazeCommand};
use crate::describe::{self, Comparison, Terms};
use crate::panels::PanelContext;
use crate::panels::inspect::layer_list;
use crate::panels::widgets::{
    IconButton, LONGEST_LIST, hint, rest_of_list, text_button, titled_row, with_tooltip,
};
use crate::theme::strong;
use crate::views::Layer;

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    if let Some(together) = &cx.subject.together {
        return takes_together::show(ui, together, cx);
    }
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
    titled_row(ui, strong("Against the pinned run"), |ui| {
        IconButton::new(Icon::PinOff, MazeCommand::TogglePin).show(ui, cx);
    });
    ui.label(what_if.headline().unwrap_or("Simulating…".into()));
    let comparison = what_if.comparison([cx.bench.pinned_routes(), cx.bench.routes()]);
    match what_if.first_difference() {
        // Two takes of a game differ from their first tick.
        _ if what_if.are_takes() => changes(ui, &comparison.changes, what_if.maze(), cx),
        Some(tick) => {
            let link = ui.link(format!(
                "They first differ at {}",
                describe::Terms::of(cx.bench.maze()).moment(tick)
            ));
            cx.commands
                .extend(link.on_hover_text("Go there.").clicked().then_some(Command::Seek(tick)));
        }
        None => hint(ui, "Every agent is in the same place in both runs."),
    }
    figures(ui, comparison);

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

fn changes(
    ui: &mut Ui,
    FindingChanges { gone, new, kept }: &FindingChanges,
    before: &Maze,
    cx: &mut PanelContext,
) {
    let (now, show): (_, fn(_) -> _) = (cx.bench.maze(), MazeCommand::ShowJam);
    let lists = [
        ("New", new, &**now, show),
        ("Gone", gone, before, MazeCommand::ShowPinnedJam),
        ("Kept", kept, now, show),
    ];
    for (title, jams, maze, show) in lists.into_iter().filter(|list| !list.1.is_empty()) {
        let (header, terms) = (
            CollapsingHeader::new(format!("{title} ({})", jams.len())).id_salt(title),
            Terms::of(maze),
        );
        header.default_open(true).show_unindented(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for jam in jams.iter().take(LONGEST_LIST) {
                let button =
                    Button::new(describe::jam_title(jam, &terms)).wrap().frame_when_inactive(false);
                let button = ui.add(button.min_size(vec2(ui.available_width(), 0.0)));
                cx.commands.extend(
                    button
                        .on_hover_text(describe::jam_sentence(jam, &terms))
                        .clicked()
                        .then(|| show(jam.clone().into())),
                );
            }
            rest_of_list(ui, jams.len());
        });
    }
}

fn figures(ui: &mut Ui, Comparison { titles, rows, caveat, .. }: Comparison) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 17.0;
        let grid = Grid::new("what if").striped(true).min_col_width(72.0).spacing([14.0, 1.0]);
        grid.show(ui, |ui| {
            for title in [""].into_iter().chain(titles) {
                ui.label(RichText::new(title).small().weak());
            }
            ui.end_row();
            for (name, values) in rows {
                ui.weak(name);
                values.into_iter().for_each(|value| _ = ui.label(value));
                ui.end_row();
            }
        });
    });
    caveat.into_iter().for_each(|caveat| hint(ui, caveat));
}
