use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::{DetailLog, Samples};
use crate::agent_id::AgentId;

/// A position as its game wrote it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RawSample {
    pub time: f64,
    /// The file's x, y and z. In one with only two of them, the last is 0.
    pub at: DVec3,
}

/// One agent's stay, from when it appears to when it vanishes.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    pub id: AgentId,
    pub name: Arc<str>,
    /// There is at least one sample. They are in order, and no two have one time.
    pub samples: Samples,
    /// Their first and last time.
    pub span: [f64; 2],
    pub details: DetailLog,
}

/// The least and greatest corner of the box round some points.
pub(crate) fn corners(points: impl IntoIterator<Item = DVec2>) -> Option<[DVec2; 2]> {
    points.into_iter().map(|point| [point; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

/// The same in space.
pub(super) fn corners_in_space(points: impl IntoIterator<Item = DVec3>) -> Option<[DVec3; 2]> {
    points.into_iter().map(|point| [point; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}
