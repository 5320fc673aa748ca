use std::sync::Arc;

use glam::DVec2;

use super::{Series, details::Changes};
use crate::agent_id::AgentId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub time: f64,
    pub at: DVec2,
}

/// One agent's stay, from when it appears to when it vanishes.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    pub id: AgentId,
    pub name: Arc<str>,
    /// There is at least one sample. They are in order, and no two have one time.
    pub samples: Series<Sample>,
    /// Their first and last time.
    pub span: [f64; 2],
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
        (Some(from), Some(&to)) => between(from, to, time),
        (last, _) => last.unwrap_or(samples[0]).at,
    }
}

#[inline]
pub(crate) fn between(from: Sample, to: Sample, time: f64) -> DVec2 {
    from.at + (to.at - from.at) * ((time - from.time) / (to.time - from.time))
}

/// The least and greatest corner of the box round some points.
pub(crate) fn corners(points: impl IntoIterator<Item = DVec2>) -> Option<[DVec2; 2]> {
    points.into_iter().map(|point| [point; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

/// How far agents get along each axis.
#[derive(Clone, Copy)]
pub struct Reach {
    /// The size of the box round all their positions.
    pub extent: DVec2,
    /// The sizes of the boxes round each one's, added up.
    pub travel: DVec2,
}

impl Reach {
    pub fn of(boxes: impl Iterator<Item = [DVec2; 2]>) -> Self {
        let boxes: Vec<_> = boxes.collect();
        let size = |[min, max]: [DVec2; 2]| max - min;
        Self {
            extent: corners(boxes.iter().flatten().copied()).map_or(DVec2::ZERO, size),
            travel: boxes.into_iter().map(size).sum(),
        }
    }
}
