//! The lines from each vertex of a mesh to the others of its polygons, and the distances along them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Mesh;
use crate::geometry::Buckets;

/// For each vertex, where each of its lines leads, and its length.
pub(super) struct Lines(Buckets<(u32, f32)>);

impl Lines {
    pub fn of(mesh: &Mesh) -> Self {
        let mut lines = Vec::with_capacity(4 * mesh.corners.len());
        for corners in mesh.polygons().map(|polygon| polygon.corners()) {
            for (index, from) in corners.iter().enumerate() {
                for to in &corners[..index] {
                    let [a, b] = [from, to].map(|end| mesh.vertices[end.vertex as usize]);
                    let length = a.distance(b) as f32;
                    lines.push((from.vertex, (to.vertex, length)));
                    lines.push((to.vertex, (from.vertex, length)));
                }
            }
        }
        Self(Buckets::new(mesh.vertices.len(), &lines))
    }

    #[inline]
    pub fn from(&self, vertex: usize) -> impl Iterator<Item = (usize, f32)> {
        self.0.get(vertex).iter().map(|&(next, length)| (next as usize, length))
    }

    /// Turns a guess into the distances from a source, which are infinite where it cannot reach.
    ///
    /// They are the only ones of which each follows from those of its nearer neighbours, so the guess
    /// changes no bit of them. `suspects` must list every vertex where the guess does not follow so.
    pub fn measure(&self, source: usize, distances: &mut [f32], suspects: &[usize]) {
        let due = |vertex: usize, distances: &[f32]| {
            let offer = |(other, length): (usize, f32)| {
                let is_nearer = distances[other] < distances[vertex];
                if is_nearer { distances[other] + length } else { f32::INFINITY }
            };
            let first = if vertex == source { 0.0 } else { f32::INFINITY };
            self.from(vertex)
                .map(offer)
                .fold(first, |least, it| if it < least { it } else { least })
        };
        // First it forgets each distance that is too short, and those that rested on it.
        let (mut unchecked, mut forgotten) = (suspects.to_vec(), vec![source]);
        while let Some(vertex) = unchecked.pop() {
            let old = distances[vertex];
            if old.is_finite() && old < due(vertex, distances) {
                distances[vertex] = f32::INFINITY;
                forgotten.push(vertex);
                let rests = |&(next, length): &(usize, f32)| {
                    (old + length..f32::INFINITY).contains(&distances[next])
                };
                unchecked.extend(self.from(vertex).filter(rests).map(|line| line.0));
            }
        }

        // Then comes Dijkstra's search. The bits of a positive number sort as it does.
        let key = |vertex: usize, at: f32| Reverse(u64::from(at.to_bits()) << 32 | vertex as u64);
        let offers = forgotten.iter().chain(suspects).map(|&own| (own, due(own, distances)));
        let mut open = BinaryHeap::new();
        for (vertex, distance) in Vec::from_iter(offers) {
            if distance < distances[vertex] {
                distances[vertex] = distance;
                open.push(key(vertex, distance));
            }
        }
        while let Some(Reverse(least)) = open.pop() {
            let (distance, vertex) = (f32::from_bits((least >> 32) as u32), least as u32 as usize);
            if distance > distances[vertex] {
                continue;
            }
            for (next, length) in self.from(vertex) {
                if distance + length < distances[next] {
                    distances[next] = distance + length;
                    open.push(key(next, distance + length));
                }
            }
        }
    }
}
