//! What a sweep varies.

use crate::sweep::setting_label;
use egui::{ComboBox, TextEdit, Ui};
use jamscope_engine::maze::{FeatureKind, Maze, Number, Tick};

use super::sweep_plots;
use crate::command::MazeCommand;
use crate::describe;
use crate::panels::PanelContext;
use crate::panels::widgets::{
    hint, primary_button, progress, text_button, whole_number, with_tooltip,
};
use crate::sweep::{Sweep, Varied};

const MOST_VARIED: usize = 3;

pub struct SweepForm {
    /// Each setting's name, and its values as they are typed.
    rows: Vec<(&'static str, String)>,
    seeds: u32,
}

impl Default for SweepForm {
    fn default() -> Self {
        Self { rows: vec![("speed", "2, 4, 6".into())], seeds: 1 }
    }
}

/// The settings that can matter in a maze, each with values to start from.
fn offers(maze: &Maze) -> Vec<(&'static str, String)> {
    let around =
        |value: f64| [0.5, 1.0, 1.5].map(|factor| describe::decimal(factor * value)).join(", ");
    let group = &maze.groups()[0];
    let mut offers =
        vec![("speed", around(group.speed())), ("model", "grid, horde, navmesh".into())];
    offers.push(if maze.settings().model.has_discs() {
        ("steering", "spread, shortest".into())
    } else {
        ("planner", "settled, literal".into())
    });
    offers.extend(
        maze.groups()
            .iter()
            .find_map(|group| group.health())
            .map(|health| ("health", around(health))),
    );
    if let Some(tower) =
        maze.as_at(Tick::MAX).towers().last().filter(|_| maze.ever_has(FeatureKind::Tower))
    {
        offers.extend([
            ("tower_range", around(tower.range)),
            ("tower_damage", around(tower.damage)),
            ("tower_interval_ms", around((tower.interval_ms.div_ceil(2) * 2).into())),
            ("tower_aim", "nearest, first".into()),
        ]);
    }
    if let Some(health) = maze.barricades().iter().find_map(|barricade| barricade.health) {
        let attack = maze.groups().iter().map(|group| group.attack()).fold(1.0, f64::max);
        offers.extend([("barricade_health", around(health)), ("attack", around(attack))]);
    }
    offers.extend(
        Number::ALL
            .iter()
            .map(|&number| (number.spec().name, describe::decimal(maze.settings().get(number)))),
    );
    offers
}

impl SweepForm {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        if let Some(steps) = cx.bench.sweep_progress() {
            progress(ui, steps, "Run");
            return text_button(ui, cx, MazeCommand::StopSweep, "Its results are dropped.");
        }
        let (maze, mut number) = (cx.bench.maze(), 0);
        self.rows.retain_mut(|row| {
            number += 1;
            ui.horizontal(|ui| setting(ui, number, row, maze)).inner
        });
        ui.horizontal(|ui| {
            let varied = |(name, values): &(&str, String)| {
                let values = values.split([',', ' ']).filter(|value| !value.is_empty());
                Some(Varied { name: (*name).into(), values: values.map(Into::into).collect() })
                    .filter(|varied| !varied.values.is_empty())
            };
            let command = MazeCommand::StartSweep(Sweep {
                varied: self.rows.iter().filter_map(varied).collect(),
                seeds: self.seeds,
                ticks: None,
            });
            let button = with_tooltip(
                primary_button(ui, cx, command.label()),
                &command,
                "Runs every combination, on all cores.",
            );
            cx.commands.extend(button.clicked().then_some(command));
            let unit = if self.seeds == 1 { " seed" } else { " seeds" };
            (ui.add(whole_number(&mut self.seeds).range(1..=1000).speed(0.05).suffix(unit))
                .accessible_name("Seeds"))
            .on_hover_text("Each combination runs with this many, from the maze's own upwards.");
            if self.rows.len() < MOST_VARIED
                && ui.button("Vary more").on_hover_text("Adds a setting.").clicked()
            {
                self.rows.extend(
                    offers(maze)
                        .into_iter()
                        .find(|offer| self.rows.iter().all(|row| row.0 != offer.0)),
                );
            }
        });
        if self.seeds > 1 && !describe::depends_on_seed(maze) {
            hint(ui, describe::SAME_FOR_EVERY_SEED);
        }
        match cx.bench.sweep_results() {
            Some(results) => sweep_plots::show(ui, results, cx),
            None => hint(
                ui,
                "Try several values of a setting, and see how much the outcome depends on it.",
            ),
        }
    }
}

/// Says whether the row stays.
fn setting(ui: &mut Ui, number: usize, row: &mut (&'static str, String), maze: &Maze) -> bool {
    let name = |setting: &str| match setting_label(setting) {
        (label, "") => describe::capitalised(&label),
        (label, unit) => format!("{}, in{unit}", describe::capitalised(&label)),
    };
    let list = ComboBox::from_id_salt(("varied", number))
        .width(140.0)
        .height(300.0)
        .truncate()
        .selected_text(name(row.0))
        .show_ui(ui, |ui| {
            for offer in offers(maze) {
                if ui.selectable_label(offer.0 == row.0, name(offer.0)).clicked() {
                    *row = offer;
                }
            }
        });
    list.response
        .accessible_name(format!("Setting {number}"))
        .on_hover_text("The setting to vary.");
    let field = TextEdit::singleline(&mut row.1).desired_width(ui.available_width() - 40.0);
    ui.add(field)
        .accessible_name(format!("Values {number}"))
        .on_hover_text("The values to try: a list such as 2, 4, 6, a range such as 2..6, or a range with a step, such as 2..6:0.5.");
    let remove = egui::Button::new(crate::theme::icon(lucide_icons::Icon::X))
        .frame_when_inactive(false)
        .small();
    !ui.add(remove)
        .accessible_name(format!("Remove setting {number}"))
        .on_hover_text("Leaves it as it is.")
        .clicked()
}
