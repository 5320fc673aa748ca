//! The findings of several takes of one level, each with the number of takes that have it.

use egui::{Button, Ui, vec2};
use jamscope_engine::diagnosis::Together;
use jamscope_engine::geometry::Cell;
use lucide_icons::Icon;

use crate::command::MazeCommand;
use crate::describe::{self, Terms};
use crate::panels::PanelContext;
use crate::panels::widgets::{IconButton, LONGEST_LIST, hint, rest_of_list, titled_row, two_lines};
use crate::theme::strong;

pub fn show(ui: &mut Ui, together: &Together, cx: &mut PanelContext) {
    titled_row(
        ui,
        strong(format!("{} together", describe::count(together.takes as u64, "take"))),
        |ui| {
            IconButton::new(Icon::X, MazeCommand::PartTakes).show(ui, cx);
        },
    );
    if together.findings.is_empty() {
        hint(ui, "None of them has a finding.");
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    for finding in together.findings.iter().take(LONGEST_LIST) {
        let title = describe::jam_title(&finding.jam, &Terms::of(&finding.take));
        let details = describe::recurrence(finding, together);
        let button = Button::selectable(false, two_lines(ui, &title, &details))
            .wrap()
            .min_size(vec2(ui.available_width(), 38.0));
        if ui
            .add(button)
            .accessible_name(format!("{title}. {details}"))
            .on_hover_text("Click to go there.")
            .clicked()
        {
            cx.commands.extend(finding.at.map(|at| MazeCommand::ShowCell(Cell::containing(at))));
        }
    }
    rest_of_list(ui, together.findings.len());
}
