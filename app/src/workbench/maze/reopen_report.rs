//! Going back to the moment that a bug report pictures, and checking that it is the same.

use std::sync::Arc;

use jamscope_engine::run::Moment;
use jamscope_formats::Report;

use super::MazeBench;
use crate::edit::Tool;
use crate::export::{layers_of, opacities_of, storeys_of};
use crate::render::Area;
use crate::workbench::{ReopenedReport, ReportMatch};

impl MazeBench {
    pub(in crate::workbench) fn reopen_report(&mut self, report: &Report) -> ReportMatch {
        let view = &report.view;
        (self.look.layers, self.look.selected) = (layers_of(view), view.agent);
        (self.look.opacities, self.is_side_by_side) = (opacities_of(view), view.is_side_by_side);
        self.look.group =
            Some(view.group).filter(|&group| self.maze().group(group).is_ok()).unwrap_or_default();
        self.look.storeys = Some(storeys_of(view, self.maze()));
        self.camera.reframe(self.subject().extent(), self.camera().centre);
        self.tool = view.probe.map_or(Tool::Select, |_| Tool::Probe);
        self.probing.set_ends(view.probe);
        if let Some([min, max]) = view.area {
            self.camera.frame(Area { min: min.into(), max: max.into() });
        }
        self.seek(report.tick);
        ReportMatch::Replaying
    }

    /// Compares the replay with the report, once it has reached the pictured tick or has ended.
    pub(super) fn check_report(&mut self) {
        let Some(ReopenedReport { report, verdict: ReportMatch::Replaying, .. }) =
            self.document.reopened_report()
        else {
            return;
        };
        let (Some(moment), Some(pictured)) =
            (self.run.moment().filter(|moment| !moment.is_sketch), &report.frame)
        else {
            return;
        };
        let has_ended = moment.frame.tally.is_cleared() && moment.frame.tick < report.tick;
        let verdict = match moment.frame.tick {
            tick if tick == report.tick => ReportMatch::of(report, moment.hash),
            // A picture from after the maze has cleared shows what the last tick does.
            _ if has_ended && pictured.tally == moment.frame.tally => ReportMatch::Same,
            _ if has_ended => ReportMatch::Different(moment.hash),
            _ => return,
        };
        let stand_in = (verdict != ReportMatch::Same).then(|| {
            let mut stored = Moment::clone(moment);
            (stored.frame, stored.hash, stored.explanation) = (pictured.clone(), report.hash, None);
            (moment.frame.tick, Arc::new(stored))
        });
        self.document.header.report =
            Some(ReopenedReport { report: Arc::clone(report), verdict, stand_in });
    }

    /// The moment to show: the run's, unless a report knows better.
    pub(super) fn shown_moment(&self) -> Option<&Arc<Moment>> {
        let moment = self.run.moment()?;
        let stand_in = self.document.reopened_report().and_then(|report| report.stand_in.as_ref());
        Some(
            stand_in
                .filter(|(tick, _)| *tick == moment.frame.tick)
                .map_or(moment, |(_, stored)| stored),
        )
    }
}
