//! The card in the view's corner: a note, a report's verdict, or an import's summary.

use egui::{Align2, Label, Rect, RichText, Sides, Ui};
use jamscope_engine::run::RULES_VERSION;
use lucide_icons::Icon;

use super::{
    Desk, import_summary,
    screen::{card, float},
    widgets::IconButton,
};
use crate::{
    command::Command,
    theme::Palette,
    workbench::{Revisit, Verdict},
};

pub fn has_card(desk: &Desk) -> bool {
    has_remark(desk) || desk.workbench.import_summary().is_some()
}

fn has_remark(desk: &Desk) -> bool {
    !desk.workbench.annotations().note.trim().is_empty() || desk.workbench.revisit().is_some()
}

/// The note, and for a report that has been opened, whether its replay is the same.
pub fn show(ui: &Ui, view: Rect, desk: &mut Desk) {
    let (note, revisit) = (&desk.workbench.annotations().note, desk.workbench.revisit());
    if !has_remark(desk) {
        return import_summary::show(ui, view, desk);
    }
    float(ui, "note", view, Align2::RIGHT_BOTTOM).show(ui.ctx(), |ui| {
        card(desk).show(ui, |ui| {
            ui.set_width(320.0f32.min(view.width() - 40.0));
            let title = revisit
                .map_or(RichText::new("Note").weak(), |revisit| verdict(revisit, desk.palette));
            let close =
                |ui: &mut Ui| IconButton::new(Icon::X, Command::ClearAnnotations).show(ui, desk);
            Sides::new().shrink_left().wrap().show(ui, |ui| ui.label(title), close);
            if !note.trim().is_empty() {
                egui::ScrollArea::vertical()
                    .max_height(120.0)
                    .show(ui, |ui| ui.add(Label::new(note).selectable(true)));
            }
        });
    });
}

fn verdict(Revisit { report, verdict, .. }: &Revisit, palette: &Palette) -> RichText {
    let tick = report.tick;
    match verdict {
        Verdict::Replaying => RichText::new(format!("A report of tick {tick}. Replaying…")).weak(),
        Verdict::Same => {
            RichText::new(format!("A report of tick {tick}. The replay matches it.")).weak()
        }
        Verdict::Different(hash) => {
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
