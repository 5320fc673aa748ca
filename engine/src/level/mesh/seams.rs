//! Where two faces were meant to be joined and are not: T-junctions, and edges that nearly meet.

use std::collections::BTreeSet;

use glam::DVec3;
use rstar::primitives::{GeomWithData, Line};
use rstar::{AABB, RTree};

use super::faces::Edge;
use super::floor_mesh::WorkBudget;
use super::{FloorMesh, MeshError, Problem, ProblemKind};

/// Edges that face each other agree more than this, as a cosine.
const FACING: f64 = 0.95;

/// Edges by their places in the rim.
pub type EdgeTree = RTree<GeomWithData<Line<[f64; 3]>, usize>>;

impl FloorMesh {
    pub(super) fn rim_tree(&self, is_wanted: impl Fn(&Edge) -> bool) -> EdgeTree {
        let entry = |(index, &edge): (usize, &Edge)| {
            let [from, to] = self.faces.ends(edge).map(Into::into);
            GeomWithData::new(Line::new(from, to), index)
        };
        RTree::bulk_load(
            self.joins
                .rim
                .iter()
                .enumerate()
                .filter(|(_, edge)| is_wanted(edge))
                .map(entry)
                .collect(),
        )
    }

    pub(super) fn bad_seams(&self, budget: &mut WorkBudget) -> Result<Vec<Problem>, MeshError> {
        let (tree, reach) = (self.rim_tree(|_| true), self.scale.seam);
        let (mut problems, mut junctions) = (Vec::new(), BTreeSet::new());
        for (index, &edge) in self.joins.rim.iter().enumerate() {
            let [from, to] = self.faces.ends(edge);
            let around =
                AABB::from_corners((from.min(to) - reach).into(), (from.max(to) + reach).into());
            let mut others: Vec<_> =
                tree.locate_in_envelope_intersecting(&around).map(|found| found.data).collect();
            budget.spend(others.len())?;
            others.sort_unstable();
            for (other_index, other) in
                others.into_iter().map(|index| (index, self.joins.rim[index]))
            {
                if other.face == edge.face {
                    continue;
                }
                problems.extend((other_index > index).then(|| self.seam(edge, other)).flatten());
                for corner in other
                    .ends
                    .into_iter()
                    .filter(|&corner| self.is_within(corner, edge) && junctions.insert(corner))
                {
                    let (faces, line) = ([other.face, edge.face], [from, to].map(DVec3::truncate));
                    problems.push(self.problem(
                        (ProblemKind::TJunction, 0.0),
                        &faces,
                        self.faces.points[corner as usize],
                        [line],
                    ));
                }
            }
        }
        Ok(problems)
    }

    fn is_within(&self, corner: u32, edge: Edge) -> bool {
        let (point, ends) = (self.faces.points[corner as usize], self.faces.ends(edge));
        !edge.ends.contains(&corner) && nearest_on(ends, point).distance(point) <= self.scale.weld
    }

    fn seam(&self, edge: Edge, other: Edge) -> Option<Problem> {
        let (ends @ [from, to], other_ends) = (self.faces.ends(edge), self.faces.ends(other));
        let [way, back] =
            [ends, other_ends].map(|[from, to]| (to - from).truncate().normalize_or_zero());
        // The stretch of this edge that the other lies beside, and what is opposite its two ends.
        let stretch @ [start, end] = other_ends.map(|end| nearest_on([from, to], end));
        let gaps = stretch.map(|point| nearest_on(other_ends, point) - point);
        let gap = gaps[0].length().max(gaps[1].length());
        let is_over_floor = gaps.iter().all(|gap| way.perp_dot(gap.truncate()) >= -self.scale.weld)
            && gaps.iter().any(|gap| way.perp_dot(gap.truncate()) > 2.0 * self.scale.weld);
        let is_open =
            (self.scale.weld..=self.scale.seam).contains(&gap) && start.distance(end) > 2.0 * gap;
        (way.dot(back) < -FACING && is_open && !is_over_floor).then(|| {
            let at = start.midpoint(end) + gaps[0].midpoint(gaps[1]) / 2.0;
            self.problem(
                (ProblemKind::Seam, gap),
                &[edge.face, other.face],
                at,
                [stretch.map(DVec3::truncate)],
            )
        })
    }
}

pub fn nearest_on([from, to]: [DVec3; 2], point: DVec3) -> DVec3 {
    Line::new(from.to_array(), to.to_array()).nearest_point(&point.to_array()).into()
}
