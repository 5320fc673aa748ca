//! Carries paths over to a new mesh. Most of a crowd's legs are shared, so each is traced only once.

use rustc_hash::FxHashMap;

use super::locator::{MeshPoint, SLACK};
use super::surface::MeshWalk;
use super::{Mesh, Path, PolygonId};

/// A straight line that is clear on the new mesh.
struct TracedLeg {
    /// The bits of the waypoint that it heads for.
    to: [u64; 2],
    end: MeshPoint,
    /// The polygons that it enters.
    polygons: Vec<PolygonId>,
    /// The leg that last came after it. Paths that have met seldom part, so this spares most a search.
    onward: Option<usize>,
}

#[derive(Default)]
pub(super) struct TracedLegs {
    legs: Vec<TracedLeg>,
    /// The number of each, by its ends. A line that is blocked has none.
    by_ends: FxHashMap<(PolygonId, [[u64; 2]; 2]), Option<usize>>,
    /// The legs of the path in hand.
    taken: Vec<usize>,
    walk: MeshWalk,
}

impl TracedLegs {
    /// The rest of a path, from a spot to a node and onwards, if it is still clear.
    pub fn carry_over(
        &mut self,
        path: &Path,
        next: usize,
        from: MeshPoint,
        mesh: &Mesh,
    ) -> Option<Path> {
        self.taken.clear();
        for node in &path.nodes()[next..] {
            let before = self.taken.last().copied();
            let usual = before.and_then(|before| self.legs[before].onward);
            let leg = match usual
                .filter(|&leg| self.legs[leg].to == node.position.map(f64::to_bits))
            {
                Some(leg) => leg,
                None => {
                    self.trace(mesh, before.map_or(from, |leg| self.legs[leg].end), node.position)?
                }
            };
            before.into_iter().for_each(|before| self.legs[before].onward = Some(leg));
            self.taken.push(leg);
        }
        let legs = || self.taken.iter().map(|&leg| &self.legs[leg]);
        let bends = Vec::from_iter([from].into_iter().chain(legs().map(|leg| leg.end)));
        let mut corridor =
            Vec::with_capacity(1 + legs().map(|leg| leg.polygons.len()).sum::<usize>());
        corridor.push(from.polygon);
        legs().for_each(|leg| corridor.extend(&leg.polygons));
        let raw = bends.iter().map(|bend| bend.point).collect();
        Some(Path::new(bends, raw, corridor).ending_towards(path.goal().heading))
    }

    fn trace(&mut self, mesh: &Mesh, from: MeshPoint, to: [f64; 2]) -> Option<usize> {
        // A waypoint does not say which storey it is on, so there the path is searched for again.
        if mesh.sheets.are_several() {
            return None;
        }
        let ends = [from.point.into(), to].map(|end| end.map(f64::to_bits));
        *self.by_ends.entry((from.polygon, ends)).or_insert_with(|| {
            let point = mesh.nearest_within(to.into(), SLACK)?.point;
            let mut polygons = self.walk.trace(mesh, from, point)?;
            let end = MeshPoint { point, polygon: *polygons.last()? };
            polygons.remove(0);
            self.legs.push(TracedLeg { to: ends[1], end, polygons, onward: None });
            Some(self.legs.len() - 1)
        })
    }
}
