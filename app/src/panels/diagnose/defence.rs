//! How the waves, barricades and towers of the whole run fare.

use egui::Ui;

use crate::describe;
use crate::panels::PanelContext;
use crate::panels::widgets::{folding_table, hint};
use crate::theme::strong;

pub fn show(ui: &mut Ui, cx: &PanelContext) {
    let (findings, maze) = (cx.bench.findings(), &cx.subject.maze);
    let headlines = describe::defence_headlines(&findings.defence, maze);
    if headlines.is_empty() {
        return;
    }
    for headline in headlines {
        ui.label(strong(headline));
    }
    if !findings.is_complete {
        hint(ui, "These are the figures so far.");
    }
    for (index, table) in describe::defence_tables(&findings.defence, maze).iter().enumerate() {
        folding_table(ui, table, index == 0);
    }
    ui.separator();
}
