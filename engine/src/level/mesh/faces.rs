//! The faces as the file has them, and the edges that join them into islands.

use glam::{DVec2, DVec3};

use super::sets::Sets;

pub struct Faces {
    /// As they are seen from above, with the height last.
    pub points: Vec<DVec3>,
    pub corners: Vec<Vec<u32>>,
    /// Twice each face's area as it is seen along each axis, with the sign of its winding.
    pub normals: Vec<DVec3>,
}

/// A face's edge. A face that is seen at all from above lies on the side that `perp` turns it to.
#[derive(Clone, Copy)]
pub struct Edge {
    pub ends: [u32; 2],
    pub face: u32,
}

/// What the faces' edges join.
pub struct Joins {
    /// Each face's island. They are numbered by area, the largest first.
    pub island_of: Vec<u32>,
    pub island_areas: Vec<f64>,
    /// The edges that have one face.
    pub rim: Vec<Edge>,
    /// Those that have more than two.
    pub crowded: Vec<Edge>,
}

/// Each of some corners, with the next.
pub fn sides<T: Copy>(corners: &[T]) -> impl Iterator<Item = [T; 2]> + Clone {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

pub fn normal(corners: &[u32], points: &[DVec3]) -> DVec3 {
    let from_first = |corner: u32| points[corner as usize] - points[corners[0] as usize];
    sides(corners).map(|[from, to]| from_first(from).cross(from_first(to))).sum()
}

pub fn unordered([a, b]: [u32; 2]) -> [u32; 2] {
    [a.min(b), a.max(b)]
}

impl Faces {
    pub fn new(points: Vec<DVec3>, corners: Vec<Vec<u32>>) -> Self {
        let normals = corners.iter().map(|corners| normal(corners, &points)).collect();
        Self { points, corners, normals }
    }

    pub fn ids(&self) -> std::ops::Range<u32> {
        0..self.corners.len() as u32
    }

    pub fn outline(&self, face: u32) -> impl Iterator<Item = DVec3> + Clone {
        self.corners[face as usize].iter().map(|&corner| self.points[corner as usize])
    }

    pub fn ends(&self, edge: Edge) -> [DVec3; 2] {
        edge.ends.map(|end| self.points[end as usize])
    }

    pub fn middle(&self, face: u32) -> DVec3 {
        self.outline(face).sum::<DVec3>() / self.corners[face as usize].len() as f64
    }

    /// As it is seen from above.
    pub fn area(&self, face: u32) -> f64 {
        self.normals[face as usize].z.abs() / 2.0
    }

    /// Its longest side, and about how wide it is across that, as it is seen from above.
    pub fn length_and_width(&self, face: u32) -> (f64, f64) {
        let length = |[from, to]: [u32; 2]| {
            (self.points[to as usize] - self.points[from as usize]).truncate().length()
        };
        let longest =
            sides(&self.corners[face as usize]).map(length).fold(f64::MIN_POSITIVE, f64::max);
        (longest, 2.0 * self.area(face) / longest)
    }

    /// That of a face's plane over a point.
    pub fn height(&self, face: u32, at: DVec2) -> f64 {
        let (normal, middle) = (self.normals[face as usize], self.middle(face));
        let rise = normal.truncate().dot(middle.truncate() - at) / normal.z;
        middle.z + if rise.is_finite() { rise } else { 0.0 }
    }

    pub fn joins(&self) -> Joins {
        let edges_of = |face: u32| {
            let is_reversed = self.normals[face as usize].z < 0.0;
            let corners = &self.corners[face as usize];
            let sides = sides(corners).filter(move |_| corners.len() >= 3);
            sides.map(move |[a, b]| Edge { ends: if is_reversed { [b, a] } else { [a, b] }, face })
        };
        let mut edges: Vec<_> = self.ids().flat_map(edges_of).collect();
        edges.sort_by_key(|edge| unordered(edge.ends));
        let (mut sets, mut rim, mut crowded) =
            (Sets::new(self.corners.len()), Vec::new(), Vec::new());
        for shared in edges.chunk_by(|a, b| unordered(a.ends) == unordered(b.ends)) {
            shared.iter().for_each(|edge| sets.join(edge.face, shared[0].face));
            rim.extend((shared.len() == 1).then_some(shared[0]));
            crowded.extend(shared.get(2));
        }

        let mut areas = vec![0.0; self.corners.len()];
        self.ids().for_each(|face| areas[sets.find(face) as usize] += self.area(face));
        // What has no area is a sliver, and no island of its own.
        let mut firsts: Vec<_> = (0..areas.len()).filter(|&face| areas[face] > 0.0).collect();
        firsts.sort_by(|&a, &b| areas[b].total_cmp(&areas[a]));
        let mut numbers = vec![0; areas.len()];
        (0..).zip(&firsts).for_each(|(number, &first)| numbers[first] = number);
        Joins {
            island_of: self.ids().map(|face| numbers[sets.find(face) as usize]).collect(),
            island_areas: firsts.iter().map(|&first| areas[first]).collect(),
            rim,
            crowded,
        }
    }
}
