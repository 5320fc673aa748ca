//! A recorded agent's trips, and whether its state is one for standing.

use egui::{Grid, RichText, Ui, vec2};
use jamscope_engine::diagnosis::trips::TripEnd;
use jamscope_engine::recording::Recorded;
use jamscope_engine::sim::AgentId;

use crate::command::Command;
use crate::describe::{self, Terms};
use crate::edit::MazeChange;
use crate::panels::PanelContext;
use crate::panels::widgets::{section, switch};

/// So many are listed, round the one at the playhead.
const LISTED: usize = 6;

pub fn show(ui: &mut Ui, agent: AgentId, recorded: &Recorded, cx: &mut PanelContext) {
    let tick = cx.subject.tick();
    if let Some(state) = recorded.details(agent, tick).state {
        let mut rests = recorded.activity(&state).is_some_and(|activity| activity.stands());
        let label = format!("May stand while \"{}\"", describe::state(&state, 14));
        let help =
            "An agent that stands in such a state is not stuck. This is saved with the maze.";
        if switch(ui, &label, &mut rests, help) {
            cx.emit(MazeChange::SetResting(state, rests));
        }
    }

    let (all, terms) = (&cx.bench.findings().trips, Terms::of(cx.bench.maze()));
    let own = &all
        [all.partition_point(|it| it.agent < agent)..all.partition_point(|it| it.agent <= agent)];
    if own.is_empty() {
        return;
    }
    section(ui, &describe::count(own.len() as u64, "trip"));
    let now = own.partition_point(|trip| trip.ticks[1] < tick);
    let first = now.saturating_sub(LISTED / 2).min(own.len().saturating_sub(LISTED));
    Grid::new("trips").spacing(vec2(14.0, 2.0)).show(ui, |ui| {
        for trip in own[first..].iter().take(LISTED) {
            let [start, end] = trip.ticks.map(|tick| terms.time(tick.into()));
            if ui.link(format!("{start} to {end}")).on_hover_text("Go to its start.").clicked() {
                cx.emit(Command::Seek(trip.ticks[0]));
            }
            ui.weak(trip.goal.map(|goal| terms.place(goal)).unwrap_or_default());
            let end = RichText::new(describe::trip_end(trip.end));
            ui.label(if trip.end == TripEnd::Failed { end.color(cx.palette.jam) } else { end });
            ui.end_row();
        }
    });
}
