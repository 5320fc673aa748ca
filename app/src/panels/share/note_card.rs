//! The card in the view's corner: a note, a report's verdict, or an import's summary.

use egui::{Align2, Label, Rect, RichText, Sides, Ui};
use jamscope_engine::run::RULES_VERSION;
use lucide_icons::Icon;

use crate::command::Command;
use crate::describe;
use crate::panels::PanelContext;
use crate::panels::import::import_summary;
use crate::panels::screen::{card, float};
use crate::panels::widgets::IconButton;
use crate::theme::Palette;
use crate::workbench::{ReopenedReport, ReportMatch};

pub fn has_card(cx: &PanelContext) -> bool {
    has_remark(cx) || cx.workbench.import_summary().is_some()
}

fn has_remark(cx: &PanelContext) -> bool {
    !cx.workbench.annotations().note.trim().is_empty() || cx.workbench.reopened_report().is_some()
}

/// The note, and for a report that has been opened, whether its replay is the same.
pub fn show(ui: &Ui, view: Rect, cx: &mut PanelContext) {
    let (note, reopened) = (&cx.workbench.annotations().note, cx.workbench.reopened_report());
    if !has_remark(cx) {
        return import_summary::show(ui, view, cx);
    }
    float(ui, "note", view, Align2::RIGHT_BOTTOM).show(ui.ctx(), |ui| {
        card(cx).show(ui, |ui| {
            ui.set_width(320.0f32.min(view.width() - 40.0));
            let title = reopened
                .map_or(RichText::new("Note").weak(), |reopened| verdict(reopened, cx.palette));
            let close =
                |ui: &mut Ui| IconButton::new(Icon::X, Command::ClearAnnotations).show(ui, cx);
            Sides::new().shrink_left().wrap().show(ui, |ui| ui.label(title), close);
            if !note.trim().is_empty() {
                egui::ScrollArea::vertical()
                    .max_height(120.0)
                    .show(ui, |ui| ui.add(Label::new(note).selectable(true)));
            }
        });
    });
}

fn verdict(ReopenedReport { report, verdict, .. }: &ReopenedReport, palette: &Palette) -> RichText {
    let tick = describe::thousands(report.tick);
    match verdict {
        ReportMatch::Replaying => {
            RichText::new(format!("A report of tick {tick}. Replaying…")).weak()
        }
        ReportMatch::Same => {
            RichText::new(format!("A report of tick {tick}. The replay matches it.")).weak()
        }
        ReportMatch::Different(hash) => {
            let rules = if report.rules == RULES_VERSION {
                ""
            } else {
                ", which was made under other rules"
            };
            let shown = if report.frame.is_some() {
                " That tick shows the agents as they were pictured."
            } else {
                ""
            };
            let text = format!(
                "At tick {tick} the replay differs from the report{rules}: its hash is {hash}, not {}.{shown}",
                report.hash
            );
            RichText::new(text).color(palette.error)
        }
    }
}
