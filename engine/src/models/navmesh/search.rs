//! A* over polygons.
//!
//! Each polygon is entered at the point of its portal that makes the way from the last such point to
//! the goal shortest. That judges corridors far better than midpoints do, though not perfectly, so
//! the search runs in both directions and keeps the shorter path. On a large mesh, landmarks guide it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;

use super::funnel::pull_taut;
use super::goals::Goals;
use super::landmarks::GoalDistances;
use super::locator::MeshPoint;
use super::polygon::PolygonEdge;
use super::straighten::straightened;
use super::{Mesh, Path, PathFailure, PolygonId};

#[derive(Clone, Copy, Default)]
struct SearchNode {
    /// The number of the last search that reached it; all else is stale unless that is this one.
    reached_in: u32,
    /// The number of the last search for which it lay on the way out of a goal's dead end.
    wanted_in: u32,
    is_closed: bool,
    parent: Option<PolygonId>,
    entry: DVec2,
    cost: f64,
    estimate: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SearchTask {
    /// End at the best goal in the polygon.
    Finish,
    Expand,
}

/// Finds paths on any mesh. Reusing one saves setting up its buffers again.
#[derive(Clone, Default)]
pub struct PathFinder {
    nodes: Vec<SearchNode>,
    number: u32,
    /// The open list, ordered by the bits of the estimate, which sort as a positive number does.
    open: BinaryHeap<Reverse<(u64, SearchTask, PolygonId)>>,
    searched: Vec<PolygonId>,
}

impl PathFinder {
    /// A short path between two points, which it starts and ends on exactly.
    pub fn find(&mut self, mesh: &Mesh, from: [f64; 2], to: [f64; 2]) -> Result<Path, PathFailure> {
        let [from, to] =
            [from, to].map(|end| (mesh.sheets.plan(end.into()), mesh.holding(end.into())));
        self.find_from(mesh, from, to)
    }

    /// Each end comes with the polygons that hold it.
    pub(super) fn find_from(
        &mut self,
        mesh: &Mesh,
        (from, starts): (DVec2, Vec<PolygonId>),
        (to, ends): (DVec2, Vec<PolygonId>),
    ) -> Result<Path, PathFailure> {
        self.searched.clear();
        let goals = Goals::new(ends.into_iter().map(|polygon| MeshPoint { point: to, polygon }));
        if starts.is_empty() {
            Err(PathFailure::StartOffMesh)
        } else if goals.patches().is_empty() {
            Err(PathFailure::GoalOffMesh)
        } else {
            self.best(mesh, from, &starts, &goals)
        }
    }

    /// The polygons that the latest query expanded on its way out, in order.
    pub fn searched(&self) -> &[PolygonId] {
        &self.searched
    }

    pub(super) fn best(
        &mut self,
        mesh: &Mesh,
        from: DVec2,
        starts: &[PolygonId],
        goals: &Goals,
    ) -> Result<Path, PathFailure> {
        self.searched.clear();
        let is_connected = goals.reach(mesh, mesh.topology.island(starts[0]));
        let (corridor, raw) = is_connected
            .then(|| self.search(mesh, from, starts, goals))
            .flatten()
            .ok_or(PathFailure::NoPath)?;
        let outward = Self::smoothed(mesh, corridor, raw, goals);
        if outward.nodes().len() <= 2 {
            return Ok(outward);
        }

        let (expanded, end) = (self.searched.len(), outward.end());
        let ends = goals
            .patches()
            .iter()
            .map(|patch| patch.polygon)
            .filter(|&polygon| goals.best_in(polygon, end) == Some(end));
        let home = Goals::new(starts.iter().map(|&polygon| MeshPoint { point: from, polygon }));
        let back = self.search(mesh, end, &ends.collect::<Vec<_>>(), &home);
        self.searched.truncate(expanded);
        let inward = back.map(|(mut corridor, mut raw)| {
            corridor.reverse();
            raw.reverse();
            Self::smoothed(mesh, corridor, raw, goals)
        });
        let best = inward.filter(|inward| inward.length() < outward.length()).unwrap_or(outward);
        Ok(if mesh.imported.is_some() { straightened(best, mesh, goals) } else { best })
    }

    /// Pulls a corridor taut. The best of several goals in its last polygon depends on the last bend.
    pub(super) fn smoothed(
        mesh: &Mesh,
        corridor: Vec<PolygonId>,
        mut raw: Vec<DVec2>,
        goals: &Goals,
    ) -> Path {
        let last = raw.len() - 1;
        let mut bends = pull_taut(mesh, &corridor, raw[0], raw[last]);
        let better = goals.best_in(corridor[last - 1], bends[bends.len() - 2].point);
        if let Some(end) = better.filter(|&end| end != raw[last]) {
            raw[last] = end;
            bends = pull_taut(mesh, &corridor, raw[0], end);
        }
        Path::new(bends, raw, corridor)
    }

    /// The corridor, and the raw path: where it enters each polygon, and then its end.
    fn search(
        &mut self,
        mesh: &Mesh,
        from: DVec2,
        starts: &[PolygonId],
        goals: &Goals,
    ) -> Option<(Vec<PolygonId>, Vec<DVec2>)> {
        self.begin(mesh, goals);
        let goal_distances = mesh.landmarks().goal_distances(mesh, goals);
        let estimate = from.distance(goals.aim(from));
        starts.iter().for_each(|&start| self.offer(start, None, from, 0.0, estimate));
        while let Some(Reverse((_, task, polygon))) = self.open.pop() {
            let node = self.nodes[polygon.index()];
            if task == SearchTask::Finish {
                let mut corridor: Vec<_> = std::iter::successors(Some(polygon), |polygon| {
                    self.nodes[polygon.index()].parent
                })
                .collect();
                corridor.reverse();
                let entries = corridor.iter().map(|polygon| self.nodes[polygon.index()].entry);
                let raw = entries.chain(goals.best_in(polygon, node.entry)).collect();
                return Some((corridor, raw));
            }
            if !node.is_closed {
                self.expand(mesh, polygon, goals, goal_distances.as_ref());
            }
        }
        None
    }

    fn begin(&mut self, mesh: &Mesh, goals: &Goals) {
        if self.nodes.len() < mesh.polygons().len() || self.number == u32::MAX {
            (self.nodes, self.number) = (vec![SearchNode::default(); mesh.polygons().len()], 0);
        }
        self.number += 1;
        self.open.clear();
        for patch in goals.patches() {
            let mut way_out = std::iter::successors(Some(patch.polygon), |&polygon| {
                mesh.topology.outlet(polygon)
            });
            way_out.any(|polygon| {
                std::mem::replace(&mut self.nodes[polygon.index()].wanted_in, self.number)
                    == self.number
            });
        }
    }

    fn expand(
        &mut self,
        mesh: &Mesh,
        polygon: PolygonId,
        goals: &Goals,
        goal_distances: Option<&GoalDistances>,
    ) {
        self.nodes[polygon.index()].is_closed = true;
        self.searched.push(polygon);
        let SearchNode { entry, cost, .. } = self.nodes[polygon.index()];
        if let Some(goal) = goals.best_in(polygon, entry) {
            self.open.push(Reverse((
                (cost + entry.distance(goal)).to_bits(),
                SearchTask::Finish,
                polygon,
            )));
        }
        let aim = goals.aim(entry);
        for (edge, ends) in mesh.at(polygon).edges_with_ends() {
            let Some(next) = edge.across else { continue };
            let known = &self.nodes[next.index()];
            let is_dead_end =
                mesh.topology.outlet(next) == Some(polygon) && known.wanted_in != self.number;
            let is_closed = known.reached_in == self.number && known.is_closed;
            if !is_dead_end && !is_closed {
                let point = crossing(edge, entry, aim);
                let cost = cost + entry.distance(point);
                let round_walls = goal_distances.map_or(0.0, |goal_distances| {
                    mesh.landmarks().estimate(&edge, ends, point, goal_distances)
                });
                let rest = point.distance(goals.aim(point)).max(round_walls);
                self.offer(next, Some(polygon), point, cost, cost + rest);
            }
        }
    }

    fn offer(
        &mut self,
        polygon: PolygonId,
        parent: Option<PolygonId>,
        entry: DVec2,
        cost: f64,
        estimate: f64,
    ) {
        let node = &mut self.nodes[polygon.index()];
        if node.reached_in != self.number || estimate < node.estimate {
            *node = SearchNode {
                reached_in: self.number,
                is_closed: false,
                parent,
                entry,
                cost,
                estimate,
                ..*node
            };
            self.open.push(Reverse((estimate.to_bits(), SearchTask::Expand, polygon)));
        }
    }

    pub(super) fn bytes_for(mesh: &Mesh) -> usize {
        mesh.polygons().len() * size_of::<SearchNode>()
    }
}

/// The point of an edge that makes the way from one point to another through it shortest.
fn crossing(edge: PolygonEdge, from: DVec2, to: DVec2) -> DVec2 {
    let [near, far] = [from, to].map(|point| edge.side(point).abs());
    // The best point of the edge's whole line parts the way as the two distances from that line do.
    edge.nearest(if near + far > 0.0 { from.lerp(to, near / (near + far)) } else { from })
}
