//! How far each vertex is from a few far-flung ones, by way of the mesh.
//!
//! Two places are at least as far apart as their distances from a landmark differ. Among many walls
//! that guides a search far better than the straight line does.

use std::array::from_fn;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, Vec4};

use super::Mesh;
use super::goals::Goals;
use super::polygon::Edge;

const LANES: usize = 4;
const COUNT: usize = 16;
/// A smaller mesh is searched quickly without.
const FEWEST_POLYGONS: usize = 2000;

type Distances = [Vec4; COUNT / LANES];

#[derive(Clone, Debug, Default)]
pub(super) struct Landmarks {
    /// Each vertex's distances to the landmarks, if there are any. Off the largest island they are 0.
    distances: Vec<Distances>,
}

/// The least and greatest distances from each landmark to the polygons that hold some goals.
#[derive(Clone, Copy)]
pub(super) struct GoalDistances {
    least: Distances,
    greatest: Distances,
}

impl Landmarks {
    /// Places each landmark as far as can be from those before it.
    pub fn of(mesh: &Mesh) -> Self {
        let mainland =
            mesh.polygons().find(|polygon| mesh.topology.island(polygon.id).is_largest());
        // From vertex to vertex across a game's finely divided floor is well over the true distance.
        let is_of_use = mesh.polygons().len() >= FEWEST_POLYGONS && mesh.imported.is_none();
        let Some(start) = mainland.filter(|_| is_of_use) else {
            return Self::default();
        };
        let lines = Lines::of(mesh);
        let mut distances = vec![Distances::default(); mesh.vertices.len()];
        let mut remoteness = distances_from(start.corners()[0].vertex as usize, &lines);
        for number in 0..COUNT {
            let farthest =
                (0..remoteness.len()).max_by(|&a, &b| remoteness[a].total_cmp(&remoteness[b]));
            let found = distances_from(farthest.unwrap_or_default(), &lines);
            for (vertex, distance) in found.into_iter().enumerate() {
                distances[vertex][number / LANES][number % LANES] = distance;
                remoteness[vertex] =
                    if number == 0 { distance } else { distance.min(remoteness[vertex]) };
            }
        }
        Self { distances }
    }

    pub fn goal_distances(&self, mesh: &Mesh, goals: &Goals) -> Option<GoalDistances> {
        let corners = goals.patches().iter().flat_map(|patch| mesh.at(patch.polygon).corners());
        let mut all = corners.map_while(|corner| self.distances.get(corner.vertex as usize));
        let first = *all.next()?;
        Some(all.fold(GoalDistances { least: first, greatest: first }, |so_far, distances| {
            GoalDistances {
                least: from_fn(|lane| so_far.least[lane].min(distances[lane])),
                greatest: from_fn(|lane| so_far.greatest[lane].max(distances[lane])),
            }
        }))
    }

    /// About how far a point of an edge is from the goals, at the least.
    #[inline]
    pub fn estimate(
        &self,
        edge: &Edge,
        ends: [u32; 2],
        point: DVec2,
        goal_distances: &GoalDistances,
    ) -> f64 {
        let along = edge.to - edge.from;
        let share = ((point - edge.from).dot(along) / along.length_squared()) as f32;
        let [from, to] = ends.map(|vertex| &self.distances[vertex as usize]);
        let gaps = (0..COUNT / LANES).map(|lane| {
            let distances = from[lane] + (to[lane] - from[lane]) * share;
            (distances - goal_distances.greatest[lane]).max(goal_distances.least[lane] - distances)
        });
        gaps.fold(Vec4::ZERO, Vec4::max).max_element().into()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.distances)
    }
}

/// The lines from each vertex to the others of its polygons: where each leads, and its length.
struct Lines {
    /// Where each vertex starts in `lines`, and one more for the end.
    starts: Vec<usize>,
    lines: Vec<(u32, f32)>,
}

impl Lines {
    fn of(mesh: &Mesh) -> Self {
        let corners = mesh
            .polygons()
            .flat_map(|polygon| polygon.corners().iter().map(move |at| (at.vertex, polygon.id)));
        let mut corners: Vec<_> = corners.collect();
        corners.sort_unstable();
        let (mut starts, mut lines, mut corners) =
            (vec![0], Vec::new(), corners.into_iter().peekable());
        let mut last_met_from = vec![u32::MAX; mesh.vertices.len()];
        for (vertex, point) in (0..).zip(&mesh.vertices) {
            last_met_from[vertex as usize] = vertex;
            while let Some((_, polygon)) = corners.next_if(|corner| corner.0 == vertex) {
                for next in mesh.at(polygon).corners().iter().map(|corner| corner.vertex) {
                    if std::mem::replace(&mut last_met_from[next as usize], vertex) != vertex {
                        lines.push((next, point.distance(mesh.vertices[next as usize]) as f32));
                    }
                }
            }
            starts.push(lines.len());
        }
        Self { starts, lines }
    }
}

/// Dijkstra's search along those. What it cannot reach gets 0.
fn distances_from(source: usize, Lines { starts, lines }: &Lines) -> Vec<f32> {
    let mut distances = vec![f32::INFINITY; starts.len() - 1];
    distances[source] = 0.0;
    // By the bits of the distance, which for a positive number sort as it does.
    let mut open = BinaryHeap::from([Reverse(source as u64)]);
    while let Some(Reverse(key)) = open.pop() {
        let (distance, vertex) = (f32::from_bits((key >> 32) as u32), key as u32 as usize);
        if distance > distances[vertex] {
            continue;
        }
        for &(next, length) in &lines[starts[vertex]..starts[vertex + 1]] {
            let (next, onward) = (next as usize, distance + length);
            if onward < distances[next] {
                distances[next] = onward;
                open.push(Reverse(u64::from(onward.to_bits()) << 32 | next as u64));
            }
        }
    }
    distances
        .into_iter()
        .map(|distance| if distance.is_finite() { distance } else { 0.0 })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Random;
    use crate::maze::tests::text_maze;
    use crate::models::navmesh::PathFinder;

    /// Halls of pillars, joined at alternate ends, and a sealed strip along the bottom.
    fn winding_mesh() -> Mesh {
        let is_wall = |x: usize, y: usize| match y % 40 {
            19 => x < 195,
            39 => x >= 5 || y == 119,
            _ => x % 3 == 1 && y % 3 == 1,
        };
        let row = |y| (0..200).map(move |x| if is_wall(x, y) { '#' } else { '.' }).chain(['\n']);
        Mesh::of(&text_maze(&(0..124).flat_map(row).collect::<String>()), 0, 0.0).unwrap()
    }

    #[test]
    fn landmarks_shorten_the_search_and_do_not_lengthen_the_paths() {
        let guided = winding_mesh();
        let mut unguided = guided.clone();
        unguided.landmarks = Landmarks::default();
        let [(length, searched), (plain_length, plain_searched)] = [guided, unguided].map(|mesh| {
            let (mut finder, mut random) = (PathFinder::default(), Random::new(1, 0));
            let mut point = || [33, 20].map(|most| 6.0 * random.below(most) as f64 + 0.5);
            assert_eq!(finder.find(&mesh, [0.5, 123.5], [9.5, 123.5]).unwrap().length(), 9.0);
            (0..100).fold((0.0, 0), |(length, searched), _| {
                let path = finder.find(&mesh, point(), point()).unwrap();
                (length + path.length(), searched + finder.searched().len())
            })
        });
        assert!(length < plain_length * 1.005, "{length} against {plain_length}");
        assert!(searched < plain_searched * 3 / 4, "{searched} against {plain_searched}");
    }
}
