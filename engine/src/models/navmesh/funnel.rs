//! The funnel: pulls a path taut within its corridor, so that it bends only at corners.

use glam::DVec2;

use super::locator::MeshPoint;
use super::polygon::PolygonEdge;
use super::surface::TOLERANCE;
use super::{Mesh, PolygonId};
use crate::fields::outline::nearest_on;

/// An apex this near the line through two corners is on it.
const ROUNDING: f64 = 1e-10;

/// The start, the bends and the end, each with the polygon that the path goes on in.
pub(super) fn pull_taut(
    mesh: &Mesh,
    corridor: &[PolygonId],
    start: DVec2,
    end: DVec2,
) -> Vec<MeshPoint> {
    // Either end may lie a hair off the mesh, from where a gate can seem to face the wrong way.
    let (given, last) = ([start, end], corridor[corridor.len() - 1]);
    let (start, end) = (mesh.at(corridor[0]).nearest(start), mesh.at(last).nearest(end));
    let portal = |pair: &[PolygonId]| mesh.at(pair[0]).portal_to(pair[1]);
    // A portal that the start lies on would open the funnel by half a turn, where sides are lost.
    let mut gates: Vec<_> =
        corridor.windows(2).filter_map(portal).skip_while(|portal| portal.touches(start)).collect();
    gates.push(PolygonEdge { from: end, to: end, across: Some(last) });

    let mut bends = vec![MeshPoint { point: start, polygon: corridor[0] }];
    let mut first = 0;
    while let Some((passed, corner)) = next_bend(bends[bends.len() - 1].point, &gates[first..]) {
        first += passed + 1;
        add_bend(
            &mut bends,
            MeshPoint { point: corner, polygon: gates[first - 1].across.unwrap_or_default() },
        );
    }
    add_bend(&mut bends, MeshPoint { point: end, polygon: last });
    let count = bends.len();
    (bends[0].point, bends[count - 1].point) = given.into();
    bends
}

/// Narrows the view from the apex gate by gate. When a gate lies wholly beyond one side, that side's
/// corner is the next bend; it is returned with the index of its gate.
fn next_bend(apex: DVec2, gates: &[PolygonEdge]) -> Option<(usize, DVec2)> {
    let turn = |from: DVec2, to: DVec2| {
        let turn = (from - apex).perp_dot(to - apex);
        if turn * turn <= ROUNDING * ROUNDING * from.distance_squared(to) { 0.0 } else { turn }
    };
    let (mut left, mut right) = ((0, apex), (0, apex));
    for (index, gate) in gates.iter().enumerate() {
        if turn(right.1, gate.from) >= 0.0 {
            if turn(left.1, gate.from) > 0.0 {
                return Some(left);
            }
            right = (index, gate.from);
        }
        if turn(left.1, gate.to) <= 0.0 {
            if turn(right.1, gate.to) < 0.0 {
                return Some(right);
            }
            left = (index, gate.to);
        }
    }
    None
}

/// A corner that the path only grazes is no bend.
pub(super) fn add_bend(bends: &mut Vec<MeshPoint>, next: MeshPoint) {
    if let [.., before, last] = bends[..]
        && nearest_on([before.point, next.point], last.point).distance(last.point) <= TOLERANCE
    {
        bends.pop();
    }
    bends.push(next);
}
