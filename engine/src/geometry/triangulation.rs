//! Cuts the inside of some closed outlines into triangles.

use glam::DVec2;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation as _};

use super::Buckets;

pub(super) type Constrained = ConstrainedDelaunayTriangulation<Point2<f64>>;

pub(crate) struct Triangulation {
    pub vertices: Vec<DVec2>,
    /// Each has a positive signed area.
    pub triangles: Vec<[u32; 3]>,
}

impl Triangulation {
    /// The outlines may touch, but not cross. What lies within an odd number of them is inside.
    pub fn of(rings: &[Vec<DVec2>]) -> Self {
        // One at a time, since a bulk load orders ties by an unstable sort that Rust may change.
        let mut mesh = Constrained::new();
        let mut insert = |point: &DVec2| {
            mesh.insert(spade::mitigate_underflow(Point2::new(point.x, point.y))).ok()
        };
        let rings: Vec<Vec<_>> =
            rings.iter().map(|ring| ring.iter().filter_map(&mut insert).collect()).collect();
        for ring in &rings {
            for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                mesh.try_add_constraint(from, to);
            }
        }

        let is_inside = inside_faces(&mesh);
        let faces = mesh.inner_faces().filter(|face| is_inside[face.index()]);
        Self {
            triangles: faces
                .map(|face| face.vertices().map(|vertex| vertex.index() as u32))
                .collect(),
            vertices: mesh
                .vertices()
                .map(|vertex| DVec2::new(vertex.position().x, vertex.position().y))
                .collect(),
        }
    }

    /// Sides are numbered three to a triangle. For each, this is the same side of the triangle across it.
    pub fn sides_across(&self) -> Vec<Option<u32>> {
        let sides = self.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
        let sides = Vec::from_iter(sides.zip(0..).map(|((from, to), side)| (from, (to, side))));
        let leaving = Buckets::new(self.vertices.len(), &sides);
        let across = |&(from, (to, _)): &(u32, (u32, u32))| {
            leaving.get(to as usize).iter().find(|back| back.0 == from).map(|back| back.1)
        };
        sides.iter().map(across).collect()
    }
}

/// For each face, whether an odd number of constraints part it from the outside.
pub(super) fn inside_faces(mesh: &Constrained) -> Vec<bool> {
    let mut is_inside = vec![None; mesh.num_all_faces()];
    let mut open: Vec<_> = mesh.convex_hull().map(|edge| (edge, false)).collect();
    while let Some((edge, was_inside)) = open.pop() {
        let inside = was_inside != edge.is_constraint_edge();
        if let Some(face) =
            edge.rev().face().as_inner().filter(|face| is_inside[face.index()].is_none())
        {
            is_inside[face.index()] = Some(inside);
            open.extend(face.adjacent_edges().map(|edge| (edge, inside)));
        }
    }
    is_inside.into_iter().map(|inside| inside == Some(true)).collect()
}
