//! The conditions that playback pauses on, and a form for another.

use egui::{Checkbox, ComboBox, Ui};
use jamscope_engine::{
    diagnosis::{Breakpoint, JamKind},
    grid::Cell,
};
use lucide_icons::Icon;

use super::{
    Desk,
    widgets::{IconButton, hint, row, segmented, titled_row, whole_number},
};
use crate::{command::Command, describe};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Waited,
    Enters,
    JamStarts,
}

const KINDS: [(Kind, &str, &str); 3] = [
    (Kind::Waited, "Waiting", "Pause when an agent has waited some ticks on end."),
    (Kind::Enters, "Entering", "Pause when an agent comes into a cell."),
    (Kind::JamStarts, "A jam", "Pause when a jam starts."),
];

pub struct Breakpoints {
    kind: Kind,
    ticks: u32,
    cell: Cell,
    jam: Option<JamKind>,
    is_for_selected: bool,
}

impl Default for Breakpoints {
    fn default() -> Self {
        Self {
            kind: Kind::Waited,
            ticks: 20,
            cell: Cell::new(0, 0),
            jam: None,
            is_for_selected: false,
        }
    }
}

impl Breakpoints {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        for &breakpoint in desk.workbench.breakpoints() {
            titled_row(ui, describe::breakpoint(breakpoint).into(), |ui| {
                IconButton::new(Icon::X, Command::ToggleBreakpoint(breakpoint)).show(ui, desk);
                hint(ui, describe::count(desk.workbench.hits(breakpoint).count() as u64, "hit"));
            });
        }
        self.kind = row(ui, "Pause on", |ui| segmented(ui, self.kind, &KINDS)).unwrap_or(self.kind);
        let breakpoint = self.form(ui, desk);
        let is_new = !desk.workbench.breakpoints().contains(&breakpoint);
        let button = ui.add_enabled(is_new, egui::Button::new("Add breakpoint"));
        if button
            .on_hover_text("Playback pauses there at any speed. Stepping and scrubbing do not.")
            .clicked()
        {
            desk.emit(Command::ToggleBreakpoint(breakpoint));
        }
    }

    fn form(&mut self, ui: &mut Ui, desk: &Desk) -> Breakpoint {
        match self.kind {
            Kind::Waited => {
                let field = whole_number(&mut self.ticks).range(1..=1_000_000).suffix(" ticks");
                row(ui, "For", |ui| {
                    ui.add(field).accessible_name("Ticks waited").on_hover_text("Ticks on end.")
                });
            }
            Kind::Enters => row(ui, "The cell", |ui| {
                for (name, value) in [("Cell y", &mut self.cell.y), ("Cell x", &mut self.cell.x)] {
                    ui.add(whole_number(value).speed(0.2))
                        .accessible_name(name)
                        .on_hover_text(name);
                }
            }),
            Kind::JamStarts => {
                row(ui, "Of the kind", |ui| self.jam_choice(ui));
                return Breakpoint::JamStarts(self.jam);
            }
        }
        let selected = desk.subject.look.selected;
        let only = ui.add_enabled(
            selected.is_some(),
            Checkbox::new(&mut self.is_for_selected, "Only the selected agent"),
        );
        only.on_hover_text("Otherwise any agent will do.")
            .on_disabled_hover_text("Select an agent first.");
        let agent = selected.filter(|_| self.is_for_selected);
        if self.kind == Kind::Waited {
            Breakpoint::Waited(agent, self.ticks)
        } else {
            Breakpoint::Enters(agent, self.cell)
        }
    }

    fn jam_choice(&mut self, ui: &mut Ui) {
        let name = |kind: Option<JamKind>| kind.map_or("Any".into(), describe::jam_kind);
        let list = ComboBox::from_id_salt("jam kind")
            .height(240.0)
            .selected_text(name(self.jam))
            .show_ui(ui, |ui| {
                for kind in [None].into_iter().chain(JamKind::ALL.iter().copied().map(Some)) {
                    ui.selectable_value(&mut self.jam, kind, name(kind));
                }
            });
        list.response.accessible_name("Kind of jam").on_hover_text("The kind of jam to pause on.");
    }
}
