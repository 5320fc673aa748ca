//! What the adjacency graph alone says: which polygons can reach each other, and which lead nowhere.

use super::{Mesh, PolygonId};

/// Polygons that can all reach each other. The largest is number 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MeshIsland(u32);

impl MeshIsland {
    pub fn is_largest(self) -> bool {
        self.0 == 0
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Topology {
    islands: Vec<MeshIsland>,
    /// For a polygon in a dead end, the neighbour that is its only way out.
    outlets: Vec<Option<PolygonId>>,
}

impl Topology {
    pub fn of(mesh: &Mesh) -> Self {
        Self { islands: islands(mesh), outlets: outlets(mesh) }
    }

    pub fn island(&self, polygon: PolygonId) -> MeshIsland {
        self.islands[polygon.index()]
    }

    #[inline]
    pub fn outlet(&self, polygon: PolygonId) -> Option<PolygonId> {
        self.outlets[polygon.index()]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.islands) + size_of_val(&*self.outlets)
    }
}

fn islands(mesh: &Mesh) -> Vec<MeshIsland> {
    let mut is_seen = vec![false; mesh.polygons().len()];
    let mut found = Vec::new();
    for first in mesh.polygons() {
        let (mut members, mut area, mut open) = (Vec::new(), 0.0, vec![first.id]);
        while let Some(id) = open.pop() {
            if !std::mem::replace(&mut is_seen[id.index()], true) {
                members.push(id);
                area += mesh.at(id).area();
                open.extend(mesh.at(id).neighbours());
            }
        }
        found.extend((!members.is_empty()).then_some((area, members)));
    }
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut islands = vec![MeshIsland(0); is_seen.len()];
    for (number, (_, members)) in (0..).zip(found) {
        members.into_iter().for_each(|id| islands[id.index()] = MeshIsland(number));
    }
    islands
}

/// Peels off polygons with one neighbour left, until only loops and the ways between them remain.
fn outlets(mesh: &Mesh) -> Vec<Option<PolygonId>> {
    let mut degrees: Vec<_> = mesh.polygons().map(|polygon| polygon.neighbours().count()).collect();
    let mut outlets = vec![None; degrees.len()];
    for mut leaf in mesh.polygons().map(|polygon| polygon.id) {
        while degrees[leaf.index()] == 1 {
            let Some(outlet) = mesh.at(leaf).neighbours().find(|other| degrees[other.index()] > 0)
            else {
                break;
            };
            (degrees[leaf.index()], outlets[leaf.index()]) = (0, Some(outlet));
            degrees[outlet.index()] -= 1;
            leaf = outlet;
        }
    }
    outlets
}
