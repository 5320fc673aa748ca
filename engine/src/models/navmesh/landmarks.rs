//! How far each vertex is from a few far-flung ones, by way of the mesh.
//!
//! Two places are at least as far apart as their distances from a landmark differ. Among many walls
//! that guides a search far better than the straight line does. A game's own polygons get none, since
//! from vertex to vertex across a finely divided floor is well over the true distance.

use std::array::from_fn;

use glam::{DVec2, Vec4};
use rustc_hash::FxHashMap;

use super::Mesh;
use super::goals::Goals;
use super::lines::Lines;
use super::polygon::PolygonEdge;

const LANES: usize = 4;
const COUNT: usize = 16;
/// A smaller mesh is searched quickly without.
const FEWEST_POLYGONS: usize = 2000;

type Distances = [Vec4; COUNT / LANES];

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Landmarks {
    /// Each vertex's distances to the landmarks, if there are any. Off the largest island they are 0.
    distances: Vec<Distances>,
    /// Its distance to the vertex that the first landmark is farthest from.
    from_start: Vec<f32>,
    /// That vertex, and then each landmark.
    sources: Vec<DVec2>,
    /// The vertices themselves, by which a later mesh finds their distances.
    vertices: Vec<DVec2>,
}

/// The least and greatest distances from each landmark to the polygons that hold some goals.
#[derive(Clone, Copy)]
pub(super) struct GoalDistances {
    least: Distances,
    greatest: Distances,
}

impl Landmarks {
    /// Places each landmark as far as can be from those before it. Distances from one that is where
    /// it was on an earlier mesh are repaired, to just what measuring them gives.
    pub fn of(mesh: &Mesh, earlier: Option<&Self>) -> Self {
        let mainland =
            mesh.polygons().find(|polygon| mesh.topology.island(polygon.id).is_largest());
        let Some(start) = mainland.filter(|_| Self::help(mesh)) else {
            return Self::default();
        };
        let (lines, count) = (Lines::of(mesh), mesh.vertices.len());
        let earlier = earlier.filter(|earlier| !earlier.sources.is_empty());
        let mut own = earlier.map_or_else(
            || Self { distances: vec![Distances::default(); count], ..Self::default() },
            |earlier| earlier.moved_to(mesh),
        );
        let (old_sources, mut sources) = (std::mem::take(&mut own.sources), Vec::new());
        let mut measure = |source: usize, old: &dyn Fn() -> Vec<f32>, suspects: &[usize]| {
            let is_known = old_sources.get(sources.len()) == Some(&mesh.vertices[source]);
            sources.push(mesh.vertices[source]);
            let mut found = if is_known { old() } else { vec![f32::INFINITY; count] };
            lines.measure(source, &mut found, if is_known { suspects } else { &[] });
            found.iter_mut().for_each(|it| *it = if it.is_finite() { *it } else { 0.0 });
            found
        };

        let (start, all) = (start.corners()[0].vertex as usize, Vec::from_iter(0..count));
        own.from_start = measure(start, &|| own.from_start.clone(), &all);
        let suspects = earlier.map_or_else(Vec::new, |_| own.suspects(&lines));
        let mut remoteness = own.from_start.clone();
        for number in 0..COUNT {
            let farthest = (0..count).max_by_key(|&vertex| remoteness[vertex].to_bits());
            let (group, lane) = (number / LANES, number % LANES);
            let old = || own.distances.iter().map(|all| all[group][lane]).collect();
            let found = measure(farthest.unwrap_or_default(), &old, &suspects);
            for (vertex, distance) in found.into_iter().enumerate() {
                own.distances[vertex][group][lane] = distance;
                remoteness[vertex] =
                    if number == 0 { distance } else { distance.min(remoteness[vertex]) };
            }
        }
        Self { sources, vertices: mesh.vertices.clone(), ..own }
    }

    fn help(mesh: &Mesh) -> bool {
        mesh.polygons().len() >= FEWEST_POLYGONS && mesh.imported.is_none()
    }

    /// The same distances at the same places on another mesh. Those that are not known are infinite.
    fn moved_to(&self, mesh: &Mesh) -> Self {
        let bits = |point: &DVec2| point.to_array().map(f64::to_bits);
        let numbers = FxHashMap::from_iter(self.vertices.iter().map(bits).zip(0..));
        let (mut distances, mut from_start) = (Vec::new(), Vec::new());
        for same in mesh.vertices.iter().map(|point| numbers.get(&bits(point)).copied()) {
            let known = same.filter(|&same: &usize| self.from_start[same] > 0.0);
            distances.push(known.map_or([Vec4::INFINITY; _], |same| self.distances[same]));
            from_start.push(known.map_or(f32::INFINITY, |same| self.from_start[same]));
        }
        Self { distances, from_start, sources: self.sources.clone(), vertices: Vec::new() }
    }

    /// The vertices with a distance that does not follow from those of their nearer neighbours.
    fn suspects(&self, lines: &Lines) -> Vec<usize> {
        let is_wrong = |&vertex: &usize| {
            let (own, mut due) = (self.distances[vertex], [Vec4::INFINITY; COUNT / LANES]);
            for (other, length) in lines.from(vertex) {
                for (group, &theirs) in self.distances[other].iter().enumerate() {
                    let offer = Vec4::select(theirs.cmplt(own[group]), theirs + length, due[group]);
                    due[group] = due[group].min(offer);
                }
            }
            due != own
        };
        (0..self.distances.len()).filter(is_wrong).collect()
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
        edge: &PolygonEdge,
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

    /// The memory that a mesh's landmarks take once they are measured.
    pub fn bytes_for(mesh: &Mesh) -> usize {
        let each = size_of::<Distances>() + size_of::<f32>() + size_of::<DVec2>();
        if Self::help(mesh) { mesh.vertices.len() * each } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Cell, Random};
    use crate::maze::tests::text_maze;
    use crate::maze::{Maze, Tile};
    use crate::models::navmesh::PathFinder;
    use crate::models::navmesh::mesh::GroundAtTick;

    /// Halls of pillars, joined at alternate ends, and a sealed strip along the bottom.
    fn winding_maze() -> Maze {
        let is_wall = |x: usize, y: usize| match y % 40 {
            19 => x < 195,
            39 => x >= 5 || y == 119,
            _ => x % 3 == 1 && y % 3 == 1,
        };
        let row = |y| (0..200).map(move |x| if is_wall(x, y) { '#' } else { '.' }).chain(['\n']);
        text_maze(&(0..124).flat_map(row).collect::<String>())
    }

    #[test]
    fn repaired_landmarks_equal_measured_ones() {
        for radius in [0.0, 0.3] {
            let (mut maze, mut random) = (winding_maze(), Random::new(2, 0));
            let mut mesh = Mesh::of(&maze, 0, radius).unwrap();
            for round in 0..24 {
                let [x, y] = [200, 124].map(|side| random.below(side) as i32);
                // Some strokes part the halls, or join them, or open a short cut.
                let (cells, tile) = match round % 8 {
                    2 => (Vec::from_iter((195..200).map(|x| Cell::new(x, 59))), Tile::Wall),
                    4 => (vec![Cell::new(x, 59), Cell::new(x, 58), Cell::new(x, 60)], Tile::Floor),
                    6 => (vec![Cell::new(x, 19 + 20 * (y % 6))], Tile::Floor),
                    _ => (vec![Cell::new(x, y)], Tile::Wall),
                };
                maze.paint(cells, tile);
                mesh = Mesh::on(&GroundAtTick::at(&maze, 0), radius, Some(&mesh));
                assert_eq!(mesh.landmarks().sources.len(), COUNT + 1);
                assert!(*mesh.landmarks() == Landmarks::of(&mesh, None), "{radius}, {round}");
            }
        }
    }

    #[test]
    fn landmarks_shorten_the_search_and_do_not_lengthen_the_paths() {
        let guided = Mesh::of(&winding_maze(), 0, 0.0).unwrap();
        let mut unguided = guided.clone();
        unguided.landmarks = std::sync::Arc::<Landmarks>::default().into();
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
