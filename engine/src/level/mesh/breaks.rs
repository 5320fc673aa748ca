//! Why no path leads from one face to another.

use glam::{DVec2, DVec3};

use super::faces::Edge;
use super::seams::{EdgeTree, nearest_on};
use super::{FloorMesh, Problem, ProblemKind};
use crate::geometry::polygon::nearest_on as nearest_in_plan;

/// A step from one edge of the rim to another.
#[derive(Clone, Copy)]
struct Leap {
    edges: [Edge; 2],
    ends: [DVec3; 2],
}

impl Leap {
    fn length(&self) -> f64 {
        self.ends[0].distance(self.ends[1])
    }
}

impl FloorMesh {
    /// Where the island of one face comes nearest to the next on the way to another's. That is the
    /// island which leaves least to leap, from the first to it and from it to the last.
    fn nearest_leap(&self, from: u32, to: u32) -> Option<Leap> {
        let island = |edge: &Edge| self.joins.island_of[edge.face as usize];
        let [first, last] = [from, to].map(|face| self.joins.island_of[face as usize]);
        if first == last {
            return None;
        }
        let [outward, homeward] =
            [first, last].map(|own| self.leaps_from(|edge| island(edge) == own));
        let rest = |leap: &Leap| match island(&leap.edges[1]) {
            other if other == last => 0.0,
            other => homeward[other as usize]
                .map_or(f64::INFINITY, |leap| leap.length() + self.scale.weld),
        };
        let cost = |leap: &Leap| leap.length() + rest(leap);
        outward.into_iter().flatten().min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    /// The two sides of that leap as seen from above, in the middle of the edges that face each other. Where the
    /// break is as narrow beside the point that an agent stands on, it is given there.
    pub(super) fn break_sides(&self, from: u32, to: u32, stand: DVec3) -> Option<[DVec3; 2]> {
        let leap = self.nearest_leap(from, to)?;
        let [own, other] = leap.edges.map(|side| {
            let island = |edge: &Edge| self.joins.island_of[edge.face as usize];
            self.rim_tree(|edge| island(edge) == island(&side))
        });
        let nearest = |tree: &EdgeTree, point: DVec3| {
            let edge = self.joins.rim
                [tree.nearest_neighbors(&point.to_array()).into_iter().map(|it| it.data).min()?];
            Some(nearest_on(self.faces.ends(edge), point))
        };
        let far = nearest(&other, stand)?;
        let beside = [nearest(&own, far)?, far];
        let [near, far] = leap.edges.map(|edge| self.faces.ends(edge));
        let middle = nearest_on(near, far[0]).midpoint(nearest_on(near, far[1]));
        let sides = [middle, nearest_on(far, middle)];
        let is_narrow = |sides: &[DVec3; 2]| sides[0].distance(sides[1]) <= 1.25 * leap.length();
        let sides = Some(sides).filter(is_narrow).unwrap_or(leap.ends);
        let is_much_nearer = 3.0 * beside[0].distance(stand) < sides[0].distance(stand);
        Some(if is_narrow(&beside) && is_much_nearer { beside } else { sides })
    }

    /// That leap as a problem of the mesh.
    pub(crate) fn nearest_break(&self, from: u32, to: u32) -> Option<Problem> {
        let island = |edge: &Edge| self.joins.island_of[edge.face as usize];
        let leap = self.nearest_leap(from, to)?;
        let (at, faces) = (leap.ends[0].midpoint(leap.ends[1]), leap.edges.map(|edge| edge.face));
        let islands =
            |problem: &Problem| [0, 1].map(|end| self.joins.island_of[problem.faces[end] - 1]);
        let [near, far] = leap.edges.each_ref().map(island);
        let ground = self.top.ground(at.truncate());
        let known = self
            .problems
            .iter()
            .filter(|problem| matches!(problem.kind, ProblemKind::Seam | ProblemKind::TJunction));
        let known = known.filter(|problem| [[near, far], [far, near]].contains(&islands(problem)));
        let known = known
            .min_by(|a, b| ground.distance(a.at.into()).total_cmp(&ground.distance(b.at.into())));
        let gap = || {
            self.problem(
                (ProblemKind::Seam, leap.length()),
                &faces,
                at,
                [leap.ends.map(DVec3::truncate)],
            )
        };
        Some(known.cloned().unwrap_or_else(gap))
    }

    /// For each other island, the shortest leap to it from some edges.
    fn leaps_from(&self, is_own: impl Fn(&Edge) -> bool) -> Vec<Option<Leap>> {
        let [own, others] =
            [true, false].map(|wanted| self.rim_tree(|edge| is_own(edge) == wanted));
        let mut shortest = vec![None::<Leap>; self.islands()];
        for &edge in &self.joins.rim {
            let Some(mut leap) = self.leap(edge, if is_own(&edge) { &others } else { &own }) else {
                continue;
            };
            if !is_own(&edge) {
                leap.edges.reverse();
                leap.ends.reverse();
            }
            let known = &mut shortest[self.joins.island_of[leap.edges[1].face as usize] as usize];
            *known = known.filter(|known| known.length() <= leap.length()).or(Some(leap));
        }
        shortest
    }

    /// From where an edge starts to the nearest of some others.
    fn leap(&self, edge: Edge, tree: &EdgeTree) -> Option<Leap> {
        let from = self.faces.ends(edge)[0];
        let other = self.joins.rim
            [tree.nearest_neighbors(&from.to_array()).into_iter().map(|found| found.data).min()?];
        Some(Leap { edges: [edge, other], ends: [from, nearest_on(self.faces.ends(other), from)] })
    }

    /// The narrowest gap for a radius that a way passes through, by its waypoints on some storeys.
    pub(crate) fn narrowest_on(
        &self,
        way: &[DVec2],
        storeys: &[usize],
        radius: f64,
    ) -> Option<Problem> {
        let is_crossed = |gap: &Problem| {
            let line = gap.lines[0].map(DVec2::from);
            let crosses = |leg: &[DVec2]| {
                let [from, to] = [leg[0], leg[1]];
                let [near, far] =
                    [from, to].map(|point| (line[1] - line[0]).perp_dot(point - line[0]));
                let point = if near == far {
                    from
                } else {
                    from.lerp(to, (near / (near - far)).clamp(0.0, 1.0))
                };
                nearest_in_plan(line, point).distance(point) <= self.scale.weld
            };
            storeys.contains(&gap.storey) && way.windows(2).any(crosses)
        };
        self.narrow_gaps(radius).into_iter().find(is_crossed)
    }
}
