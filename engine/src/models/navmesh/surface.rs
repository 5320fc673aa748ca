//! Looking and moving along the mesh. Both cross only portals, so neither can pass through a wall,
//! nor between two that touch at a corner.

use glam::DVec2;

use super::locator::MeshPoint;
use super::{Mesh, PolygonId};

/// Points this close count as the same. It is far above rounding error, and far below the quantum.
pub(super) const TOLERANCE: f64 = 1e-7;

/// The polygons met so far, each with the index of the one that it was reached from.
#[derive(Clone, Default)]
pub(super) struct MeshWalk(Vec<(PolygonId, usize)>);

impl MeshWalk {
    fn start(&mut self, polygon: PolygonId) {
        self.0.clear();
        self.0.push((polygon, 0));
    }

    fn meet(&mut self, polygon: PolygonId, from: usize) {
        if self.0.iter().rev().all(|met| met.0 != polygon) {
            self.0.push((polygon, from));
        }
    }

    /// Whether the straight line from a spot to a point stays on the mesh, which it may graze.
    pub fn sees(&mut self, mesh: &Mesh, from: MeshPoint, to: DVec2) -> bool {
        self.follow(mesh, from, to).is_some()
    }

    /// The same for a point that must be reached on its own storey, and not over or under it.
    pub fn reaches(&mut self, mesh: &Mesh, from: MeshPoint, to: MeshPoint) -> bool {
        if mesh.sheets.are_several() {
            self.trace_to(mesh, from, to).is_some()
        } else {
            self.sees(mesh, from, to.point)
        }
    }

    /// Where on the sheets such a line ends.
    pub fn lands(&mut self, mesh: &Mesh, from: MeshPoint, to: DVec2) -> Option<DVec2> {
        let last = self.follow(mesh, from, to)?;
        Some(mesh.on_sheet(MeshPoint { point: to, polygon: self.0[last].0 }))
    }

    /// Whether a straight line leads from a spot to a point of the sheets.
    #[inline]
    pub fn sees_on_sheet(&mut self, mesh: &Mesh, from: MeshPoint, to: DVec2) -> bool {
        self.lands(mesh, from, mesh.sheets.plan(to)).is_some_and(|end| end.distance(to) < 1.0)
    }

    /// The polygons along such a line, in order.
    pub fn trace(&mut self, mesh: &Mesh, from: MeshPoint, to: DVec2) -> Option<Vec<PolygonId>> {
        self.follow(mesh, from, to).map(|last| self.polygons_up_to(last))
    }

    /// The same, if it ends in one polygon. Others may hold the point: round a vertex, or on another storey.
    pub fn trace_to(
        &mut self,
        mesh: &Mesh,
        from: MeshPoint,
        to: MeshPoint,
    ) -> Option<Vec<PolygonId>> {
        let mut polygons = self.trace(mesh, from, to.point)?;
        self.start(*polygons.last()?);
        for index in 0.. {
            let polygon = self.0.get(index)?.0;
            if polygon == to.polygon {
                polygons.extend(&self.polygons_up_to(index)[1..]);
                break;
            }
            let touching = mesh.at(polygon).edges().filter(|edge| edge.touches(to.point));
            touching.filter_map(|edge| edge.across).for_each(|next| self.meet(next, index));
        }
        Some(polygons)
    }

    fn polygons_up_to(&self, last: usize) -> Vec<PolygonId> {
        let back = std::iter::successors(Some(last), |&index| (index > 0).then(|| self.0[index].1));
        let mut polygons: Vec<_> = back.map(|index| self.0[index].0).collect();
        polygons.reverse();
        polygons
    }

    fn follow(&mut self, mesh: &Mesh, from: MeshPoint, to: DVec2) -> Option<usize> {
        let way = (to - from.point).normalize_or_zero();
        self.start(from.polygon);
        for index in 0.. {
            let polygon = mesh.at(self.0.get(index)?.0);
            if polygon.touches(to) {
                return Some(index);
            }
            for edge in polygon.edges() {
                let Some(next) = edge.across else { continue };
                let [right, left] = [edge.from, edge.to].map(|end| way.perp_dot(end - from.point));
                let is_ahead = right <= TOLERANCE && left >= -TOLERANCE;
                // Round a corner that it stands on, the way can start out backwards.
                if is_ahead || edge.touches(from.point) {
                    self.meet(next, index);
                }
            }
        }
        None
    }

    /// Where a short move ends: at its goal, or as near to it as the mesh nearby allows.
    pub fn slide(&mut self, mesh: &Mesh, from: MeshPoint, to: DVec2) -> MeshPoint {
        let (middle, reach) = (from.point.midpoint(to), from.point.distance(to));
        let mut best = from;
        self.start(from.polygon);
        let mut index = 0;
        while let Some(&(polygon, _)) = self.0.get(index).filter(|_| best.point != to) {
            let point = mesh.at(polygon).nearest(to);
            if point.distance_squared(to) < best.point.distance_squared(to) {
                best = MeshPoint { point, polygon };
            }
            for edge in mesh.at(polygon).edges().filter(|_| best.point != to) {
                if let Some(next) =
                    edge.across.filter(|_| edge.nearest(middle).distance(middle) <= reach)
                {
                    self.meet(next, index);
                }
            }
            index += 1;
        }
        best
    }
}
