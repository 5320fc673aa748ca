//! Finds the polygons at or near a point, through a grid of buckets.

use glam::{DVec2, UVec2};

use super::surface::TOLERANCE;
use super::{Mesh, Polygon, PolygonId};
use crate::fields::outline::QUANTUM;
use crate::geometry::Buckets;

/// A point this near the mesh is on it, since the outline itself is rounded.
pub(super) const SLACK: f64 = 2.0 * QUANTUM;

#[derive(Clone, Debug, Default)]
pub(super) struct Locator {
    origin: DVec2,
    per_cell: f64,
    last: UVec2,
    polygons: Buckets<PolygonId>,
}

impl Locator {
    /// There are about as many buckets as polygons, and each lists those whose bounds it meets.
    pub fn of(mesh: &Mesh) -> Self {
        let [min, mut max] = mesh.info.bounds.map(DVec2::from);
        if mesh.sheets.are_several() {
            max.x = mesh.sheets.stride().into();
        }
        let per_cell = (mesh.polygons().len().max(1) as f64 / (max - min).element_product()).sqrt();
        let last = ((max - min) * per_cell).as_uvec2();
        let mut locator = Self { origin: min, per_cell, last, ..Self::default() };

        let entries = mesh.polygons().flat_map(|polygon| {
            locator.buckets(polygon.bounds()).map(move |bucket| (bucket, polygon.id))
        });
        let count = (last + 1).element_product() as usize;
        locator.polygons = Buckets::new(count, &Vec::from_iter(entries));
        locator
    }

    fn buckets(&self, bounds: [DVec2; 2]) -> impl Iterator<Item = u32> + use<> {
        let [first, last] =
            bounds.map(|corner| ((corner - self.origin) * self.per_cell).as_uvec2().min(self.last));
        let stride = self.last.x + 1;
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| y * stride + x))
    }

    pub fn bytes(&self) -> usize {
        self.polygons.bytes()
    }
}

/// A point of a mesh, and a polygon that holds it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct MeshPoint {
    pub point: DVec2,
    pub polygon: PolygonId,
}

impl Mesh {
    /// A polygon that holds a point, unless that is off the mesh.
    pub fn locate(&self, point: [f64; 2]) -> Option<Polygon<'_>> {
        self.holding(point.into()).first().map(|&id| self.at(id))
    }

    /// The nearest point of each polygon within reach of a point of the sheets, on its storey.
    pub(super) fn around(&self, point: DVec2, reach: f64) -> impl Iterator<Item = MeshPoint> {
        let storey = self.sheets.are_several().then(|| self.sheets.storey_at(point));
        let spots = self.around_in_plan(self.sheets.plan(point), reach);
        spots.filter(move |spot| {
            storey.is_none_or(|storey| self.at(spot.polygon).storey() == storey)
        })
    }

    /// The same for a point of the plan, on every storey. A polygon may come more than once.
    pub(super) fn around_in_plan(
        &self,
        point: DVec2,
        reach: f64,
    ) -> impl Iterator<Item = MeshPoint> {
        let buckets =
            self.locator.buckets([point - reach, point + reach]).filter(move |_| point.is_finite());
        let listed = buckets.flat_map(|bucket| self.locator.polygons.get(bucket as usize));
        let spots = listed
            .filter(move |&&polygon| !self.at(polygon).is_clearly_beyond(point, reach))
            .map(move |&polygon| MeshPoint { point: self.at(polygon).nearest(point), polygon });
        spots.filter(move |spot| spot.point.distance_squared(point) <= reach * reach)
    }

    pub(super) fn nearest_within(&self, point: DVec2, reach: f64) -> Option<MeshPoint> {
        self.closest(self.sheets.plan(point), self.around(point, reach))
    }

    fn closest(&self, point: DVec2, spots: impl Iterator<Item = MeshPoint>) -> Option<MeshPoint> {
        let rank = |spot: &MeshPoint| {
            (spot.point.distance_squared(point).to_bits(), self.topology.island(spot.polygon))
        };
        spots.min_by_key(rank)
    }

    pub(super) fn nearest(&self, point: DVec2) -> Option<MeshPoint> {
        self.nearest_where(point, |_| true)
    }

    /// Of each polygon's nearest point, the nearest that is accepted.
    pub(super) fn nearest_where(
        &self,
        point: DVec2,
        mut accepts: impl FnMut(DVec2) -> bool,
    ) -> Option<MeshPoint> {
        let [min, max] = self.info.bounds.map(DVec2::from);
        let farthest = min.distance(max) + point.distance(min);
        let reaches =
            std::iter::successors(Some(1.0), |&reach| (reach < farthest).then_some(2.0 * reach));
        reaches.into_iter().find_map(|reach| {
            self.closest(
                self.sheets.plan(point),
                self.around(point, reach).filter(|&spot| accepts(self.on_sheet(spot))),
            )
        })
    }

    /// The polygons that hold a point: several on a seam or a vertex. Where islands touch, the
    /// point belongs to the larger alone, or it would reach two places that cannot reach each other.
    pub(super) fn holding(&self, point: DVec2) -> Vec<PolygonId> {
        let storey = self.sheets.storey_at(point);
        self.holding_among(self.sheets.plan(point), |polygon| {
            !self.sheets.are_several() || self.at(polygon).storey() == storey
        })
    }

    /// The same for a point of the plan, among some of the polygons.
    pub(super) fn holding_among(
        &self,
        point: DVec2,
        is_wanted: impl Fn(PolygonId) -> bool,
    ) -> Vec<PolygonId> {
        let around =
            |point, reach| self.around_in_plan(point, reach).filter(|spot| is_wanted(spot.polygon));
        let Some(nearest) = self.closest(point, around(point, SLACK)) else { return Vec::new() };
        let island = |polygon| self.topology.island(polygon);
        let touching = around(nearest.point, TOLERANCE).map(|spot| spot.polygon);
        let mut polygons: Vec<_> =
            touching.filter(|&polygon| island(polygon) == island(nearest.polygon)).collect();
        polygons.sort_unstable();
        polygons.dedup();
        polygons
    }
}
