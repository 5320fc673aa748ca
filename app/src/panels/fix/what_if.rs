//! The current run against the pinned one.

use egui::{Grid, RichText, Ui};
use lucide_icons::Icon;

use crate::command::{Command, MazeCommand};
use crate::describe::{
    Comparison, {self},
};
use crate::panels::PanelContext;
use crate::panels::inspect::layer_list;
use crate::panels::widgets::{IconButton, hint, text_button, titled_row, with_tooltip};
use crate::theme::strong;
use crate::views::Layer;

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
    figures(ui, what_if.comparison([cx.bench.pinned_routes(), cx.bench.routes()]));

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

fn figures(ui: &mut Ui, Comparison { titles, rows, caveat }: Comparison) {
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
