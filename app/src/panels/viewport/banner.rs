//! One line at the top of the view: the latest notice, or else what is wrong or to do next.

use egui::{Align2, Rect, RichText, Ui};
use jamscope_engine::maze::Model;

use crate::describe;
use crate::edit::{MazeChange, Tool, rule_help};
use crate::panels::PanelContext;
use crate::panels::screen::{self, card, float};

pub fn show(ui: &Ui, rect: Rect, cx: &mut PanelContext) {
    let Some(text) = screen::notice(ui, cx)
        .or_else(|| tower_effect(cx))
        .or_else(|| trouble(cx))
        .or_else(|| {
            cx.subject
                .is_sketch()
                .then(|| "Simulating to this tick. Until then, only the agents are shown.".into())
        })
        .or_else(|| advice(cx).map(Into::into))
    else {
        return;
    };
    let offers_grid =
        cx.bench.findings().failure.is_some() && cx.bench.maze().settings().model != Model::Grid;
    float(ui, "banner", rect, Align2::CENTER_TOP).interactable(offers_grid).show(ui.ctx(), |ui| {
        card(cx).show(ui, |ui| {
            ui.set_max_width(rect.width() - 60.0);
            ui.add(egui::Label::new(text).selectable(false));
            if offers_grid && ui.button("Run it on the grid").clicked() {
                cx.emit(MazeChange::SetModel(Model::Grid));
            }
        });
    });
}

fn tower_effect(cx: &PanelContext) -> Option<RichText> {
    let (text, seals) = describe::tower_effect(cx.bench.routes(), cx.bench.planned_tower()?.1)?;
    Some(RichText::new(text).color(if seals { cx.palette.error } else { cx.palette.text }))
}

fn trouble(cx: &PanelContext) -> Option<RichText> {
    let text = match cx.bench.sealed_spawners() {
        [] if cx.bench.is_live()
            && cx.bench.maze().recording().is_some_and(|own| !cx.bench.maze().holds(own)) =>
        {
            "The game's agents are beyond this level. Place them in the Source tab.".into()
        }
        [] => {
            return cx
                .bench
                .findings()
                .failure
                .as_ref()
                .map(|failure| describe::sentence(failure).into());
        }
        [at] => format!("The spawner at {at} is sealed off from its exits."),
        all => format!("{} spawners are sealed off from their exits.", all.len()),
    };
    Some(RichText::new(text).color(cx.palette.error))
}

fn advice(cx: &PanelContext) -> Option<String> {
    let (maze, tool, editor) = (cx.bench.maze(), cx.bench.tool(), cx.bench.editor());
    let headline = cx
        .bench
        .what_if()
        .filter(|what_if| what_if.are_takes() || what_if.first_difference().is_some())
        .and_then(|what_if| what_if.headline());
    Some(match tool {
        _ if cx.bench.previewed_fix().is_some() => {
            format!("Preview. {}. Escape ends it.", headline.unwrap_or("Simulating".into()))
        }
        Tool::Target if !editor.squad.is_empty() => {
            format!("Click where to send {}.", describe::count(editor.squad.len() as u64, "agent"))
        }
        Tool::Target if cx.subject.selected_agent().is_none() => {
            "Click an agent or drag a box round many, and then click where they should go.".into()
        }
        Tool::Area if editor.is_pasting => "Click to place the copy. Escape cancels.".into(),
        Tool::Rule => rule_help(editor.pen.rule).into(),
        Tool::Exit if !maze.has_way_out() => {
            "This maze has no exit yet. Click a floor cell to place one.".into()
        }
        Tool::Select | Tool::Exit | Tool::Paint | Tool::Move | Tool::Door if headline.is_some() => {
            return headline;
        }
        Tool::Select if !maze.has_goal() => {
            "This maze has no exit yet. Place one with the exit tool (E).".into()
        }
        Tool::Select | Tool::Exit if !maze.has_crowd() => {
            "Nobody is here yet. Choose a number above and press Scatter.".into()
        }
        Tool::Select => return None,
        _ => tool.help().into(),
    })
}
