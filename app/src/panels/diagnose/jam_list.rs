use egui::{Button, Ui, vec2};
use jamscope_engine::diagnosis::Jam;
use lucide_icons::Icon;

use crate::{
    command::{ListStep, MazeCommand},
    describe,
    panels::{
        PanelContext,
        widgets::{IconButton, LONGEST_LIST, hint, rest_of_list, titled_row, two_lines},
    },
};

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let progress = cx.bench.findings();
    if progress.jams.is_empty() {
        let maze = cx.bench.maze();
        ui.weak(if !progress.is_complete {
            "None so far."
        } else if maze.recording().is_some() {
            "None in this recording."
        } else if maze.has_crowd() {
            "None in this run. Scatter more agents to see where it would jam first."
        } else {
            "Scatter some agents, and their jams are listed here."
        });
        return;
    }
    let count = format!("{}, worst first", describe::count(progress.jams.len() as u64, "jam"));
    titled_row(ui, egui::RichText::new(count).weak(), |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        IconButton::new(Icon::ChevronDown, MazeCommand::StepJam(ListStep::Next)).show(ui, cx);
        IconButton::new(Icon::ChevronUp, MazeCommand::StepJam(ListStep::Previous)).show(ui, cx);
    });
    ui.spacing_mut().item_spacing.y = 1.0;
    for jam in progress.jams.iter().take(LONGEST_LIST) {
        entry(ui, jam, cx);
    }
    rest_of_list(ui, progress.jams.len());
}

fn entry(ui: &mut Ui, jam: &Jam, cx: &mut PanelContext) {
    let is_current = (jam.start_tick..=jam.end_tick).contains(&cx.subject.tick());
    let text = two_lines(
        ui,
        &describe::jam_title(jam),
        &format!(
            "{}  ·  {}–{}\n{}",
            describe::jam_cost(jam),
            jam.start_tick,
            jam.end_tick,
            describe::jam_limit(jam)
        ),
    );
    let button = Button::selectable(cx.bench.visited_jam() == Some(jam), text).wrap();
    let button = ui
        .add(button.min_size(vec2(ui.available_width(), 38.0)))
        .accessible_name(describe::jam_sentence(jam));
    if is_current {
        ui.painter().vline(
            button.rect.left() + 1.5,
            button.rect.y_range().shrink(6.0),
            (3.0, cx.palette.jam),
        );
    }
    if cx.bench.visited_jam() == Some(jam) {
        ui.indent("advice", |ui| hint(ui, format!("Usual causes: {}", jam.kind.usual_causes())));
        ui.add_space(4.0);
    }
    let now = if is_current { ", going on now" } else { "" };
    if button
        .on_hover_text(format!("{}{now}. Click to go there.", describe::jam_kind(jam.kind)))
        .clicked()
    {
        cx.emit(MazeCommand::ShowJam(*jam));
    }
}
