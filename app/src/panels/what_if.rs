//! The current run against the pinned one.

use egui::{Grid, RichText, Ui};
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
    figures(ui, [what_if.progress(), desk.workbench.progress()]);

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

fn figures(ui: &mut Ui, runs: [&Progress; 2]) {
    type Figure = fn(&Progress) -> Option<u64>;
    let rows: [(&str, Figure); 4] = [
        ("Got out", |it| it.counts.last().map(|it| it.left.into())),
        ("Ticks lost", |it| Some(it.jams.iter().map(|jam| jam.ticks_lost).sum())),
        ("Most waiting", |it| it.counts.iter().map(|it| it.waiting.into()).max()),
        ("Median travel", |it| it.travel.first()?.quantile(0.5).map(Into::into)),
    ];
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 17.0;
        Grid::new("what if").striped(true).min_col_width(72.0).spacing([14.0, 1.0]).show(
            ui,
            |ui| {
                ["", "Pinned", "Now"]
                    .into_iter()
                    .for_each(|it| _ = ui.label(RichText::new(it).small().weak()));
                ui.end_row();
                for (name, figure) in rows {
                    ui.weak(name);
                    runs.into_iter().for_each(|run| {
                        _ = ui.label(describe::or_dash(figure(run).map(describe::thousands)))
                    });
                    ui.end_row();
                }
            },
        );
    });
}
