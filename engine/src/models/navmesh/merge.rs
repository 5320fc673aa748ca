//! Joins triangles into convex polygons, after Hertel and Mehlhorn: an edge goes if both its ends
//! stay convex. The longest go first, which leaves the short ones, such as doorways, as portals.
//!
//! No vertex is ever dropped, even from a straight side, so there are no T-junctions.

use std::collections::HashMap;

use super::PolygonId;
use super::polygon::Corner;
use crate::geometry::Triangulation;

/// One side of an edge, in the loop round its polygon.
#[derive(Clone, Copy)]
struct HalfEdge {
    from: u32,
    previous: usize,
    next: usize,
    twin: Option<usize>,
    is_removed: bool,
}

/// All the polygons' corners in one list, and where each polygon starts in it, with the end last.
pub(super) fn merge(triangulation: &Triangulation) -> (Vec<Corner>, Vec<u32>) {
    let mut edges = half_edges(&triangulation.triangles);
    let start = |edges: &[HalfEdge], edge: usize| triangulation.vertices[edges[edge].from as usize];

    let mut shared: Vec<_> = (0..edges.len())
        .filter_map(|edge| Some((edge, edges[edge].twin.filter(|&twin| twin > edge)?)))
        .collect();
    let length =
        |&(edge, twin): &(usize, usize)| start(&edges, edge).distance_squared(start(&edges, twin));
    shared.sort_by(|a, b| length(b).total_cmp(&length(a)));
    for (edge, twin) in shared {
        let joints = [(edge, twin), (twin, edge)]
            .map(|(own, other)| (edges[own].previous, edges[other].next));
        let stays_convex = |&(arriving, leaving): &(usize, usize)| {
            let [before, corner, after] =
                [arriving, leaving, edges[leaving].next].map(|edge| start(&edges, edge));
            let (inward, onward) = (corner - before, after - corner);
            inward.perp_dot(onward) > 0.0
                || inward.perp_dot(onward) == 0.0 && inward.dot(onward) > 0.0
        };
        if joints.iter().all(stays_convex) {
            for (arriving, leaving) in joints {
                (edges[arriving].next, edges[leaving].previous) = (leaving, arriving);
            }
            (edges[edge].is_removed, edges[twin].is_removed) = (true, true);
        }
    }
    loops(&edges)
}

fn half_edges(triangles: &[[u32; 3]]) -> Vec<HalfEdge> {
    let vertices = triangles.as_flattened();
    let turned = |edge: usize, by: usize| edge / 3 * 3 + (edge + by) % 3;
    let ends = |edge: usize| (vertices[edge], vertices[turned(edge, 1)]);
    let by_ends: HashMap<_, _> = (0..vertices.len()).map(|edge| (ends(edge), edge)).collect();
    let half_edge = |edge| {
        let (from, to) = ends(edge);
        let twin = by_ends.get(&(to, from)).copied();
        HalfEdge { from, previous: turned(edge, 2), next: turned(edge, 1), twin, is_removed: false }
    };
    (0..vertices.len()).map(half_edge).collect()
}

fn loops(edges: &[HalfEdge]) -> (Vec<Corner>, Vec<u32>) {
    let (mut owners, mut order, mut starts) = (vec![None; edges.len()], Vec::new(), vec![0]);
    for first in (0..edges.len()).filter(|&edge| !edges[edge].is_removed) {
        let mut edge = first;
        while owners[edge].is_none() {
            owners[edge] = Some(PolygonId(starts.len() as u32 - 1));
            order.push(edge);
            edge = edges[edge].next;
        }
        if starts.last() != Some(&(order.len() as u32)) {
            starts.push(order.len() as u32);
        }
    }
    let corner = |edge: usize| Corner {
        vertex: edges[edge].from,
        across: edges[edge].twin.and_then(|twin| owners[twin]),
    };
    (order.into_iter().map(corner).collect(), starts)
}
