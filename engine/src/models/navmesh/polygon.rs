use glam::DVec2;

use super::surface::TOLERANCE;
use super::{Mesh, Region};
use crate::fields::outline::nearest_on;

/// A polygon's position in its mesh's list, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PolygonId(pub u32);

impl PolygonId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A vertex of a polygon, and what lies beyond the edge that starts there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub vertex: u32,
    pub across: Option<PolygonId>,
}

/// An edge as its polygon has it. One with a polygon across it is a portal.
#[derive(Clone, Copy, Debug)]
pub(super) struct PolygonEdge {
    pub from: DVec2,
    pub to: DVec2,
    pub across: Option<PolygonId>,
}

impl PolygonEdge {
    /// Positive on the polygon's side, by the distance times the edge's length.
    #[inline]
    pub fn side(&self, point: DVec2) -> f64 {
        (self.to - self.from).perp_dot(point - self.from)
    }

    #[inline]
    pub fn nearest(&self, point: DVec2) -> DVec2 {
        nearest_on([self.from, self.to], point)
    }

    #[inline]
    pub fn touches(&self, point: DVec2) -> bool {
        self.nearest(point).distance_squared(point) <= TOLERANCE * TOLERANCE
    }
}

/// A convex piece of a mesh. Its vertices go counter-clockwise in the sense of a positive signed
/// area, which with y growing downwards looks clockwise on screen.
#[derive(Clone, Copy, Debug)]
pub struct Polygon<'a> {
    pub(super) mesh: &'a Mesh,
    pub(super) id: PolygonId,
}

impl<'a> Polygon<'a> {
    /// Its number.
    pub fn id(self) -> PolygonId {
        self.id
    }

    /// Its corners, in cells.
    pub fn vertices(self) -> impl ExactSizeIterator<Item = [f64; 2]> + Clone + use<'a> {
        self.edges().map(|edge| edge.from.into())
    }

    /// Each edge, with the polygon across it unless it is part of the mesh's outline.
    pub fn sides(self) -> impl Iterator<Item = ([[f64; 2]; 2], Option<PolygonId>)> + use<'a> {
        self.edges().map(|edge| ([edge.from.into(), edge.to.into()], edge.across))
    }

    /// The triangles that it is made of.
    pub fn triangles(self) -> impl Iterator<Item = [[f64; 2]; 3]> + use<'a> {
        let first = self.mesh.vertices[self.corners()[0].vertex as usize].into();
        self.edges()
            .skip(1)
            .take(self.corners().len() - 2)
            .map(move |edge| [first, edge.from.into(), edge.to.into()])
    }

    /// The polygons that share an edge with it.
    pub fn neighbours(self) -> impl Iterator<Item = PolygonId> + use<'a> {
        self.corners().iter().filter_map(|corner| corner.across)
    }

    /// In square cells.
    pub fn area(self) -> f64 {
        self.fan().map(|(area, _)| area).sum()
    }

    /// Its centre of mass.
    pub fn centroid(self) -> [f64; 2] {
        (self.fan().map(|(area, middle)| middle * area).sum::<DVec2>() / self.area()).into()
    }

    /// The region that it belongs to, with its index in [`Mesh::regions`].
    pub fn region(self) -> (usize, &'a Region) {
        let index = self.mesh.division().region_of[self.id.index()] as usize;
        (index, &self.mesh.regions()[index])
    }

    /// The area and the middle of each triangle from its first vertex.
    fn fan(self) -> impl Iterator<Item = (f64, DVec2)> {
        let first = self.mesh.vertices[self.corners()[0].vertex as usize];
        self.edges().map(move |edge| (edge.side(first) / 2.0, (first + edge.from + edge.to) / 3.0))
    }

    #[inline]
    pub(super) fn corners(self) -> &'a [Corner] {
        let starts = &self.mesh.starts[self.id.index()..];
        &self.mesh.corners[starts[0] as usize..starts[1] as usize]
    }

    #[inline]
    pub(super) fn edges(self) -> impl ExactSizeIterator<Item = PolygonEdge> + Clone + use<'a> {
        self.edges_with_ends().map(|(edge, _)| edge)
    }

    /// Lists the edges, each with the numbers of its two vertices.
    #[inline]
    pub(super) fn edges_with_ends(
        self,
    ) -> impl ExactSizeIterator<Item = (PolygonEdge, [u32; 2])> + Clone + use<'a> {
        let (corners, vertices) = (self.corners(), &self.mesh.vertices);
        corners.iter().enumerate().map(move |(index, corner)| {
            let ends = [corner.vertex, corners.get(index + 1).unwrap_or(&corners[0]).vertex];
            let (from, to) = (vertices[ends[0] as usize], vertices[ends[1] as usize]);
            (PolygonEdge { from, to, across: corner.across }, ends)
        })
    }

    pub(super) fn portal_to(self, other: PolygonId) -> Option<PolygonEdge> {
        self.edges().find(|edge| edge.across == Some(other))
    }

    /// The point itself if it is inside, and else the nearest on the rim.
    pub(super) fn nearest(self, point: DVec2) -> DVec2 {
        let facing =
            self.edges().filter(|edge| edge.side(point) < 0.0).map(|edge| edge.nearest(point));
        facing
            .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
            .unwrap_or(point)
    }

    /// A quick test that says yes of most points that are farther from it than `reach`, and of no other.
    #[inline]
    pub(super) fn is_clearly_beyond(self, point: DVec2, reach: f64) -> bool {
        self.edges().any(|edge| {
            let side = edge.side(point);
            side < 0.0 && side * side > 4.0 * reach * reach * edge.from.distance_squared(edge.to)
        })
    }

    pub(super) fn touches(self, point: DVec2) -> bool {
        !self.is_clearly_beyond(point, TOLERANCE)
            && self.nearest(point).distance_squared(point) <= TOLERANCE * TOLERANCE
    }

    pub(super) fn bounds(self) -> [DVec2; 2] {
        bounds(self.edges().map(|edge| edge.from))
    }
}

/// The least and greatest coordinates of some points.
pub(super) fn bounds(points: impl IntoIterator<Item = DVec2>) -> [DVec2; 2] {
    points
        .into_iter()
        .fold([DVec2::MAX, DVec2::MIN], |[min, max], point| [min.min(point), max.max(point)])
}
