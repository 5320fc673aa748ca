//! Cuts the inside of some closed outlines into triangles.

use glam::DVec2;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation as _};

pub(crate) struct Triangulation {
    pub vertices: Vec<DVec2>,
    /// Each has a positive signed area.
    pub triangles: Vec<[u32; 3]>,
}

impl Triangulation {
    /// The outlines may touch, but not cross. What lies within an odd number of them is inside.
    pub fn of(rings: &[Vec<DVec2>]) -> Self {
        // One at a time, since a bulk load orders ties by an unstable sort that Rust may change.
        let mut mesh = ConstrainedDelaunayTriangulation::<Point2<f64>>::new();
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
        let faces = mesh.inner_faces().filter(|face| is_inside[face.index()] == Some(true));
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
}
