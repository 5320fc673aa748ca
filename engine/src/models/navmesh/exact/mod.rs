//! The shortest paths there are. Such a path bends only at `corners` that jut into the mesh, so it is one
//! through the graph of the corners that are in `sight` of each other. A few queries search that graph as
//! they find it. For many it is built whole, and `labels` answer them.

mod corners;
mod labels;
mod order;
mod sight;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use corners::Corners;
use glam::DVec2;
use labels::HubLabels;
use rayon::prelude::*;
use sight::Sight;

use super::funnel::add_bend;
use super::locator::MeshPoint;
use super::surface::MeshWalk;
use super::{Mesh, Path, PathEnd, PathFailure, PolygonId};

/// A mesh whose graph would be larger is not prepared. Each query then searches it.
const MOST_CORNERS: usize = 100_000;
const MOST_LINES: usize = 4_000_000;

/// For each corner, those in its sight and how far they are.
type SightGraph = [Vec<(u32, f64)>];

/// Finds paths on one mesh that no other path is shorter than.
pub struct ExactPaths<'a> {
    mesh: &'a Mesh,
    corners: Corners,
    labels: Option<HubLabels>,
    sight: Sight,
}

/// An end of a path: a point on the mesh, and the polygons that hold it.
struct HeldPoint {
    point: DVec2,
    polygons: Vec<PolygonId>,
}

impl<'a> ExactPaths<'a> {
    /// It is ready at once. A query on a large mesh takes milliseconds.
    pub fn new(mesh: &'a Mesh) -> Self {
        let corners = Corners::of(mesh);
        Self { mesh, sight: Sight::new(&corners), corners, labels: None }
    }

    /// Spends seconds to answer each query in microseconds, and says whether the mesh is small enough for that.
    pub fn prepare(&mut self) -> bool {
        self.labels =
            self.labels.take().or_else(|| HubLabels::of(&self.graph()?, &self.corners.all));
        self.labels.is_some()
    }

    fn graph(&self) -> Option<Vec<Vec<(u32, f64)>>> {
        const BATCH: usize = 2048;
        let (mut graph, count) = (
            Vec::<Vec<_>>::new(),
            Some(self.corners.all.len()).filter(|&count| count <= MOST_CORNERS)?,
        );
        for first in (0..count).step_by(BATCH) {
            let lines = |sight: &mut Sight, from: usize| {
                // Each line is kept from one end alone, so that rounding cannot make it one-way.
                let seen = sight.beyond(from as u32, self.mesh, &self.corners).iter();
                seen.filter(|&&(to, _)| to as usize > from).copied().collect()
            };
            graph.par_extend(
                (first..count.min(first + BATCH))
                    .into_par_iter()
                    .map_init(|| Sight::new(&self.corners), lines),
            );
            (2 * graph.iter().map(Vec::len).sum::<usize>() <= MOST_LINES).then_some(())?;
        }
        for from in (0..count).rev() {
            for line in 0..graph[from].len() {
                let (to, length) = graph[from][line];
                graph[to as usize].push((from as u32, length));
            }
        }
        Some(graph)
    }

    /// The memory that it holds beside the mesh.
    pub fn bytes(&self) -> usize {
        self.corners.bytes() + self.labels.as_ref().map_or(0, HubLabels::bytes)
    }

    /// The shortest path between two ends. It counts every cell the same.
    pub fn find(&mut self, [from, to]: [PathEnd; 2]) -> Result<Path, PathFailure> {
        let mesh = self.mesh;
        let place = |end: PathEnd| {
            let polygons = mesh.holding_end(end);
            // An end may lie a hair off the mesh, from where nothing could be seen.
            Some(HeldPoint { point: mesh.at(*polygons.first()?).nearest(end.at.into()), polygons })
        };
        let (start, goal) = (
            place(from).ok_or(PathFailure::StartOffMesh)?,
            place(to).ok_or(PathFailure::GoalOffMesh)?,
        );
        if mesh.topology.island(start.polygons[0]) != mesh.topology.island(goal.polygons[0]) {
            return Err(PathFailure::NoPath);
        }
        let bends = self.bends(&start, &goal).ok_or(PathFailure::NoPath)?;
        let [first, last] =
            [start, goal].map(|place| MeshPoint { point: place.point, polygon: place.polygons[0] });

        let (mut corridor, mut walk, mut points) =
            (vec![first.polygon], MeshWalk::default(), vec![first]);
        let mut at = first;
        for next in
            bends.into_iter().map(|corner| self.corners.all[corner as usize].spot).chain([last])
        {
            let crossed = walk.trace_to(mesh, at, next);
            corridor
                .extend(crossed.as_deref().map_or(&[next.polygon][..], |crossed| &crossed[1..]));
            add_bend(&mut points, next);
            at = next;
        }
        let count = points.len();
        (points[0].point, points[count - 1].point) = (from.at.into(), to.at.into());
        let raw = points.iter().map(|bend| bend.point).collect();
        Ok(Path::new(points, raw, corridor))
    }

    fn bends(&mut self, start: &HeldPoint, goal: &HeldPoint) -> Option<Vec<u32>> {
        let Some(first) =
            self.sight.towards(start, Some(goal), self.mesh, &self.corners).map(Vec::from)
        else {
            return Some(Vec::new());
        };
        let last = Vec::from(self.sight.towards(goal, None, self.mesh, &self.corners)?);
        match &mut self.labels {
            Some(labels) => {
                labels.way([(start.point, &first), (goal.point, &last)], &self.corners.all)
            }
            None => self.search(&first, &last, goal.point),
        }
    }

    /// A* from the corners in sight of the start to those in sight of the goal.
    fn search(
        &mut self,
        first: &[(u32, f64)],
        last: &[(u32, f64)],
        goal: DVec2,
    ) -> Option<Vec<u32>> {
        let all = &self.corners.all;
        let (mut ways, mut is_last) =
            (vec![(f64::INFINITY, None); all.len()], vec![false; all.len()]);
        last.iter().for_each(|&(corner, _)| is_last[corner as usize] = true);
        let estimate = |corner: u32, length: f64| {
            (length + all[corner as usize].spot.point.distance(goal)).to_bits()
        };
        let (mut open, mut offers, mut from) = (BinaryHeap::new(), first, None);
        loop {
            let so_far = from.map_or(0.0, |from: u32| ways[from as usize].0);
            for &(corner, length) in offers {
                if so_far + length < ways[corner as usize].0 - labels::TIE {
                    ways[corner as usize] = (so_far + length, from);
                    open.push(Reverse((estimate(corner, so_far + length), corner)));
                }
            }
            let is_current =
                |&Reverse((bits, corner)): &_| bits == estimate(corner, ways[corner as usize].0);
            let Reverse((_, corner)) = std::iter::from_fn(|| open.pop()).find(is_current)?;
            // For such a corner the estimate is the length itself.
            if is_last[corner as usize] {
                let mut bends = Vec::from_iter(std::iter::successors(Some(corner), |&own| {
                    ways[own as usize].1
                }));
                bends.reverse();
                return Some(bends);
            }
            (offers, from) = (self.sight.beyond(corner, self.mesh, &self.corners), Some(corner));
        }
    }
}
