//! A door beside a straight wall has a corner on one side only. Triangles would reach through it
//! from room to room, and leave no portal across it. So the wall gets a vertex opposite that corner.

use std::collections::HashMap;

use glam::DVec2;

use super::outline::Ring;
use crate::geometry::Triangulation;

/// Each pass finds one door along each piece of wall, and so halves the pieces.
const PASSES: usize = 4;

pub(crate) fn triangulate_with_posts(mut rings: Vec<Ring>) -> Triangulation {
    let mut triangulation = Triangulation::of(&rings);
    for _ in 0..PASSES {
        let posts = posts(&triangulation);
        let count = |rings: &[Ring]| rings.iter().map(Vec::len).sum::<usize>();
        let before = count(&rings);
        for ring in &mut rings {
            let edges = ring.iter().zip(ring.iter().cycle().skip(1));
            *ring = edges
                .flat_map(|(&from, &to)| [Some(from), posts.get(&key(from, to)).copied()])
                .flatten()
                .collect();
        }
        if count(&rings) == before {
            break;
        }
        triangulation = Triangulation::of(&rings);
    }
    triangulation
}

fn key(from: DVec2, to: DVec2) -> [u64; 4] {
    [from.x, from.y, to.x, to.y].map(f64::to_bits)
}

/// By edge, the foot of each flat triangle's tip. Only along an axis is that exactly on the edge.
fn posts(Triangulation { vertices, triangles }: &Triangulation) -> HashMap<[u64; 4], DVec2> {
    let turns = triangles.iter().flat_map(|&[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]]);
    let post = |[from, to, tip]: [DVec2; 3]| {
        let foot = tip.clamp(from.min(to), from.max(to));
        let is_flat = tip.distance(foot) < foot.distance(from).min(foot.distance(to));
        (from.cmpeq(to).any() && is_flat).then(|| (key(from, to), foot))
    };
    turns.filter_map(|corners| post(corners.map(|vertex| vertices[vertex as usize]))).collect()
}
