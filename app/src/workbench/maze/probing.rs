//! The path probe's two ends, and its path on whichever mesh is shown.

use std::sync::Arc;

use glam::Vec2;
use jamscope_engine::models::navmesh::{ExactPaths, Mesh, PathFinder};

use crate::edit::rounded;
use crate::tasks::{Task, Tasks, take_result};
use crate::views::{Probe, ProbeEnd, Subject, narrow, region_centre};

#[derive(Default)]
pub(super) struct Probing {
    ends: Option<[[f64; 2]; 2]>,
    latest: Option<Arc<Probe>>,
    finder: PathFinder,
    /// The length of the shortest path there is, with the probe that it is for.
    shortest: Option<(Arc<Probe>, Option<f64>)>,
    search: Option<Task<(Arc<Probe>, Option<f64>)>>,
}

impl Probing {
    pub fn probe(&self) -> Option<&Arc<Probe>> {
        self.latest.as_ref()
    }

    pub fn set_ends(&mut self, ends: Option<[[f64; 2]; 2]>) {
        self.ends = ends;
    }

    pub fn move_end(&mut self, end: ProbeEnd, to: Vec2) {
        self.ends.iter_mut().for_each(|ends| ends[end as usize] = rounded(to));
    }

    pub fn shortest(&self) -> Option<f64> {
        let (probe, length) = self.shortest.as_ref()?;
        length.filter(|_| self.latest.as_ref().is_some_and(|now| Arc::ptr_eq(probe, now)))
    }

    pub fn is_busy(&self) -> bool {
        self.search.is_some()
    }

    /// Looks for the shortest path in the background, for one probe at a time.
    pub fn follow_shortest(&mut self, tasks: &Tasks) {
        self.shortest = take_result(&mut self.search).or(self.shortest.take());
        let is_known = |probe: &Arc<Probe>| {
            self.shortest.as_ref().is_some_and(|known| Arc::ptr_eq(&known.0, probe))
        };
        if let Some(probe) =
            self.latest.clone().filter(|probe| self.search.is_none() && !is_known(probe))
        {
            self.shortest = Some((Arc::clone(&probe), None));
            self.search = Some(tasks.run("finding the shortest path", move |_| {
                let length = ExactPaths::new(&probe.mesh)
                    .find(probe.path_ends())
                    .ok()
                    .map(|path| path.length());
                (probe, length)
            }));
        }
    }

    /// Searches again if the mesh or an end has changed.
    pub fn follow(&mut self, subject: &Subject) {
        let Some(mesh) = subject.mesh() else { return self.latest = None };
        let ends = *self.ends.get_or_insert_with(|| first_ends(subject, mesh));
        if self
            .latest
            .as_ref()
            .is_none_or(|latest| latest.ends != ends || !Arc::ptr_eq(&latest.mesh, mesh))
        {
            self.latest = Some(Probe::new(Arc::clone(mesh), ends, &mut self.finder).into());
        }
    }
}

/// The probe starts at the selected agent, or far away, and leads towards an exit. The middles of
/// rooms serve where there
/// are any, since they stay on the mesh as the radius grows.
fn first_ends(subject: &Subject, mesh: &Mesh) -> [[f64; 2]; 2] {
    let largest = mesh.regions().first().map_or(0.0, |region| region.area);
    let rooms = mesh.regions().iter().filter(|region| region.area >= largest / 8.0);
    let mut places: Vec<_> = rooms.map(|region| region_centre(mesh, region)).collect();
    if places.len() < 2 {
        places = mesh
            .polygons()
            .map(|polygon| narrow(polygon.centroid()) + polygon.sheet().as_vec2())
            .collect();
    }
    let by_distance =
        |from: Vec2| move |a: &Vec2, b: &Vec2| a.distance(from).total_cmp(&b.distance(from));
    let exit = subject.maze.group(subject.look.group).ok().and_then(|group| group.exits().next());
    let exit = exit.map_or(Vec2::ZERO, |cell| cell.centre());
    let goal = places.iter().copied().min_by(by_distance(exit)).unwrap_or(Vec2::ONE);
    let selected = subject.selected_agent().map(|agent| agent.position);
    [selected.or(places.into_iter().max_by(by_distance(goal))).unwrap_or_default(), goal]
        .map(rounded)
}
