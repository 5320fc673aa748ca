//! What an import made of its file.

use egui::text::LayoutJob;
use egui::{Align, Align2, Label, Layout, Rect, TextFormat, TextStyle, Ui};
use jamscope_formats::Summary;
use lucide_icons::Icon;

use crate::command::Command;
use crate::describe;
use crate::panels::PanelContext;
use crate::panels::screen::{card, float};
use crate::panels::widgets::{IconButton, titled_row};
use crate::theme::strong;

const HEADING_WIDTH: f32 = 56.0;

/// A card in the view's corner, until it is dismissed.
pub fn show(ui: &Ui, view: Rect, cx: &mut PanelContext) {
    let Some(summary) = cx.workbench.import_summary() else { return };
    float(ui, "summary", view, Align2::RIGHT_BOTTOM).show(ui.ctx(), |ui| {
        card(cx).show(ui, |ui| {
            ui.set_width(320.0f32.min(view.width() - 40.0));
            let title = format!("{} imported", describe::capitalised(summary.format.name()));
            titled_row(ui, strong(title), |ui| {
                IconButton::new(Icon::X, Command::DismissSummary).show(ui, cx);
                if cx.workbench.imported_from().is_some() {
                    IconButton::new(Icon::Settings2, Command::ReviseImport).show(ui, cx);
                }
            });
            ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
            let height = view.height() * 0.3;
            egui::ScrollArea::vertical()
                .min_scrolled_height(height)
                .max_height(height)
                .show(ui, |ui| table(ui, summary));
        });
    });
}

pub fn table(ui: &mut Ui, summary: &Summary) {
    ui.with_layout(Layout::top_down(Align::Min), |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().interact_size.y = 0.0;
        for (heading, text) in summary.facts() {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(HEADING_WIDTH);
                    ui.label(strong(heading).size(10.5));
                });
                ui.add(Label::new(with_names_lit(ui, &text)).wrap());
            });
        }
    });
}

/// Colour stands in for the backticks round the file's own names.
fn with_names_lit(ui: &Ui, text: &str) -> LayoutJob {
    let colours = [ui.visuals().weak_text_color(), ui.visuals().text_color()];
    let mut job = LayoutJob::default();
    for (part, colour) in text.split('`').zip(colours.into_iter().cycle()) {
        job.append(part, 0.0, TextFormat::simple(TextStyle::Small.resolve(ui.style()), colour));
    }
    job
}
