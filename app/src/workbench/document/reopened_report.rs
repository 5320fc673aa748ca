use std::sync::Arc;

use jamscope_engine::geometry::StateHash;
use jamscope_engine::run::Moment;
use jamscope_formats::Report;

/// The bug report that a document was opened from, and whether its replay is the same.
pub struct ReopenedReport {
    pub report: Arc<Report>,
    pub verdict: ReportMatch,
    /// The tick at which the replay is wrong, and what is shown there instead.
    pub(in crate::workbench) stand_in: Option<(u32, Arc<Moment>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReportMatch {
    Replaying,
    Same,
    /// The replay has this hash instead.
    Different(StateHash),
}

impl ReportMatch {
    pub fn of(report: &Report, replayed: StateHash) -> Self {
        if report.hash == replayed { Self::Same } else { Self::Different(replayed) }
    }
}
