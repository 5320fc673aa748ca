//! Keeping to a path while the crowd pushes.

use glam::DVec2;

use super::locator::MeshPoint;
use super::surface::MeshWalk;
use super::{Mesh, Path};
use crate::fields::outline::nearest_on;

/// An agent this near its leg of the path is on it, and need not look where it is going.
const ON_COURSE: f64 = 0.02;
/// How far an agent goes back for a corner that it has been pushed behind.
const STEP_BACK: f64 = 1.0;

/// An agent's place along its path.
#[derive(Clone, Copy)]
pub(super) struct PathCursor<'a> {
    pub path: &'a Path,
    /// The index of the node that it heads for.
    pub next: usize,
}

impl PathCursor<'_> {
    fn node(self, index: usize) -> Option<DVec2> {
        self.path.nodes().get(index).map(|node| node.position.into())
    }

    fn waypoint(self) -> DVec2 {
        self.path.nodes()[self.next].position.into()
    }

    /// Which node to head for from a spot: the one after as soon as that is in sight, since a crowd
    /// cannot all touch the same corner. `None` if the path is lost.
    pub fn next_waypoint(
        mut self,
        at: MeshPoint,
        stride: f64,
        mesh: &Mesh,
        walk: &mut MeshWalk,
    ) -> Option<usize> {
        let before = self.node(self.next.saturating_sub(1))?;
        let is_on_course =
            nearest_on([before, self.waypoint()], at.point).distance(at.point) <= ON_COURSE;
        if is_on_course && at.point.distance(self.waypoint()) > 2.0 * stride {
            return Some(self.next);
        }
        // A goal may lie a hair off the mesh, where nothing could see it.
        let mut sees = |index: usize| {
            let node = self.path.nodes().get(index);
            node.is_some_and(|node| {
                let point = mesh.at(node.polygon).nearest(node.position.into());
                walk.reaches(mesh, at, MeshPoint { point, polygon: node.polygon })
            })
        };
        let first = self.next;
        while sees(self.next + 1) {
            self.next += 1;
        }
        if self.next > first || is_on_course || sees(self.next) {
            return Some(self.next);
        }
        (first > 1 && at.point.distance(before) <= STEP_BACK && sees(first - 1)).then(|| first - 1)
    }

    /// Where one stride along the path leads.
    pub fn ahead(self, mut from: DVec2, mut stride: f64) -> DVec2 {
        for waypoint in (self.next..).map_while(|index| self.node(index)) {
            let leg = from.distance(waypoint);
            if leg > stride {
                return from.lerp(waypoint, stride / leg);
            }
            (from, stride) = (waypoint, stride - leg);
        }
        from
    }

    pub fn remaining(self, from: DVec2) -> f64 {
        from.distance(self.waypoint()) + self.path.length() - self.path.nodes()[self.next].distance
    }
}
