//! The queries that the diagnosis makes of a mesh, whose ends may lie a little off it.

use glam::DVec2;
use rstar::RTree;

use super::{Mesh, PathFinder};

/// The rim of an island is sampled this many cells apart.
const RIM_STEP: f64 = 0.25;
/// Of breaks that are about as wide, the one most nearly on the way is chosen. A cell of width
/// counts as much as this many of detour.
const WIDTH_WEIGHT: f64 = 200.0;

impl Mesh {
    /// The corners of a short way between the points of the mesh that are nearest to two of the sheets.
    pub(crate) fn way_between(&self, ends: [DVec2; 2]) -> Option<Vec<DVec2>> {
        let [from, to] = [self.nearest(ends[0])?, self.nearest(ends[1])?];
        let [from, to] = [from, to].map(|end| (end.point, vec![end.polygon]));
        let path = PathFinder::default().find_from(self, from, to).ok()?;
        Some(path.waypoints().map(DVec2::from).collect())
    }

    /// Where the islands of two points come nearest to each other: a point on each.
    pub(crate) fn break_between(&self, ends: [DVec2; 2]) -> Option<[DVec2; 2]> {
        let rim = |end: DVec2| {
            let island = self.topology.island(self.nearest(end)?.polygon);
            let own = self.polygons().filter(move |own| self.topology.island(own.id()) == island);
            let sides = own.flat_map(|polygon| polygon.sides()).filter(|side| side.1.is_none());
            Some(sides.flat_map(|(side, _)| {
                let [from, to] = side.map(DVec2::from);
                let steps = (from.distance(to) / RIM_STEP).ceil();
                (0..steps as u32).map(move |step| from.lerp(to, f64::from(step) / steps))
            }))
        };
        let far_side = RTree::bulk_load(rim(ends[1])?.map(<[f64; 2]>::from).collect());
        let pairs = rim(ends[0])?
            .filter_map(|near| Some([near, (*far_side.nearest_neighbor(&near.into())?).into()]));
        let cost = |[near, far]: &[DVec2; 2]| {
            WIDTH_WEIGHT * near.distance(*far) + ends[0].distance(*near) + far.distance(ends[1])
        };
        pairs.min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }
}
