use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::Vec2;
use jamscope_engine::level::mesh::Problem;
use jamscope_engine::models::navmesh::{Mesh, Path, PathEnd, PathFailure, PathFinder, PolygonId};

use super::narrow;

/// A path that the designer has asked for between two points.
pub struct Probe {
    pub mesh: Arc<Mesh>,
    /// Each is on the sheet of its storey.
    pub ends: [[f64; 2]; 2],
    /// Why there is no path, on a game's own mesh.
    pub nearest_break: Option<Problem>,
    pub result: Result<Path, PathFailure>,
    pub searched: Vec<PolygonId>,
    pub time: Duration,
}

impl Probe {
    /// The radius of an end on screen, in points.
    pub const HANDLE: f32 = 8.0;

    pub fn new(mesh: Arc<Mesh>, ends: [[f64; 2]; 2], finder: &mut PathFinder) -> Self {
        let (start, path_ends) =
            (Instant::now(), ends.map(|end| PathEnd::on(mesh.sheets(), end.into())));
        let result = finder.find_between(&mesh, path_ends);
        Self {
            time: start.elapsed(),
            nearest_break: result.is_err().then(|| mesh.nearest_break(path_ends)).flatten(),
            searched: finder.searched().into(),
            ends,
            mesh,
            result,
        }
    }

    pub fn path_ends(&self) -> [PathEnd; 2] {
        self.ends.map(|end| PathEnd::on(self.mesh.sheets(), end.into()))
    }

    pub fn is_on_mesh(&self, end: [f64; 2]) -> bool {
        self.mesh.locate_end(PathEnd::on(self.mesh.sheets(), end.into())).is_some()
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
        match probe.ends.map(|end| probe.is_on_mesh(end)) {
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
