use glam::DVec2;

use super::locator::MeshPoint;
use super::polygon::bounds;
use super::topology::MeshIsland;
use super::{Mesh, PolygonId};

/// The points at which a search may end: one target, or all of a group's exits.
#[derive(Clone, Debug, Default)]
pub(super) struct Goals(Vec<PolygonGoals>);

/// The goals that lie in one polygon.
#[derive(Clone, Debug)]
pub(super) struct PolygonGoals {
    pub polygon: PolygonId,
    points: Vec<DVec2>,
    bounds: [DVec2; 2],
}

impl Goals {
    pub fn new(spots: impl IntoIterator<Item = MeshPoint>) -> Self {
        let mut spots: Vec<_> = spots.into_iter().collect();
        spots.sort_by_key(|spot| spot.polygon);
        let patch = |same: &[MeshPoint]| {
            let points: Vec<_> = same.iter().map(|spot| spot.point).collect();
            PolygonGoals {
                polygon: same[0].polygon,
                bounds: bounds(points.iter().copied()),
                points,
            }
        };
        Self(spots.chunk_by(|a, b| a.polygon == b.polygon).map(patch).collect())
    }

    /// The goal at one point, or no goal if that is off the mesh.
    pub fn at(mesh: &Mesh, point: DVec2) -> Self {
        Self::new(
            mesh.holding(point)
                .into_iter()
                .map(|polygon| MeshPoint { point: mesh.sheets.plan(point), polygon }),
        )
    }

    pub fn patches(&self) -> &[PolygonGoals] {
        &self.0
    }

    pub fn points(&self) -> impl Iterator<Item = MeshPoint> {
        self.0.iter().flat_map(|goals| {
            goals.points.iter().map(|&point| MeshPoint { point, polygon: goals.polygon })
        })
    }

    pub fn reach(&self, mesh: &Mesh, island: MeshIsland) -> bool {
        self.0.iter().any(|patch| mesh.topology.island(patch.polygon) == island)
    }

    /// A point that is no farther than the nearest goal, and quick to find.
    #[inline]
    pub fn aim(&self, from: DVec2) -> DVec2 {
        nearest(self.0.iter().map(|patch| from.max(patch.bounds[0]).min(patch.bounds[1])), from)
    }

    /// The nearest goal among those in a polygon.
    pub fn best_in(&self, polygon: PolygonId, from: DVec2) -> Option<DVec2> {
        let index = self.0.binary_search_by_key(&polygon, |patch| patch.polygon).ok()?;
        Some(nearest(self.0[index].points.iter().copied(), from))
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|patch| size_of::<PolygonGoals>() + size_of_val(&*patch.points)).sum()
    }
}

#[inline]
fn nearest(points: impl Iterator<Item = DVec2>, to: DVec2) -> DVec2 {
    let nearer = |best: DVec2, point: DVec2| {
        if point.distance_squared(to) < best.distance_squared(to) { point } else { best }
    };
    points.reduce(nearer).unwrap_or(to)
}
