use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use glam::Vec2;
use jamscope_engine::{
    level::mesh::Problem,
    models::navmesh::{Mesh, Path, PathEnd, PathFailure, PathFinder, PolygonId},
};

use super::narrow;

/// A path that the designer has asked for between two points.
pub struct Probe {
    pub mesh: Arc<Mesh>,
    pub ends: [[f64; 2]; 2],
    /// The storey that each end was put on.
    pub storeys: [usize; 2],
    /// Why there is no path, on a game's own mesh.
    pub nearest_break: Option<Problem>,
    pub result: Result<Path, PathFailure>,
    pub searched: Vec<PolygonId>,
    pub time: Duration,
}

impl Probe {
    /// The radius of an end on screen, in points.
    pub const HANDLE: f32 = 8.0;

    pub fn new(mesh: Arc<Mesh>, ends: [PathEnd; 2], finder: &mut PathFinder) -> Self {
        let (start, whole) = (Instant::now(), mesh.with_all_storeys());
        let result = finder.find_between(whole, ends);
        Self {
            time: start.elapsed(),
            nearest_break: result.is_err().then(|| whole.nearest_break(ends)).flatten(),
            searched: finder.searched().into(),
            ends: ends.map(|end| end.at),
            storeys: ends.map(|end| end.storey),
            mesh,
            result,
        }
    }

    /// The mesh that its path is on.
    pub fn whole_mesh(&self) -> &Mesh {
        self.mesh.with_all_storeys()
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
        match probe.ends.map(|end| probe.whole_mesh().locate(end).is_some()) {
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
