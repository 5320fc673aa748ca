use egui::style::ScrollAnimation;
use egui::{Align, Button, CollapsingHeader, ComboBox, Id, Rect, RichText, Ui, vec2};
use jamscope_engine::diagnosis::{Jam, JamKind};
use jamscope_engine::maze::Mute;
use lucide_icons::Icon;

use crate::command::{ListStep, MazeCommand};
use crate::describe::{self, Terms};
use crate::edit::MazeChange;
use crate::panels::PanelContext;
use crate::panels::widgets::{
    IconButton, LONGEST_LIST, hint, rest_of_list, text_button, titled_row, two_lines,
};

#[derive(Default)]
pub struct JamList {
    /// The one kind that is listed, if the list is filtered.
    only: Option<JamKind>,
}

impl JamList {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let (found, maze) = (cx.bench.findings(), cx.bench.maze());
        let has = |kind: &&JamKind| found.all_jams.iter().any(|jam| jam.kind == **kind);
        let kinds = Vec::from_iter(JamKind::ALL.iter().filter(has).copied());
        self.only = self.only.filter(|kind| kinds.len() > 1 && kinds.contains(kind));
        let (mut jams, mut possible, mut muted) = (Vec::new(), Vec::new(), Vec::new());
        for jam in found.all_jams.iter().filter(|jam| self.only.is_none_or(|it| it == jam.kind)) {
            match (jam.is_muted_in(maze), jam.is_possible) {
                (true, _) => muted.push(jam),
                (false, true) => possible.push(jam),
                (false, false) => jams.push(jam),
            }
        }

        if jams.is_empty() && self.only.is_none() {
            ui.weak(if !found.is_complete {
                "None so far."
            } else if maze.recording().is_some() {
                "None in this recording."
            } else if maze.has_crowd() {
                "None in this run. Scatter more agents to see where it would jam first."
            } else {
                "Scatter some agents, and their jams are listed here."
            });
        } else {
            let count = format!("{}, worst first", describe::count(jams.len() as u64, "jam"));
            titled_row(ui, RichText::new(count).weak(), |ui| {
                ui.spacing_mut().item_spacing.x = 1.0;
                IconButton::new(Icon::ChevronDown, MazeCommand::StepJam(ListStep::Next))
                    .show(ui, cx);
                IconButton::new(Icon::ChevronUp, MazeCommand::StepJam(ListStep::Previous))
                    .show(ui, cx);
                if kinds.len() > 1 {
                    self.filter(ui, &kinds);
                }
            });
        }
        list(ui, &jams, cx);
        for (title, rest) in [("May be on purpose", possible), ("Muted", muted)] {
            if !rest.is_empty() {
                ui.add_space(4.0);
                let header =
                    CollapsingHeader::new(format!("{title} ({})", rest.len())).id_salt(title);
                header.show_unindented(ui, |ui| list(ui, &rest, cx));
            }
        }
    }

    fn filter(&mut self, ui: &mut Ui, kinds: &[JamKind]) {
        let name = |kind: Option<JamKind>| kind.map_or("All kinds".into(), describe::jam_kind);
        let choice = ComboBox::from_id_salt("kind").width(0.0).selected_text(name(self.only));
        let choice = choice.show_ui(ui, |ui| {
            for kind in [None].into_iter().chain(kinds.iter().copied().map(Some)) {
                ui.selectable_value(&mut self.only, kind, name(kind));
            }
        });
        choice.response.accessible_name("Kind to list");
    }
}

fn list(ui: &mut Ui, jams: &[&Jam], cx: &mut PanelContext) {
    let terms = Terms::of(cx.bench.maze());
    ui.spacing_mut().item_spacing.y = 1.0;
    jams.iter().take(LONGEST_LIST).for_each(|jam| entry(ui, jam, &terms, cx));
    rest_of_list(ui, jams.len());
}

fn entry(ui: &mut Ui, jam: &Jam, terms: &Terms, cx: &mut PanelContext) {
    let is_current = (jam.start_tick..=jam.end_tick).contains(&cx.subject.tick());
    let is_visited = cx.bench.visited_jam() == Some(jam);
    let details =
        format!("{}\n{}", describe::jam_evidence(jam, terms), describe::jam_cost(jam, terms));
    let text = two_lines(ui, &describe::jam_title(jam, terms), &details);
    let button = ui
        .add(Button::selectable(is_visited, text).wrap().min_size(vec2(ui.available_width(), 38.0)))
        .accessible_name(describe::jam_sentence(jam, terms));
    if is_current {
        let (x, height) = (button.rect.left() + 1.5, button.rect.y_range().shrink(6.0));
        ui.painter().vline(x, height, (3.0, cx.palette.jam));
    }
    if is_visited {
        let advice = ui.indent("advice", |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            hint(ui, describe::advice(jam, terms).replace('`', ""));
            ui.horizontal_wrapped(|ui| {
                muting(ui, jam, cx);
                let place = terms.place_to_paste(jam);
                if ui.button("Copy the place").on_hover_text(format!("Copies {place}")).clicked() {
                    ui.ctx().copy_text(place);
                }
            });
        });
        ui.add_space(4.0);
        keep_in_view(ui, jam, button.rect.union(advice.response.rect));
    }
    let now = if is_current { ", going on now" } else { "" };
    let help = format!("{}{now}. Click to go to its worst moment.", describe::jam_kind(jam.kind));
    if button.on_hover_text(help).clicked() {
        cx.emit(MazeCommand::ShowJam(jam.clone().into()));
    }
}

/// Scrolls to a jam when it is visited, and again if the inspector then takes room from the list.
fn keep_in_view(ui: &Ui, jam: &Jam, entry: Rect) {
    let (id, room) = (Id::unique("visited jam"), ui.clip_rect().height());
    let now = (jam.kind, jam.cell, jam.start_tick, room.round() as u32);
    if ui.data(|data| data.get_temp(id)) != Some(now) {
        ui.data_mut(|data| data.insert_temp(id, now));
        let align = (entry.height() > room).then_some(Align::TOP);
        ui.scroll_to_rect_animation(entry, align, ScrollAnimation::none());
    }
}

fn muting(ui: &mut Ui, jam: &Jam, cx: &mut PanelContext) {
    if jam.is_muted_in(cx.bench.maze()) {
        return text_button(ui, cx, MazeChange::Unmute(jam.kind, jam.cell), "List it again.");
    }
    for at in [Some(jam.cell), None] {
        let help = "This is saved with the maze, and a check does not fail on what is muted.";
        text_button(ui, cx, MazeChange::Mute(Mute { kind: jam.kind, at }), help);
    }
}
