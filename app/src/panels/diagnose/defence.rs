//! How the waves, barricades and towers of the whole run fare.

use egui::Ui;

use crate::describe;
use crate::panels::PanelContext;
use crate::panels::widgets::folding_table;
use crate::theme::strong;

pub fn show(ui: &mut Ui, cx: &PanelContext) {
    let (findings, maze) = (cx.bench.findings(), &cx.subject.maze);
    let headlines = describe::defence_headlines(&findings.defence, maze);
    if headlines.is_empty() {
        return;
    }
    for headline in headlines {
        ui.label(strong(if findings.is_complete {
            headline
        } else {
            format!("So far: {headline}")
        }));
    }
    for (index, table) in describe::defence_tables(&findings.defence, maze).iter().enumerate() {
        folding_table(ui, table, index == 0);
    }
    ui.separator();
}
