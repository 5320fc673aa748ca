//! One line at the top of the view: the latest notice, or else what is wrong or to do next.

use egui::{Align2, Rect, RichText, Ui};
use jamscope_engine::maze::Model;

use crate::{
    command::Command,
    describe,
    panels::{
        Desk,
        screen::{self, card, float},
    },
    workbench::{Alteration, Tool},
};

pub fn show(ui: &Ui, rect: Rect, desk: &mut Desk) {
    let Some(text) =
        screen::notice(ui, desk).or_else(|| trouble(desk)).or_else(|| advice(desk).map(Into::into))
    else {
        return;
    };
    let offers_grid = desk.workbench.progress().failure.is_some()
        && desk.workbench.maze().settings().model != Model::Grid;
    float(ui, "banner", rect, Align2::CENTER_TOP).interactable(offers_grid).show(ui.ctx(), |ui| {
        card(desk).show(ui, |ui| {
            ui.set_max_width(rect.width() - 60.0);
            ui.add(egui::Label::new(text).selectable(false));
            if offers_grid && ui.button("Run it on the grid").clicked() {
                desk.emit(Command::Alter(Alteration::SetModel(Model::Grid)));
            }
        });
    });
}

fn trouble(desk: &Desk) -> Option<RichText> {
    let text = match desk.workbench.sealed_spawners() {
        [] => {
            return desk
                .workbench
                .progress()
                .failure
                .as_ref()
                .map(|failure| describe::sentence(failure).into());
        }
        [at] => format!("The spawner at {at} is sealed off from its exits."),
        all => format!("{} spawners are sealed off from their exits.", all.len()),
    };
    Some(RichText::new(text).color(desk.palette.error))
}

fn advice(desk: &Desk) -> Option<String> {
    let (workbench, maze, tool) = (desk.workbench, desk.workbench.maze(), desk.workbench.tool());
    let headline = workbench
        .what_if()
        .filter(|what_if| what_if.first_difference().is_some())
        .and_then(|what_if| what_if.headline());
    Some(match tool {
        _ if workbench.previewed_fix().is_some() => {
            format!("Preview. {}. Escape ends it.", headline.unwrap_or("Simulating".into()))
        }
        Tool::Target if desk.subject.selected_agent().is_none() => {
            "Click an agent, and then where it should go.".into()
        }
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
