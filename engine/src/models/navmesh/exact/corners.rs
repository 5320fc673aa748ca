//! The corners that jut into a mesh.

use glam::DVec2;

use crate::models::navmesh::locator::MeshPoint;
use crate::models::navmesh::surface::TOLERANCE;
use crate::models::navmesh::{Mesh, PolygonId};

/// Where two walls touch at a point, each side of it is a corner of its own, and no path joins the two.
pub(super) struct JuttingCorner {
    pub spot: MeshPoint,
    /// The directions of its two walls.
    walls: [DVec2; 2],
    /// The polygons round it.
    pub fan: Vec<PolygonId>,
}

impl JuttingCorner {
    /// Whether a line that goes this way could bend round it: both walls are on one side.
    #[inline]
    pub fn is_tangent(&self, way: DVec2) -> bool {
        let [one, other] = self.walls.map(|wall| way.perp_dot(wall));
        one.min(other) >= -TOLERANCE || one.max(other) <= TOLERANCE
    }

    /// Whether a path between two points might be taut if it bends here: it does not bend away from the walls.
    #[inline]
    pub fn holds_taut(&self, ends: [DVec2; 2]) -> bool {
        let ([back, on], inwards) =
            (ends.map(|end| end - self.spot.point), self.walls[0] + self.walls[1]);
        let bend = back.perp_dot(on);
        let sides = [back.perp_dot(inwards), inwards.perp_dot(on)].map(|side| side * bend.signum());
        bend.abs() <= TOLERANCE || sides[0].min(sides[1]) >= -TOLERANCE
    }
}

pub(super) struct Corners {
    pub all: Vec<JuttingCorner>,
    /// For each of the mesh's own corners, which of those it is at.
    pub numbers: Vec<Option<u32>>,
}

impl Corners {
    pub fn of(mesh: &Mesh) -> Self {
        let (mut all, mut numbers) = (Vec::new(), vec![None; mesh.corners.len()]);
        let range = |polygon: PolygonId| {
            mesh.starts[polygon.index()] as usize..mesh.starts[polygon.index() + 1] as usize
        };
        let before = |(polygon, own): (PolygonId, usize)| {
            if own == range(polygon).start { range(polygon).end - 1 } else { own - 1 }
        };
        let point = |own: usize| mesh.vertices[mesh.corners[own].vertex as usize];
        for polygon in mesh.polygons() {
            for (wall, first) in
                polygon.edges().zip(range(polygon.id)).filter(|(edge, _)| edge.across.is_none())
            {
                // From the wall that starts at the vertex, round it to the wall that ends there.
                let vertex = mesh.corners[first].vertex;
                let onward = |&own: &(PolygonId, usize)| {
                    let next = mesh.corners[before(own)].across?;
                    Some((next, range(next).find(|&other| mesh.corners[other].vertex == vertex)?))
                };
                let fan = Vec::from_iter(
                    std::iter::successors(Some((polygon.id, first)), onward)
                        .take(mesh.corners.len()),
                );
                let walls = [point(before(fan[fan.len() - 1])), wall.to]
                    .map(|end| (end - wall.from).normalize_or_zero());
                let turn = walls[0].perp_dot(walls[1]);
                // A wall with no thickness ends in a needle.
                if fan.len() > 1
                    && (turn > 0.0 || turn > -TOLERANCE && walls[0].dot(walls[1]) > 0.0)
                {
                    fan.iter().for_each(|&(_, own)| numbers[own] = Some(all.len() as u32));
                    let spot = MeshPoint { point: wall.from, polygon: polygon.id };
                    all.push(JuttingCorner {
                        spot,
                        walls,
                        fan: fan.iter().map(|own| own.0).collect(),
                    });
                }
            }
        }
        Self { all, numbers }
    }

    pub fn bytes(&self) -> usize {
        let fans: usize = self.all.iter().map(|corner| size_of_val(&*corner.fan)).sum();
        size_of_val(&*self.all) + size_of_val(&*self.numbers) + fans
    }
}
