use egui::{Button, RichText, TextFormat, TextStyle, Ui, text::LayoutJob, vec2};
use jamscope_engine::diagnosis::Jam;

use super::{
    Desk,
    setup::{LONGEST_LIST, rest_of_list},
    widgets::row,
};
use crate::{command::Command, describe};

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let progress = desk.workbench.progress();
    row(ui, RichText::new("Jams").heading(), |ui| {
        if !progress.jams.is_empty() {
            ui.weak(format!("{}, worst first", describe::thousands(progress.jams.len() as u64)));
        }
    });
    if progress.jams.is_empty() {
        ui.weak(if progress.is_complete { "None in this run." } else { "None so far." });
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    for jam in progress.jams.iter().take(LONGEST_LIST) {
        entry(ui, jam, desk);
    }
    rest_of_list(ui, progress.jams.len());
}

fn entry(ui: &mut Ui, jam: &Jam, desk: &mut Desk) {
    let format = |style: TextStyle, colour| TextFormat::simple(style.resolve(ui.style()), colour);
    let is_current = (jam.start_tick..=jam.end_tick).contains(&desk.subject.tick());
    let mut text = LayoutJob::default();
    text.append(&describe::jam_title(jam), 0.0, format(TextStyle::Body, desk.palette.text));
    if is_current {
        text.append("now", 8.0, format(TextStyle::Small, desk.palette.jam));
    }
    text.append(
        &format!("\n{}", describe::jam_cost(jam)),
        0.0,
        format(TextStyle::Small, desk.palette.weak_text),
    );

    let button =
        Button::new(text).frame_when_inactive(false).min_size(vec2(ui.available_width(), 38.0));
    let button = ui
        .add(button.right_text(RichText::new(describe::jam_time(jam)).small().weak()))
        .accessible_name(describe::jam_title(jam));
    if button.on_hover_text("Go to this jam.").clicked() {
        desk.emit(Command::ShowJam(*jam));
    }
}
