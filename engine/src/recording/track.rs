use glam::DVec2;

use super::details::Changes;
use crate::agent_id::AgentId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sample {
    pub time: f64,
    pub at: DVec2,
}

/// One agent's stay, from when it appears to when it vanishes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Track {
    pub id: AgentId,
    pub name: String,
    /// There is at least one sample. They are in order, and no two have one time.
    pub samples: Vec<Sample>,
    pub details: Changes,
}

/// The first and last time of some samples.
pub(crate) fn span(samples: &[Sample]) -> [f64; 2] {
    [samples[0].time, samples[samples.len() - 1].time]
}

/// The position at a time: on a straight line between two samples, and at an end beyond them.
pub(crate) fn position(samples: &[Sample], time: f64) -> DVec2 {
    let after = samples.partition_point(|sample| sample.time <= time);
    match (after.checked_sub(1).map(|index| samples[index]), samples.get(after)) {
        (Some(from), Some(to)) => {
            from.at + (to.at - from.at) * ((time - from.time) / (to.time - from.time))
        }
        (last, _) => last.unwrap_or(samples[0]).at,
    }
}
