//! A grid agent's neighbours, as its planner judged them.

use egui::{Grid, RichText, Ui, vec2};
use jamscope_engine::models::grid::{Candidate, GridExplanation};

use super::{Fact, agent_link};
use crate::describe;
use crate::panels::PanelContext;
use crate::panels::widgets::section;
use crate::theme::strong;

pub fn neighbours(ui: &mut Ui, explanation: &GridExplanation, cx: &mut PanelContext) {
    if explanation.candidates.is_empty() {
        return;
    }
    section(ui, "Neighbours");
    Grid::new("neighbours").striped(true).spacing(vec2(7.0, 3.0)).show(ui, |ui| {
        for (title, help) in [
            ("", ""),
            ("Dist.", "Steps to an exit. The lowest wins."),
            ("Cong.", "Congestion. It breaks a tie in distance."),
            ("Order", "Cell order, by column and then row. It breaks the last tie."),
            ("Verdict", "Why the cell was taken or passed over."),
        ] {
            ui.label(RichText::new(title).small().weak()).on_hover_text(help);
        }
        ui.end_row();
        ui.weak("Here");
        ui.weak(describe::or_dash(explanation.distance));
        ui.weak(explanation.congestion.to_string());
        ui.end_row();
        for candidate in &explanation.candidates {
            neighbour(ui, candidate, explanation, cx);
            ui.end_row();
        }
    });
}

fn neighbour(
    ui: &mut Ui,
    candidate: &Candidate,
    explanation: &GridExplanation,
    cx: &mut PanelContext,
) {
    let text = |text: String| if candidate.chosen { strong(text) } else { RichText::new(text) };
    ui.label(text(describe::capitalised(candidate.direction.name())));
    ui.label(text(describe::or_dash(candidate.distance)));
    ui.label(text(describe::or_dash(candidate.distance.map(|_| candidate.congestion))));
    ui.label(text((candidate.direction as u8).to_string()));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.label(text(describe::verdict(candidate, explanation).into()).size(12.0));
        if let Some(holder) = candidate.verdict.holder() {
            agent_link(ui, holder, cx);
        }
    });
}

pub fn facts(explanation: &GridExplanation) -> Vec<Fact> {
    let search = match explanation.detour_tree.len() as u64 {
        0 => "did not run".to_owned(),
        cells => format!(
            "{} within {}{}",
            describe::count(cells - 1, "cell"),
            describe::count(explanation.search_depth, "step"),
            explanation.searched_at.map_or(String::new(), |tick| format!(", at tick {tick}"))
        ),
    };
    vec![
        ("Rule", describe::rule(explanation.rule)),
        ("Detour search", search),
        ("Has waited", describe::count(explanation.stalled_for, "tick")),
    ]
}
