//! A horde unit's move, stage by stage.

use egui::{Grid, RichText, Ui, vec2};
use glam::Vec2;
use jamscope_engine::maze::Steering;
use jamscope_engine::models::horde::HordeExplanation;

use super::{Fact, swatch};
use crate::describe;
use crate::panels::PanelContext;
use crate::theme::strong;
use crate::views::{Swatch, stage_colour};

pub fn stages(ui: &mut Ui, explanation: &HordeExplanation, cx: &PanelContext) {
    egui::CollapsingHeader::new("Pushes in this tick, in cells")
        .show_unindented(ui, |ui| table(ui, explanation, cx));
}

fn table(ui: &mut Ui, explanation: &HordeExplanation, cx: &PanelContext) {
    Grid::new("stages").striped(true).spacing(vec2(9.0, 2.0)).show(ui, |ui| {
        for title in ["", "Stage", "x", "y", "Size"] {
            ui.label(RichText::new(title).small().weak());
        }
        ui.end_row();
        for &(stage, shift) in &explanation.stages {
            swatch(ui, Swatch::Arrow, stage_colour(stage, cx.palette));
            let style = |text: String| {
                if shift == Vec2::ZERO { RichText::new(text).weak() } else { text.into() }
            };
            shift_row(ui, describe::stage(stage), shift, explanation, style);
        }
        swatch(ui, Swatch::Arrow, cx.palette.ink);
        shift_row(ui, "Whole move".into(), explanation.displacement(), explanation, strong);
    });
}

fn shift_row(
    ui: &mut Ui,
    name: String,
    shift: Vec2,
    explanation: &HordeExplanation,
    style: impl Fn(String) -> RichText,
) {
    let [x, y] = shift.to_array().map(describe::signed);
    let share = describe::percent(shift.length() / explanation.free_step);
    for text in [name, x, y, share] {
        ui.label(style(text).size(12.0));
    }
    ui.end_row();
}

pub fn facts(explanation: &HordeExplanation, steering: Steering) -> Vec<Fact> {
    let mut facts = vec![
        ("To its exit", describe::or_dash(explanation.cost.map(describe::cells))),
        ("To a wall", describe::cells(explanation.wall_distance)),
        ("Pressure", describe::decimal(explanation.pressure.into())),
    ];
    if steering == Steering::Shortest {
        facts.push(("Squeezing", describe::percent(explanation.squeeze)));
    }
    facts
}
