//! Going back to the moment that a bug report pictures, and checking that it is the same.

use std::sync::Arc;

use jamscope_engine::{formats::Report, grid::StateHash, run::Moment};

use super::{Tool, Workbench, Workspace};
use crate::{
    export::{annotations_of, layers_of},
    render::Area,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Replaying,
    Same,
    /// With the replay's own hash.
    Different(StateHash),
}

pub struct Revisit {
    pub report: Arc<Report>,
    pub verdict: Verdict,
    workspace: Workspace,
    /// The tick at which the replay is wrong, and what is shown there instead.
    stand_in: Option<(u32, Arc<Moment>)>,
}

impl Workbench {
    /// The report in front, for as long as its document is as it came.
    pub fn revisit(&self) -> Option<&Revisit> {
        let revisit =
            self.revisit.as_ref().filter(|revisit| revisit.workspace == self.workspace)?;
        let record = self.record();
        (record.report().is_some_and(|report| Arc::ptr_eq(report, &revisit.report))
            && !record.is_unsaved)
            .then_some(revisit)
    }

    pub(super) fn begin_revisit(&mut self, report: Arc<Report>) {
        let view = &report.view;
        *self.annotations_mut() = annotations_of(view);
        let verdict = match self.world_mut() {
            Some(world) => verdict(&report, world.revisit(&report)),
            None => {
                (self.look.layers, self.look.selected) = (layers_of(view), view.agent);
                self.look.group = Some(view.group)
                    .filter(|&group| self.maze().group(group).is_ok())
                    .unwrap_or_default();
                self.tool = view.probe.map_or(Tool::Select, |_| Tool::Probe);
                self.probing.set_ends(view.probe);
                view.area.into_iter().for_each(|[min, max]| {
                    self.navigator.frame(Area { min: min.into(), max: max.into() })
                });
                self.seek(report.tick);
                Verdict::Replaying
            }
        };
        self.revisit = Some(Revisit { report, verdict, workspace: self.workspace, stand_in: None });
    }

    /// Compares the replay with the report, once it has reached the pictured tick or has ended.
    pub(super) fn check_revisit(&mut self) {
        let Some(Revisit { report, verdict: Verdict::Replaying, .. }) = self.revisit() else {
            return;
        };
        let (Some(moment), Some(pictured)) = (self.run.moment(), &report.frame) else { return };
        let has_ended = moment.frame.tally.is_cleared() && moment.frame.tick < report.tick;
        let found = match moment.frame.tick {
            tick if tick == report.tick => verdict(report, moment.hash),
            // A picture from after the maze has cleared shows what the last tick does.
            _ if has_ended && pictured.tally == moment.frame.tally => Verdict::Same,
            _ if has_ended => Verdict::Different(moment.hash),
            _ => return,
        };
        let stand_in = (found != Verdict::Same).then(|| {
            let mut stored = Moment::clone(moment);
            (stored.frame, stored.hash, stored.explanation) = (pictured.clone(), report.hash, None);
            (moment.frame.tick, Arc::new(stored))
        });
        self.revisit
            .iter_mut()
            .for_each(|revisit| (revisit.verdict, revisit.stand_in) = (found, stand_in.clone()));
    }

    /// The moment to show: the run's, unless a report knows better.
    pub(super) fn shown_moment(&self) -> Option<&Arc<Moment>> {
        let moment = self.run.moment()?;
        let stand_in = self
            .revisit()
            .and_then(|revisit| revisit.stand_in.as_ref())
            .filter(|(tick, _)| *tick == moment.frame.tick);
        Some(stand_in.map_or(moment, |(_, stored)| stored))
    }
}

fn verdict(report: &Report, replayed: StateHash) -> Verdict {
    if report.hash == replayed { Verdict::Same } else { Verdict::Different(replayed) }
}
