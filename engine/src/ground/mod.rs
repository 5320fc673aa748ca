//! The level as the diagnosis of trips sees it: walls at any angle, and the ways between them.
//!
//! Behind it are a maze's cells, a game's own shapes, a storey of a mesh, or nothing.

mod opening;
mod shapes;

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
};

use glam::DVec2;
pub(crate) use opening::Opening;
use opening::cross;
use parking_lot::Mutex;
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Line},
};

use crate::{
    fields::outline::{Ring, nearest_on},
    maze::{Maze, Tick},
    models::navmesh::Mesh,
};

/// Meshes are made for radii that are whole multiples of this many cells.
const RADIUS_STEP: f64 = 1.0 / 32.0;
/// All the arrangements of one level have about this many edges at most.
const MOST_EDGES: usize = 5_000_000;
/// A wall has a corner where it juts out by more than the angle of this sine.
const JUTTING: f64 = 0.3;

#[derive(Clone, Copy)]
struct Face {
    /// The edge of the map is no wall, since the level may go on beyond it.
    is_wall: bool,
    starts_at_corner: bool,
}

type Edge = GeomWithData<Line<[f64; 2]>, Face>;

fn ends(edge: &Edge) -> [DVec2; 2] {
    [edge.geom().from.into(), edge.geom().to.into()]
}

/// One arrangement of the walls, in cells.
pub(crate) struct Ground {
    rings: Vec<Ring>,
    bounds: [DVec2; 2],
    edges: RTree<Edge>,
    walls: RTree<Edge>,
    /// Whether it is a navigation mesh, whose edge is a body's radius away from the real walls.
    pub is_inset: bool,
    meshes: Mutex<HashMap<u32, Arc<Mesh>>>,
}

/// A maze's ground at each tick. Each arrangement is worked out when it is first needed.
pub(crate) struct Grounds {
    maze: Arc<Maze>,
    has_shapes: bool,
    /// Whether it follows every change. A large level that changes all the time is only sampled.
    pub is_exact: bool,
    /// Each holds from its tick until the next one's.
    epochs: Vec<(Tick, OnceLock<Ground>)>,
}

impl Grounds {
    pub fn of(maze: &Arc<Maze>) -> Self {
        let has_shapes = maze.is_recorded_level();
        let changes =
            if has_shapes { shapes::changes(maze) } else { maze.wall_changes().collect() };
        let mut ticks = Vec::from_iter([0].into_iter().chain(changes));
        ticks.dedup();
        let patches = maze.recording().map_or(0, |it| it.recording.extras.patches.len());
        let edges = if has_shapes { 4 * patches } else { maze.size().area() / 8 };
        let every = (ticks.len() * edges).div_ceil(MOST_EDGES).clamp(1, ticks.len());
        let epochs = ticks.into_iter().step_by(every).map(|tick| (tick, OnceLock::new())).collect();
        Self { maze: Arc::clone(maze), has_shapes, is_exact: every == 1, epochs }
    }

    fn epoch(&self, tick: f64) -> usize {
        self.epochs.partition_point(|epoch| f64::from(epoch.0) <= tick).saturating_sub(1)
    }

    pub fn at(&self, tick: f64) -> &Ground {
        let (since, ground) = &self.epochs[self.epoch(tick)];
        ground.get_or_init(|| match self.has_shapes {
            true => shapes::ground(&self.maze, *since),
            false => {
                let (rings, bounds) = Mesh::outline_of(&self.maze, *since);
                Ground::new(rings, bounds, self.maze.storey().is_some())
            }
        })
    }

    pub fn has_shapes(&self) -> bool {
        self.has_shapes
    }

    pub fn changes_within(&self, [from, to]: [f64; 2]) -> bool {
        self.epoch(from) != self.epoch(to)
    }

    /// Whether agents have no way that it lacks, such as a link or a stair to another storey.
    pub fn is_whole(&self) -> bool {
        let has_storeys = self.maze.storey().is_some_and(|own| own.outlines().any(|it| it.0 > 0));
        self.is_exact && self.maze.links().is_empty() && !has_storeys
    }
}

impl Ground {
    fn new(rings: Vec<Ring>, bounds: [DVec2; 2], is_inset: bool) -> Self {
        let is_on_bounds = |[a, b]: [DVec2; 2]| {
            bounds.iter().any(|&corner| (a.cmpeq(corner) & b.cmpeq(corner)).any())
        };
        let edges_of = |ring: &Ring| {
            let edge = |index: usize| {
                let [before, from, to] =
                    [ring.len() - 1, 0, 1].map(|step| ring[(index + step) % ring.len()]);
                let (first, second) = ((from - before).normalize(), (to - from).normalize());
                let turn = first.perp_dot(second);
                let face = Face {
                    is_wall: is_inset || !is_on_bounds([from, to]),
                    starts_at_corner: turn < -JUTTING || turn < 0.0 && first.dot(second) < 0.0,
                };
                Edge::new(Line::new(from.into(), to.into()), face)
            };
            Vec::from_iter((0..ring.len()).map(edge))
        };
        let edges = Vec::from_iter(rings.iter().flat_map(edges_of));
        let walls = RTree::bulk_load(edges.iter().filter(|it| it.data.is_wall).copied().collect());
        let (edges, meshes) = (RTree::bulk_load(edges), Mutex::default());
        Self { rings, bounds, edges, walls, is_inset, meshes }
    }

    /// Without any, nothing is known of the level.
    pub fn has_walls(&self) -> bool {
        self.walls.size() > 0
    }

    /// The nearest point of each face of a wall, nearest first.
    pub fn walls_round(&self, point: DVec2) -> impl Iterator<Item = DVec2> {
        let faces = self.walls.nearest_neighbor_iter(&point.into());
        faces.map(move |edge| nearest_on(ends(edge), point))
    }

    /// The distance to the nearest face, from outside a wall or from inside.
    pub fn clearance(&self, point: DVec2) -> f64 {
        let face = self.walls.nearest_neighbor(&point.into());
        face.map_or(f64::INFINITY, |edge| nearest_on(ends(edge), point).distance(point))
    }

    pub fn corners_within(&self, point: DVec2, reach: f64) -> Vec<DVec2> {
        let near = self.walls.locate_within_distance(point.into(), reach * reach);
        let corners = near.filter(|edge| edge.data.starts_at_corner).map(|edge| ends(edge)[0]);
        let mut corners = Vec::from_iter(corners.filter(|it| it.distance(point) <= reach));
        corners.sort_by(|a, b| a.distance(point).total_cmp(&b.distance(point)));
        corners
    }

    pub fn is_in_wall(&self, point: DVec2) -> bool {
        let is_on_map = point.cmpgt(self.bounds[0]).all() && point.cmplt(self.bounds[1]).all();
        let ray = [point, DVec2::new(self.bounds[0].x - 1.0, point.y)];
        let crossings = || edges_near(&self.edges, ray).filter(|&edge| cross(edge, ray)).count();
        is_on_map && self.has_walls() && crossings().is_multiple_of(2)
    }

    pub fn is_clear(&self, line: [DVec2; 2]) -> bool {
        !edges_near(&self.walls, line).any(|edge| cross(edge, line))
    }

    pub fn opening_at(&self, point: DVec2, widest: f64) -> Option<Opening> {
        let near = self.walls_round(point).take_while(|wall| wall.distance(point) <= widest);
        Opening::at(point, near).filter(|opening| opening.width() <= widest)
    }

    /// The door that a way passes through, if it has one that is no wider than this.
    pub fn door_on(&self, way: &[DVec2], widest: f64) -> Option<Opening> {
        Opening::door_on(way, &Vec::from_iter(way.iter().map(|&at| self.opening_at(at, widest))))
    }

    /// The corners of a short way for a body. An end that it does not fit on is moved to where it does.
    pub fn shortest_way(&self, ends: [DVec2; 2], radius: f64) -> Option<Vec<DVec2>> {
        self.mesh(radius).way_between(ends)
    }

    /// Where the floor round one point comes nearest to the floor round another.
    pub fn nearest_break(&self, ends: [DVec2; 2]) -> Option<[DVec2; 2]> {
        self.mesh(0.0).break_between(ends)
    }

    fn mesh(&self, radius: f64) -> Arc<Mesh> {
        // Even a point does not get between walls that touch at a corner.
        let steps = if self.is_inset { 0 } else { ((radius / RADIUS_STEP) as u32).max(1) };
        let radius = f64::from(steps) * RADIUS_STEP;
        let build = || Mesh::of_outline(self.rings.clone(), self.bounds, radius).into();
        Arc::clone(self.meshes.lock().entry(steps).or_insert_with(build))
    }
}

fn edges_near(edges: &RTree<Edge>, [a, b]: [DVec2; 2]) -> impl Iterator<Item = [DVec2; 2]> {
    edges.locate_in_envelope_intersecting(&AABB::from_corners(a.into(), b.into())).map(ends)
}
