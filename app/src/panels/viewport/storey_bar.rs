//! The controls of a level with height, at the foot of its view.

use egui::{Align2, Rect, Ui};
use lucide_icons::Icon;

use crate::command::{ListStep, MazeCommand};
use crate::panels::PanelContext;
use crate::panels::screen::{card, float};
use crate::panels::widgets::{IconButton, segmented};

pub fn show(ui: &Ui, view: Rect, cx: &mut PanelContext) {
    let Some(stack) = cx.bench.stack() else { return };
    float(ui, "storeys", view, Align2::CENTER_BOTTOM).show(ui.ctx(), |ui| {
        card(cx).show(ui, |ui| {
            ui.horizontal(|ui| {
                let choices = [
                    (
                        false,
                        "3D",
                        "Drag with the right button, or with Shift, to turn the view. F3 switches.",
                    ),
                    (true, "Top-down", "One storey from above. F3 switches."),
                ];
                cx.commands.extend(
                    segmented(ui, stack.is_top_down(), &choices)
                        .map(|_| MazeCommand::ToggleTopDown),
                );
                if stack.mesh.sheets().are_several() {
                    IconButton::new(Icon::ChevronDown, MazeCommand::StepStorey(ListStep::Previous))
                        .show(ui, cx);
                    ui.label(format!("Storey {}", stack.view.storey))
                        .on_hover_text("The storeys above this one are faint, or cut away.");
                    IconButton::new(Icon::ChevronUp, MazeCommand::StepStorey(ListStep::Next))
                        .show(ui, cx);
                }
            });
        });
    });
}
