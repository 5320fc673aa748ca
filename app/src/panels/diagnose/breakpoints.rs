//! The conditions that playback pauses on, and a form for another.

use egui::{Checkbox, ComboBox, Ui};
use jamscope_engine::diagnosis::{Breakpoint, JamKind};
use jamscope_engine::geometry::Cell;
use lucide_icons::Icon;

use crate::describe;
use crate::edit::MazeChange;
use crate::panels::PanelContext;
use crate::panels::widgets::{
    IconButton, hint, row, row_of_fields, segmented, titled_row, whole_number,
};

#[derive(Clone, Copy, PartialEq)]
enum Condition {
    Waited,
    Enters,
    JamStarts,
}

const KINDS: [(Condition, &str, &str); 3] = [
    (Condition::Waited, "Waiting", "Pause when an agent has waited some ticks in a row."),
    (Condition::Enters, "Entering", "Pause when an agent comes into a cell."),
    (Condition::JamStarts, "A jam", "Pause when a jam starts."),
];

pub struct Breakpoints {
    kind: Condition,
    ticks: u32,
    cell: Cell,
    jam: Option<JamKind>,
    is_for_selected: bool,
}

impl Default for Breakpoints {
    fn default() -> Self {
        Self {
            kind: Condition::Waited,
            ticks: 20,
            cell: Cell::new(0, 0),
            jam: None,
            is_for_selected: false,
        }
    }
}

impl Breakpoints {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        for &breakpoint in cx.bench.maze().annotations().breakpoints() {
            titled_row(ui, describe::breakpoint(breakpoint).into(), |ui| {
                IconButton::new(Icon::X, MazeChange::ToggleBreakpoint(breakpoint)).show(ui, cx);
                hint(ui, describe::count(cx.bench.hits(breakpoint).count() as u64, "hit"));
            });
        }
        self.kind = row(ui, "Pause on", |ui| segmented(ui, self.kind, &KINDS)).unwrap_or(self.kind);
        let breakpoint = self.form(ui, cx);
        let is_new = !cx.bench.maze().annotations().breakpoints().contains(&breakpoint);
        let button = ui.add_enabled(is_new, egui::Button::new("Add breakpoint"));
        if button
            .on_hover_text("Playback pauses there at any speed. Stepping and scrubbing do not.")
            .clicked()
        {
            cx.emit(MazeChange::ToggleBreakpoint(breakpoint));
        }
    }

    fn form(&mut self, ui: &mut Ui, cx: &PanelContext) -> Breakpoint {
        match self.kind {
            Condition::Waited => {
                let field = whole_number(&mut self.ticks).range(1..=1_000_000).suffix(" ticks");
                row(ui, "For", |ui| {
                    ui.add(field).accessible_name("Ticks waited").on_hover_text("Ticks in a row.")
                });
            }
            Condition::Enters => row_of_fields(ui, "The cell", |ui| {
                for (name, value) in [("Cell x", &mut self.cell.x), ("Cell y", &mut self.cell.y)] {
                    ui.add(whole_number(value).speed(0.2))
                        .accessible_name(name)
                        .on_hover_text(name);
                }
            }),
            Condition::JamStarts => {
                row(ui, "Of the kind", |ui| self.jam_choice(ui));
                return Breakpoint::JamStarts(self.jam);
            }
        }
        let selected = cx.subject.look.selected;
        let only = ui.add_enabled(
            selected.is_some(),
            Checkbox::new(&mut self.is_for_selected, "Only the selected agent"),
        );
        only.on_hover_text("Otherwise any agent will do.")
            .on_disabled_hover_text("Select an agent first.");
        let agent = selected.filter(|_| self.is_for_selected);
        if self.kind == Condition::Waited {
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
