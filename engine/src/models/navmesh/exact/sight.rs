//! The corners in sight of a point, found by following narrowing cones from portal to portal.
//!
//! A cone with no width is dropped. What lies along it is seen from the corner that it grazes.

use glam::DVec2;

use super::HeldPoint;
use super::corners::Corners;
use crate::models::navmesh::surface::TOLERANCE;
use crate::models::navmesh::{Mesh, PolygonId};

/// What is seen of a polygon: all between two directions, the second anticlockwise of the first.
#[derive(Clone, Copy)]
struct Cone {
    polygon: PolygonId,
    sides: [DVec2; 2],
}

pub(super) struct Sight {
    /// The corners that the latest look found a path could bend at, and how far each is.
    seen: Vec<(u32, f64)>,
    is_seen: Vec<bool>,
    cones: Vec<Cone>,
}

impl Sight {
    pub fn new(corners: &Corners) -> Self {
        Self { seen: Vec::new(), is_seen: vec![false; corners.all.len()], cones: Vec::new() }
    }

    /// The corners that a path from a place can first bend at, unless the goal itself is in sight.
    pub fn towards(
        &mut self,
        from: &HeldPoint,
        goal: Option<&HeldPoint>,
        mesh: &Mesh,
        corners: &Corners,
    ) -> Option<&[(u32, f64)]> {
        (!self.look((from.point, &from.polygons), goal, |_| true, mesh, corners))
            .then_some(&self.seen)
    }

    /// The corners that a path can bend at next, after one.
    pub fn beyond(&mut self, corner: u32, mesh: &Mesh, corners: &Corners) -> &[(u32, f64)] {
        let own = &corners.all[corner as usize];
        self.look((own.spot.point, &own.fan), None, |way| own.is_tangent(way), mesh, corners);
        self.seen.retain(|&(other, _)| other != corner);
        self.is_seen[corner as usize] = false;
        &self.seen
    }

    /// Says whether it has seen the goal. The ways that `is_wanted` refuses must be one narrow wedge.
    #[inline]
    fn look(
        &mut self,
        (eye, homes): (DVec2, &[PolygonId]),
        goal: Option<&HeldPoint>,
        is_wanted: impl Fn(DVec2) -> bool,
        mesh: &Mesh,
        corners: &Corners,
    ) -> bool {
        let Self { seen, is_seen, cones } = self;
        seen.drain(..).for_each(|(corner, _)| is_seen[corner as usize] = false);
        cones.clear();
        let mut see = |own: usize, way: DVec2| {
            if let Some(number) = corners.numbers[own]
                && corners.all[number as usize].is_tangent(way)
                && is_wanted(way)
                && !std::mem::replace(&mut is_seen[number as usize], true)
            {
                seen.push((number, way.length()));
            }
        };
        let goal_in = |polygon| {
            goal.filter(|goal| goal.polygons.contains(&polygon)).map(|goal| goal.point - eye)
        };
        for &home in homes {
            if goal_in(home).is_some() {
                return true;
            }
            for (edge, own) in mesh.at(home).edges().zip(mesh.starts[home.index()] as usize..) {
                see(own, edge.from - eye);
                let beyond =
                    edge.across.filter(|other| !homes.contains(other) && edge.side(eye) > 0.0);
                cones.extend(
                    beyond.map(|polygon| Cone { polygon, sides: [edge.from - eye, edge.to - eye] }),
                );
            }
        }
        while let Some(Cone { polygon, sides: [right, left] }) = cones.pop() {
            if !is_wanted(right) && !is_wanted(left) {
                continue;
            }
            let within = |way: DVec2| [right.perp_dot(way), way.perp_dot(left)];
            let is_in_view = |[from_right, from_left]: [f64; 2]| {
                from_right.min(from_left) >= -TOLERANCE * TOLERANCE
            };
            if goal_in(polygon).map(within).is_some_and(is_in_view) {
                return true;
            }
            let (first, sides) =
                (mesh.starts[polygon.index()] as usize, mesh.at(polygon).corners());
            let way_to = |index: usize| mesh.vertices[sides[index].vertex as usize] - eye;
            let (mut previous, mut from) = (sides.len() - 1, way_to(sides.len() - 1));
            let mut from_within = within(from);
            for index in 0..sides.len() {
                let to = way_to(index);
                let to_within = within(to);
                if is_in_view(to_within) {
                    see(first + index, to);
                }
                // A portal that faces away from the eye, and of which the cone covers a part.
                if let Some(polygon) = sides[previous].across
                    && to_within[0] > 0.0
                    && from_within[1] > 0.0
                    && from.perp_dot(to) > 0.0
                {
                    let sides = [
                        if from_within[0] > 0.0 { from } else { right },
                        if to_within[1] > 0.0 { to } else { left },
                    ];
                    cones.push(Cone { polygon, sides });
                }
                (previous, from, from_within) = (index, to, to_within);
            }
        }
        false
    }
}
