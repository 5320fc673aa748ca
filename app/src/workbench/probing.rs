//! The path probe's two ends, and its path on whichever mesh is shown.

use std::sync::Arc;

use glam::{DVec2, Vec2};
use jamscope_engine::navmesh::{Mesh, PathFinder};

use crate::views::{Probe, Subject, narrow};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProbeEnd {
    Start,
    Goal,
}

impl ProbeEnd {
    /// The end that is nearer to a position, and how far that is.
    pub fn nearest(probe: &Probe, at: Vec2) -> (Self, f32) {
        let [start, goal] = probe.ends.map(|end| narrow(end).distance(at));
        if start < goal { (Self::Start, start) } else { (Self::Goal, goal) }
    }
}

/// A position that the pointer gave, without the digits that nobody meant.
pub(super) fn tidy(at: Vec2) -> [f64; 2] {
    ((at.as_dvec2() * 100.0).round() / 100.0).into()
}

#[derive(Default)]
pub(super) struct Probing {
    ends: Option<[[f64; 2]; 2]>,
    latest: Option<Arc<Probe>>,
    finder: PathFinder,
}

impl Probing {
    pub fn probe(&self) -> Option<&Arc<Probe>> {
        self.latest.as_ref()
    }

    pub fn move_end(&mut self, end: ProbeEnd, to: Vec2) {
        self.ends.iter_mut().for_each(|ends| ends[end as usize] = tidy(to));
    }

    /// Searches again if the mesh or an end has changed.
    pub fn follow(&mut self, subject: &Subject) {
        let Some(mesh) = subject.mesh() else { return self.latest = None };
        let ends = *self.ends.get_or_insert_with(|| first_ends(subject, mesh));
        if self.latest.as_ref().is_none_or(|it| it.ends != ends || !Arc::ptr_eq(&it.mesh, mesh)) {
            self.latest = Some(Probe::new(Arc::clone(mesh), ends, &mut self.finder).into());
        }
    }
}

/// From the selected agent to an exit, as far as there are any; else right across the mesh.
fn first_ends(subject: &Subject, mesh: &Mesh) -> [[f64; 2]; 2] {
    let centroids = || mesh.polygons().map(|polygon| DVec2::from(polygon.centroid()));
    let farthest = |from: Vec2| {
        centroids()
            .map(|it| it.as_vec2())
            .max_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))
    };
    let exit = subject.maze.group(subject.look.group).ok().and_then(|group| group.exits().next());
    let goal = exit
        .map(|cell| Vec2::from(cell.centre()))
        .or_else(|| farthest(Vec2::ZERO))
        .unwrap_or(Vec2::ONE);
    let start =
        subject.selected_agent().map(|agent| Vec2::from(agent.position)).or_else(|| farthest(goal));
    [start.unwrap_or_default(), goal].map(tidy)
}
