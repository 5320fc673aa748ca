use std::collections::HashMap;

use glam::DVec2;

use super::locator::{MeshPoint, SLACK};
use super::surface::MeshWalk;
use super::{Mesh, PathStatus, PolygonId};

/// Waypoints are more than this many cells apart, and a goal any nearer has been reached.
pub(super) const SHORTEST_LEG: f64 = 0.01;

/// A waypoint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PathNode {
    /// Where it is, in cells.
    pub position: [f64; 2],
    /// A polygon that holds it.
    pub polygon: PolygonId,
    /// How far along the path it is.
    pub distance: f64,
    /// For a goal that has one, the way to face there: radians from +x towards +y, below 2π.
    pub heading: Option<f64>,
}

/// A way across a mesh, with the stages that it was made in.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub(super) nodes: Box<[PathNode]>,
    raw: Box<[DVec2]>,
    pub(super) corridor: Box<[PolygonId]>,
}

/// Where a leg ends on a mesh, and the polygons that it crosses.
type Leg = (DVec2, Vec<PolygonId>);

/// The legs that have been traced on one mesh, by their ends. Most of a crowd's legs are shared.
#[derive(Default)]
pub(super) struct TracedLegs {
    known: HashMap<(PolygonId, [u64; 4]), Option<Leg>>,
    walk: MeshWalk,
}

impl TracedLegs {
    fn trace(&mut self, mesh: &Mesh, from: MeshPoint, to: [f64; 2]) -> Option<&Leg> {
        // A waypoint does not say which storey it is on, so there the path is searched for again.
        if mesh.sheets.are_several() {
            return None;
        }
        let key = (from.polygon, [from.point.x, from.point.y, to[0], to[1]].map(f64::to_bits));
        let trace = || {
            let end = mesh.nearest_within(to.into(), SLACK)?.point;
            Some((end, self.walk.trace(mesh, from, end)?))
        };
        self.known.entry(key).or_insert_with(trace).as_ref()
    }
}

impl Path {
    pub(super) fn new(
        mut bends: Vec<MeshPoint>,
        raw: Vec<DVec2>,
        corridor: Vec<PolygonId>,
    ) -> Self {
        let is_close = |a: &MeshPoint, b: &MeshPoint| a.point.distance(b.point) <= SHORTEST_LEG;
        let end = bends.pop();
        bends.dedup_by(|later, earlier| is_close(later, earlier));
        if let Some(end) = end {
            while bends.len() > 1 && bends.pop_if(|last| is_close(last, &end)).is_some() {}
            bends.extend(Some(end).filter(|end| bends.len() > 1 || !is_close(&bends[0], end)));
        }
        let (mut distance, mut previous) = (0.0, bends[0].point);
        let node = |MeshPoint { point, polygon }| {
            distance += std::mem::replace(&mut previous, point).distance(point);
            PathNode { position: point.into(), polygon, distance, heading: None }
        };
        Self {
            nodes: bends.into_iter().map(node).collect(),
            raw: raw.into(),
            corridor: corridor.into(),
        }
    }

    pub(super) fn ending_towards(mut self, heading: Option<f64>) -> Self {
        self.nodes.last_mut().into_iter().for_each(|goal| goal.heading = heading);
        self
    }

    /// The rest of the path on another mesh, from a spot to a node and onwards, if it is still clear.
    pub(super) fn carried_over(
        &self,
        next: usize,
        from: MeshPoint,
        mesh: &Mesh,
        legs: &mut TracedLegs,
    ) -> Option<Self> {
        let (mut bends, mut corridor) = (vec![from], vec![from.polygon]);
        for node in &self.nodes[next..] {
            let (end, polygons) = legs.trace(mesh, bends[bends.len() - 1], node.position)?;
            corridor.extend(&polygons[1..]);
            bends.push(MeshPoint { point: *end, polygon: corridor[corridor.len() - 1] });
        }
        let raw = bends.iter().map(|bend| bend.point).collect();
        Some(Self::new(bends, raw, corridor).ending_towards(self.goal().heading))
    }

    /// Its waypoints. There is only one if it starts at its goal.
    pub fn nodes(&self) -> &[PathNode] {
        &self.nodes
    }

    /// Their positions.
    pub fn waypoints(&self) -> impl ExactSizeIterator<Item = [f64; 2]> {
        self.nodes.iter().map(|node| node.position)
    }

    /// Its last waypoint.
    pub fn goal(&self) -> &PathNode {
        &self.nodes[self.nodes.len() - 1]
    }

    pub(super) fn end(&self) -> DVec2 {
        self.goal().position.into()
    }

    /// In cells.
    pub fn length(&self) -> f64 {
        self.goal().distance
    }

    /// The way as the search found it, before the funnel: a point on each portal between its ends.
    pub fn raw(&self) -> impl ExactSizeIterator<Item = [f64; 2]> {
        self.raw.iter().map(|&point| point.into())
    }

    /// The polygons that it crosses, in order.
    pub fn corridor(&self) -> &[PolygonId] {
        &self.corridor
    }

    /// What it is when new: active, or completed if it starts at its goal.
    pub fn status(&self) -> PathStatus {
        if self.nodes.len() > 1 { PathStatus::Active } else { PathStatus::Completed }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&*self.nodes)
            + size_of_val(&*self.raw)
            + size_of_val(&*self.corridor)
    }
}
