use glam::DVec2;

use super::locator::MeshPoint;
use super::{PathStatus, PolygonId};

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
