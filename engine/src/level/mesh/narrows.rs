//! The gaps that are too narrow for a radius. Each has a jutting corner on one side at least.

use std::collections::BTreeMap;

use glam::DVec2;

use super::{FloorMesh, PolygonSide, Problem, ProblemKind};
use crate::geometry::polygon::nearest_on;

/// A way this near to square with a wall, as a cosine, is square.
const SQUARE: f64 = 1e-6;

/// Where the rim turns away from the floor.
struct RimCorner {
    vertex: u32,
    polygon: u32,
    /// The directions in which the rim leaves it.
    walls: [DVec2; 2],
}

impl RimCorner {
    /// Whether it is the nearest point of its walls to whatever lies that way.
    fn faces(&self, way: DVec2) -> bool {
        self.walls.iter().all(|wall| wall.dot(way.normalize_or_zero()) <= SQUARE)
    }
}

impl FloorMesh {
    pub(super) fn narrow_gaps(&self, radius: f64) -> Vec<Problem> {
        let corners = self.jutting_corners();
        let mut gaps: Vec<([DVec2; 2], Problem)> = Vec::new();
        for corner in corners.values().flatten() {
            let from = self.polygons.vertices[corner.vertex as usize];
            let Some(to) = self.opposite(corner, 2.0 * radius, &corners) else { continue };
            let (face, middle) = (self.polygons.faces[corner.polygon as usize], from.midpoint(to));
            let at = middle.extend(self.faces.points[corner.vertex as usize].z);
            gaps.push((
                [from, to],
                self.problem(
                    (ProblemKind::NarrowGap, from.distance(to)),
                    &[face],
                    at,
                    [[from, to]],
                ),
            ));
        }
        // A gap between two corners is found from both.
        let key = |([from, to], gap): &([DVec2; 2], Problem)| {
            (gap.storey, (*from + *to).to_array().map(f64::to_bits))
        };
        gaps.sort_by_key(key);
        gaps.dedup_by_key(|gap| key(gap));
        gaps.sort_by(|a, b| a.1.size.total_cmp(&b.1.size));
        gaps.into_iter().map(|(_, gap)| gap).collect()
    }

    fn jutting_corners(&self) -> BTreeMap<u32, Vec<RimCorner>> {
        let mut corners = BTreeMap::<_, Vec<_>>::new();
        for (polygon, side) in self.polygons.rim() {
            let (vertex, [before, at]) = (side.ends[1], self.polygons.ends(side));
            let leaving = |polygon: u32| {
                self.polygons.sides(polygon).iter().find(|side| side.ends[0] == vertex)
            };
            let fan = std::iter::successors(leaving(polygon), |side| leaving(side.across?));
            let Some(next) = fan.take(self.polygons.faces.len()).last() else { continue };
            let walls =
                [before, self.polygons.ends(next)[1]].map(|end| (end - at).normalize_or_zero());
            // The end of a slit turns right round.
            if walls[0].perp_dot(walls[1]) > SQUARE || walls[0].distance(walls[1]) <= SQUARE {
                corners.entry(vertex).or_default().push(RimCorner { vertex, polygon, walls });
            }
        }
        corners
    }

    /// The nearest point of a wall that a corner faces across the floor, if that is within reach.
    fn opposite(
        &self,
        corner: &RimCorner,
        reach: f64,
        corners: &BTreeMap<u32, Vec<RimCorner>>,
    ) -> Option<DVec2> {
        let from = self.polygons.vertices[corner.vertex as usize];
        let near = |side: &PolygonSide| nearest_on(self.polygons.ends(side), from);
        let around = self.polygons.flood(corner.polygon, |side| near(side).distance(from) < reach);
        let walls = around
            .into_iter()
            .flat_map(|polygon| self.polygons.sides(polygon))
            .filter(|side| side.across.is_none());
        let facing = walls.filter_map(|side| {
            let (ends @ [start, end], to) = (self.polygons.ends(side), near(side));
            let is_square =
                (end - start).normalize_or_zero().dot((from - to).normalize_or_zero()).abs()
                    <= SQUARE;
            let faces_back = |end: usize| {
                ends[end] == to
                    && corners
                        .get(&side.ends[end])
                        .is_some_and(|all| all.iter().any(|other| other.faces(from - to)))
            };
            let is_facing = is_square && (end - start).perp_dot(from - start) > 0.0
                || faces_back(0)
                || faces_back(1);
            (is_facing && to != from && corner.faces(to - from)).then_some(to)
        });
        facing
            .min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))
            .filter(|to| to.distance(from) < reach)
    }
}
