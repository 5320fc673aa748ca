//! Takes a radius off the rim of a game's own polygons.
//!
//! Storeys overlap, so no outline can be moved in as a whole. Each polygon loses what is near the
//! walls that can be walked to from it, and one that is near none stays as it is.

use std::collections::HashMap;

use glam::DVec2;

use crate::fields::outline::{QUANTUM, Ring, capsule, without};
use crate::geometry::Triangulation;
use crate::geometry::polygon::nearest_on;
use crate::level::mesh::Polygons;

/// A capsule's facets stand out by less than this many radii.
const REACH: f64 = 1.1;
/// Two polygons round the place where a capsule crosses their edge to within this of each other.
const SAME: f64 = 3.0 * QUANTUM;

pub(super) fn carve(polygons: Polygons, radius: f64) -> Polygons {
    if radius == 0.0 {
        return polygons;
    }
    let mut cutters = vec![Vec::<Ring>::new(); polygons.faces.len()];
    for (polygon, wall) in polygons.rim() {
        let wall = polygons.ends(wall);
        let near =
            polygons.flood(polygon, |side| distance(wall, polygons.ends(side)) < REACH * radius);
        near.into_iter().for_each(|polygon| cutters[polygon as usize].push(capsule(wall, radius)));
    }
    let mut vertices = Vertices { points: polygons.vertices.clone(), on_edges: HashMap::new() };
    let mut pieces = Vec::new();
    for (polygon, cutters) in polygons.ids().zip(&cutters) {
        let face = polygons.faces[polygon as usize];
        if cutters.is_empty() {
            pieces.push((face, polygons.corners(polygon).collect()));
            continue;
        }
        for corners in polygons.triangles(polygon) {
            let outline: Ring =
                corners.iter().map(|&corner| polygons.vertices[corner as usize]).collect();
            let left = Triangulation::of(&without(&[outline], cutters));
            let numbers: Vec<_> =
                left.vertices.iter().map(|&point| vertices.number(point, &corners)).collect();
            let triangles =
                left.triangles.iter().map(|triangle| triangle.map(|own| numbers[own as usize]));
            pieces.extend(
                triangles
                    .filter(|[a, b, c]| a != b && b != c && c != a)
                    .map(|triangle| (face, triangle.into())),
            );
        }
    }
    Polygons::link(vertices.points, pieces.into_iter())
}

/// Between two edges that do not cross.
fn distance(a: [DVec2; 2], b: [DVec2; 2]) -> f64 {
    let from_ends = |ends: [DVec2; 2], other| ends.map(|end| nearest_on(other, end).distance(end));
    [from_ends(a, b), from_ends(b, a)].as_flattened().iter().copied().fold(f64::INFINITY, f64::min)
}

struct Vertices {
    points: Vec<DVec2>,
    /// The new ones on each old edge, which the triangles on its two sides must share.
    on_edges: HashMap<[u32; 2], Vec<u32>>,
}

impl Vertices {
    /// Finds or adds a point of a triangle.
    fn number(&mut self, point: DVec2, corners: &[u32]) -> u32 {
        let at = |vertex: u32| self.points[vertex as usize];
        let edges = [[0, 1], [1, 2], [2, 0]]
            .map(|[a, b]| [corners[a].min(corners[b]), corners[a].max(corners[b])]);
        let touched: Vec<_> = edges
            .into_iter()
            .filter(|edge| nearest_on(edge.map(at), point).distance(point) <= SAME)
            .collect();
        let known = corners
            .iter()
            .chain(touched.iter().filter_map(|edge| self.on_edges.get(edge)).flatten());
        if let Some(&same) = known.into_iter().find(|&&other| at(other).distance(point) <= SAME) {
            return same;
        }
        let number = self.points.len() as u32;
        touched.into_iter().for_each(|edge| self.on_edges.entry(edge).or_default().push(number));
        self.points.push(point);
        number
    }
}
