//! The right-hand panel of a maze: what is selected, and what has been found out.

use egui::{CollapsingHeader, ScrollArea, Ui};

use super::{
    Desk, breakpoints::Breakpoints, fixes::Fixes, inspector::Inspector, jam_list, measure,
    probe_card, thing_card, what_if, widgets,
};
use crate::workbench::Tool;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Tab {
    #[default]
    Jams,
    Fixes,
    Compare,
    Measure,
}

const TABS: [(Tab, &str, &str); 4] = [
    (Tab::Jams, "Jams", "Every jam of the run, and its cause."),
    (Tab::Fixes, "Fixes", "Small edits that help."),
    (Tab::Compare, "Compare", "This run against a pinned one."),
    (Tab::Measure, "Measure", "Flow, density, speed and travel times."),
];

/// What the inspector leaves to the tabs below it, however much it has to say.
const LEAST_LIST_HEIGHT: f32 = 150.0;

#[derive(Default)]
pub struct Findings {
    tab: Tab,
    /// The tab that what the designer is doing called for in the frame before.
    called_for: Option<Tab>,
    searches: u32,
    inspector: Inspector,
    breakpoints: Breakpoints,
    fixes: Fixes,
}

impl Findings {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        self.follow(desk);
        ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
        let height = (ui.available_height() - LEAST_LIST_HEIGHT).max(LEAST_LIST_HEIGHT);
        ScrollArea::vertical()
            .id_salt("selection")
            .max_height(height)
            .auto_shrink([false, true])
            .show(ui, |ui| match (&desk.subject.probe, desk.workbench.picked()) {
                (Some(probe), _) => probe_card::show(ui, probe, desk),
                (_, Some(thing)) => thing_card::show(ui, thing, desk),
                _ => self.inspector.show(ui, desk),
            });
        ui.add_space(4.0);
        ui.separator();
        self.tab = widgets::segmented(ui, self.tab, &TABS).unwrap_or(self.tab);
        ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false).show(ui, |ui| match self
            .tab
        {
            Tab::Jams => {
                CollapsingHeader::new("Breakpoints")
                    .show_unindented(ui, |ui| self.breakpoints.show(ui, desk));
                jam_list::show(ui, desk);
            }
            Tab::Fixes => self.fixes.show(ui, desk),
            Tab::Compare => what_if::show(ui, desk),
            Tab::Measure => measure::show(ui, desk),
        });
    }

    fn follow(&mut self, desk: &Desk) {
        let workbench = desk.workbench;
        let wanted = match workbench.tool() {
            Tool::Line | Tool::Box => Some(Tab::Measure),
            _ if workbench.search().is_some() || workbench.previewed_fix().is_some() => {
                Some(Tab::Fixes)
            }
            _ => workbench.what_if().map(|_| Tab::Compare),
        };
        let was = std::mem::replace(&mut self.called_for, wanted);
        // The end of a search or of a drag is no reason to leave its results.
        let is_an_ending = wanted == Some(Tab::Compare)
            && was.is_some()
            && (was != Some(Tab::Fixes) || workbench.suggestions().is_some());
        if wanted != was && !is_an_ending {
            self.tab = wanted.unwrap_or(self.tab);
        }
        if std::mem::replace(&mut self.searches, workbench.searches()) < self.searches {
            self.tab = Tab::Fixes;
        }
    }
}
