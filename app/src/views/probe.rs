use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use glam::Vec2;
use jamscope_engine::navmesh::{Mesh, Path, PathFailure, PathFinder, PolygonId};

use super::narrow;

/// A path that the designer has asked for between two points.
pub struct Probe {
    pub mesh: Arc<Mesh>,
    pub ends: [[f64; 2]; 2],
    pub result: Result<Path, PathFailure>,
    pub searched: Vec<PolygonId>,
    pub time: Duration,
}

impl Probe {
    /// The radius of an end on screen, in points.
    pub const HANDLE: f32 = 8.0;

    pub fn new(mesh: Arc<Mesh>, ends: [[f64; 2]; 2], finder: &mut PathFinder) -> Self {
        let start = Instant::now();
        let result = finder.find(&mesh, ends[0], ends[1]);
        Self { time: start.elapsed(), searched: finder.searched().into(), mesh, ends, result }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProbeEnd {
    Start,
    Goal,
}

impl ProbeEnd {
    /// The end that a click moves: one that has strayed off the mesh, or else the nearer.
    pub fn for_click(probe: &Probe, at: Vec2) -> Self {
        match probe.ends.map(|end| probe.mesh.locate(end).is_some()) {
            [false, true] => Self::Start,
            [true, false] => Self::Goal,
            _ => Self::nearest(probe, at).0,
        }
    }

    /// The end that is nearer to a position, and how far that is.
    pub fn nearest(probe: &Probe, at: Vec2) -> (Self, f32) {
        let [start, goal] = probe.ends.map(|end| narrow(end).distance(at));
        if start < goal { (Self::Start, start) } else { (Self::Goal, goal) }
    }
}
