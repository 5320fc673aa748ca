//! The right-hand panel of a maze: what is selected, and what has been found out.

use egui::{CollapsingHeader, ScrollArea, Ui};

use super::breakpoints::Breakpoints;
use super::jam_list::JamList;
use super::{defence, measure};
use crate::edit::Tool;
use crate::panels::edit::thing_card;
use crate::panels::fix::fixes::Fixes;
use crate::panels::fix::sweep_form::SweepForm;
use crate::panels::fix::what_if;
use crate::panels::inspect::agent_card::Inspector;
use crate::panels::inspect::probe_card;
use crate::panels::{PanelContext, widgets};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum FindingsTab {
    #[default]
    Jams,
    Fixes,
    Compare,
    Measure,
    Sweep,
}

const TABS: [(FindingsTab, &str, &str); 5] = [
    (FindingsTab::Jams, "Jams", "Every jam of the run, and its cause."),
    (FindingsTab::Fixes, "Fixes", "Small edits that help."),
    (FindingsTab::Compare, "Compare", "This run against a pinned one."),
    (FindingsTab::Measure, "Measure", "Flow, density, speed and travel times."),
    (FindingsTab::Sweep, "Sweep", "Many runs, with settings and seeds varied."),
];

/// What the inspector leaves to the tabs above it, however much it has to say.
const LEAST_LIST_HEIGHT: f32 = 200.0;

#[derive(Default)]
pub struct FindingsPanel {
    tab: FindingsTab,
    /// The tab that what the designer is doing called for in the frame before.
    called_for: Option<FindingsTab>,
    searches: u32,
    card_height: f32,
    inspector: Inspector,
    breakpoints: Breakpoints,
    jams: JamList,
    fixes: Fixes,
    sweep: SweepForm,
}

impl FindingsPanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        self.follow(cx);
        ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
        // What is selected is below, so that a click on a finding does not move the list.
        let height = (ui.available_height() - LEAST_LIST_HEIGHT).max(LEAST_LIST_HEIGHT);
        let frame = egui::Frame::new().inner_margin(egui::Margin { top: 6, ..egui::Margin::ZERO });
        let card = egui::Panel::bottom("selection").resizable(false).frame(frame);
        card.exact_size(self.card_height.min(height) + 6.0).show(ui, |ui| {
            let shown = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                match (&cx.subject.probe, cx.bench.picked()) {
                    (Some(probe), _) => probe_card::show(ui, probe, cx),
                    (_, Some(thing)) => thing_card::show(ui, thing, cx),
                    _ => self.inspector.show(ui, cx),
                }
            });
            if std::mem::replace(&mut self.card_height, shown.content_size.y)
                != shown.content_size.y
            {
                ui.ctx().request_discard("the card has another height");
            }
        });
        // A recording cannot react to a fix or to a setting.
        let applies = |tab: FindingsTab| {
            cx.bench.maze().recording().is_none()
                || !matches!(tab, FindingsTab::Fixes | FindingsTab::Sweep)
        };
        let tabs = Vec::from_iter(TABS.into_iter().filter(|tab| applies(tab.0)));
        if !applies(self.tab) {
            self.tab = FindingsTab::Jams;
        }
        let chosen = ui.scope(|ui| {
            ui.spacing_mut().button_padding.x = 6.0;
            widgets::segmented(ui, self.tab, &tabs)
        });
        self.tab = chosen.inner.unwrap_or(self.tab);
        ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false).show(ui, |ui| match self
            .tab
        {
            FindingsTab::Jams => {
                defence::show(ui, cx);
                CollapsingHeader::new("Breakpoints")
                    .show_unindented(ui, |ui| self.breakpoints.show(ui, cx));
                self.jams.show(ui, cx);
            }
            FindingsTab::Fixes => self.fixes.show(ui, cx),
            FindingsTab::Compare => what_if::show(ui, cx),
            FindingsTab::Measure => measure::show(ui, cx),
            FindingsTab::Sweep => self.sweep.show(ui, cx),
        });
    }

    fn follow(&mut self, cx: &PanelContext) {
        let bench = cx.bench;
        let wanted = match bench.tool() {
            Tool::Line | Tool::Box => Some(FindingsTab::Measure),
            _ if bench.search().is_some() || bench.previewed_fix().is_some() => {
                Some(FindingsTab::Fixes)
            }
            _ => (bench.what_if().is_some() || cx.subject.together.is_some())
                .then_some(FindingsTab::Compare),
        };
        let was = std::mem::replace(&mut self.called_for, wanted);
        // The end of a search or of a drag is no reason to leave its results.
        let is_an_ending = wanted == Some(FindingsTab::Compare)
            && was.is_some()
            && (was != Some(FindingsTab::Fixes) || bench.suggestions().is_some());
        if wanted != was && !is_an_ending {
            self.tab = wanted.unwrap_or(self.tab);
        }
        if std::mem::replace(&mut self.searches, bench.searches()) < self.searches {
            self.tab = FindingsTab::Fixes;
        }
    }
}
