//! Joins triangles into convex polygons, after Hertel and Mehlhorn: an edge goes if both its ends
//! stay convex. The longest go first, which leaves the short ones, such as doorways, as portals.
//!
//! No vertex is ever dropped, even from a straight side, so there are no T-junctions.

use std::cmp::Reverse;

use super::PolygonId;
use super::polygon::Corner;
use crate::geometry::{Random, Triangulation};

/// The order in which edges of one length go.
#[derive(Clone, Copy)]
pub(super) enum TieOrder {
    AsListed,
    /// For triangles that are sorted by place. Polygons would all lean one way, and paths be longer.
    Scrambled,
}

/// One side of an edge, in the loop round its polygon.
#[derive(Clone, Copy)]
struct HalfEdge {
    from: u32,
    previous: u32,
    next: u32,
    twin: Option<u32>,
    is_removed: bool,
}

/// All the polygons' corners in one list, and where each polygon starts in it, with the end last.
pub(super) fn merge(triangulation: &Triangulation, order: TieOrder) -> (Vec<Corner>, Vec<u32>) {
    let mut edges = half_edges(triangulation);
    let start =
        |edges: &[HalfEdge], edge: u32| triangulation.vertices[edges[edge as usize].from as usize];

    // The bits of a positive number sort as it does.
    let ranked = |(edge, own): (u32, &HalfEdge)| {
        let twin = own.twin.filter(|&twin| twin > edge)?;
        let (from, to) = (start(&edges, edge), start(&edges, twin));
        let tie = match order {
            TieOrder::AsListed => 0,
            TieOrder::Scrambled => {
                Random::new((from + to).x.to_bits(), (from + to).y.to_bits()).bits()
            }
        };
        Some((Reverse(from.distance_squared(to).to_bits()), tie, edge, twin))
    };
    let mut shared: Vec<_> = (0..).zip(&edges).filter_map(ranked).collect();
    shared.sort_unstable();
    for (_, _, edge, twin) in shared {
        let (own, other) = (edges[edge as usize], edges[twin as usize]);
        let joints = [(own.previous, other.next), (other.previous, own.next)];
        let stays_convex = |&(arriving, leaving): &(u32, u32)| {
            let (before, corner) = (start(&edges, arriving), start(&edges, leaving));
            let after = start(&edges, edges[leaving as usize].next);
            let (inward, onward) = (corner - before, after - corner);
            inward.perp_dot(onward) > 0.0
                || inward.perp_dot(onward) == 0.0 && inward.dot(onward) > 0.0
        };
        if joints.iter().all(stays_convex) {
            for (arriving, leaving) in joints {
                (edges[arriving as usize].next, edges[leaving as usize].previous) =
                    (leaving, arriving);
            }
            (edges[edge as usize].is_removed, edges[twin as usize].is_removed) = (true, true);
        }
    }
    loops(&edges)
}

fn half_edges(triangulation: &Triangulation) -> Vec<HalfEdge> {
    let turned = |edge: u32, by: u32| edge / 3 * 3 + (edge + by) % 3;
    let sides = triangulation.triangles.as_flattened().iter().zip(triangulation.sides_across());
    let half_edge = |(edge, (&from, twin))| HalfEdge {
        from,
        previous: turned(edge, 2),
        next: turned(edge, 1),
        twin,
        is_removed: false,
    };
    (0..).zip(sides).map(half_edge).collect()
}

fn loops(edges: &[HalfEdge]) -> (Vec<Corner>, Vec<u32>) {
    let (mut owners, mut order, mut starts) = (vec![None; edges.len()], Vec::new(), vec![0]);
    for first in (0..edges.len()).filter(|&edge| !edges[edge].is_removed) {
        let mut edge = first;
        while owners[edge].is_none() {
            owners[edge] = Some(PolygonId(starts.len() as u32 - 1));
            order.push(edge);
            edge = edges[edge].next as usize;
        }
        if starts.last() != Some(&(order.len() as u32)) {
            starts.push(order.len() as u32);
        }
    }
    let corner = |edge: usize| Corner {
        vertex: edges[edge].from,
        across: edges[edge].twin.and_then(|twin| owners[twin as usize]),
    };
    (order.into_iter().map(corner).collect(), starts)
}
