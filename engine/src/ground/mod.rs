//! The level as the diagnosis of trips sees it: walls at any angle and height, and the ways between them.
//!
//! Behind it are a maze's cells, a game's own shapes, a mesh with storeys, or nothing.

mod changes;
mod opening;
mod shapes;

use std::collections::HashMap;
use std::sync::Arc;

pub(crate) use changes::Grounds;
use glam::DVec2;
pub(crate) use opening::Opening;
use opening::cross;
use parking_lot::Mutex;
use rstar::primitives::{GeomWithData, Line};
use rstar::{AABB, RTree};

use crate::fields::outline::Ring;
use crate::geometry::Position;
use crate::geometry::polygon::nearest_on;
use crate::level::mesh::{PlacedMesh, Spot};
use crate::models::navmesh::Mesh;

/// Meshes are made for radii that are whole multiples of this many cells.
const RADIUS_STEP: f64 = 1.0 / 32.0;
/// A wall has a corner where it juts out by more than the angle of this sine.
const JUTTING: f64 = 0.3;
/// No floor that agents walk on rises by more than this for each cell in plan.
const STEEPEST: f64 = 1.5;
/// A point this many cells from a mesh is on it.
const ON_MESH: f64 = 1e-6;

#[derive(Clone, Copy)]
struct GroundFace {
    /// The edge of the map is no wall, since the level may go on beyond it.
    is_wall: bool,
    starts_at_corner: bool,
    heights: [f64; 2],
}

type WallSegment = GeomWithData<Line<[f64; 2]>, GroundFace>;

fn ends(edge: &WallSegment) -> [DVec2; 2] {
    [edge.geom().from.into(), edge.geom().to.into()]
}

fn edge([before, from, to]: [Position; 3], is_wall: bool) -> WallSegment {
    let (first, second) = ((from - before).normalize(), (to - from).normalize());
    let turn = first.perp_dot(second);
    let starts_at_corner = turn < -JUTTING || turn < 0.0 && first.dot(second) < 0.0;
    WallSegment::new(
        Line::new(from.plan.into(), to.plan.into()),
        GroundFace { is_wall, starts_at_corner, heights: [from.height, to.height] },
    )
}

/// The point of an edge that is nearest in plan.
fn nearest(edge: &WallSegment, point: DVec2) -> Position {
    let ([from, to], [low, high]) = (ends(edge), edge.data.heights);
    let plan = nearest_on([from, to], point);
    Position::new(
        plan,
        if low == high {
            low
        } else {
            low + (high - low) * from.distance(plan) / from.distance(to)
        },
    )
}

enum Floor {
    /// One level floor inside some outlines. A position's height has no bearing on it.
    Flat {
        rings: Vec<Ring>,
        bounds: [DVec2; 2],
        edges: RTree<WallSegment>,
    },
    Mesh(PlacedMesh),
}

/// One arrangement of the walls, in the cells of the plan.
pub(crate) struct Ground {
    floor: Floor,
    walls: RTree<WallSegment>,
    /// Whether it is a navigation mesh, whose edge is a body's radius away from the real walls.
    pub is_inset: bool,
    meshes: Mutex<HashMap<u32, Arc<Mesh>>>,
}

impl Ground {
    fn flat(rings: Vec<Ring>, bounds: [DVec2; 2], is_inset: bool) -> Self {
        let is_on_bounds = |a: DVec2, b: DVec2| {
            bounds.iter().any(|&corner| (a.cmpeq(corner) & b.cmpeq(corner)).any())
        };
        let edges_of = |ring: &Ring| {
            let at = |index: usize| {
                let corners @ [_, from, to] =
                    [ring.len() - 1, 0, 1].map(|step| ring[(index + step) % ring.len()]);
                edge(corners.map(Position::flat), is_inset || !is_on_bounds(from, to))
            };
            Vec::from_iter((0..ring.len()).map(at))
        };
        let edges = Vec::from_iter(rings.iter().flat_map(edges_of));
        let walls = RTree::bulk_load(edges.iter().filter(|it| it.data.is_wall).copied().collect());
        Self {
            floor: Floor::Flat { rings, bounds, edges: RTree::bulk_load(edges) },
            walls,
            is_inset,
            meshes: Mutex::default(),
        }
    }

    pub fn on_mesh(mesh: PlacedMesh) -> Self {
        let walls =
            RTree::bulk_load(mesh.walls().into_iter().map(|wall| edge(wall, true)).collect());
        Self { floor: Floor::Mesh(mesh), walls, is_inset: true, meshes: Mutex::default() }
    }

    /// Without any, nothing is known of the level.
    pub fn has_walls(&self) -> bool {
        self.walls.size() > 0
    }

    /// The mesh behind it, if it has heights.
    pub fn relief(&self) -> Option<&PlacedMesh> {
        match &self.floor {
            Floor::Flat { .. } => None,
            Floor::Mesh(mesh) => Some(mesh),
        }
    }

    /// The point of that mesh which an agent at a position stands on, or is nearest to.
    pub fn spot(&self, at: Position) -> Option<Spot> {
        self.relief()?.locate(at)
    }

    /// Tells the points of the walls on a position's own floor from those above and below it.
    fn own_floor(&self, at: Position) -> impl Fn(&Position) -> bool {
        let storeys = self.relief().filter(|mesh| mesh.sheets().are_several());
        let stand = storeys.and_then(|mesh| Some((mesh, mesh.locate(at)?)));
        move |&wall| {
            let Some((mesh, spot)) = stand else { return true };
            let (gap, slack) = (wall.height_gap(spot.at), mesh.headroom() / 2.0);
            let is_walked_to = || {
                mesh.walk(spot, spot.at.lerp(wall, 0.99).plan)
                    .is_some_and(|end| end.at.height_gap(wall) <= slack)
            };
            gap <= slack || gap <= slack + STEEPEST * wall.distance(spot.at) && is_walked_to()
        }
    }

    /// The nearest point of each face of a wall, nearest first. They are given the position's own height.
    pub fn walls_round(&self, at: Position) -> impl Iterator<Item = Position> {
        let faces = self
            .walls
            .nearest_neighbor_iter(&at.plan.into())
            .map(move |edge| nearest(edge, at.plan));
        faces.filter(self.own_floor(at)).map(move |wall| Position::new(wall.plan, at.height))
    }

    /// The distance to the nearest face, from outside a wall or from inside.
    pub fn clearance(&self, at: Position) -> f64 {
        match &self.floor {
            Floor::Flat { .. } => self.clearance_in_plan(at),
            Floor::Mesh(_) => {
                self.walls_round(at).next().map_or(f64::INFINITY, |wall| wall.distance(at))
            }
        }
    }

    /// The distance to the nearest face on any storey.
    fn clearance_in_plan(&self, at: Position) -> f64 {
        let wall = self.walls.nearest_neighbor(&at.plan.into()).map(|edge| nearest(edge, at.plan));
        wall.map_or(f64::INFINITY, |wall| wall.distance(at))
    }

    /// A quick lower bound on the clearance. If that is below `enough`, it gives the exact clearance.
    pub fn least_clearance(&self, at: Position, enough: f64) -> f64 {
        let least = self.clearance_in_plan(at);
        if least >= enough || self.relief().is_none() { least } else { self.clearance(at) }
    }

    pub fn corners_within(&self, at: Position, reach: f64) -> Vec<Position> {
        let near = self
            .walls
            .locate_within_distance(at.plan.into(), reach * reach)
            .filter(|edge| edge.data.starts_at_corner);
        let corners = near
            .map(|edge| Position::new(ends(edge)[0], edge.data.heights[0]))
            .filter(|it| it.distance(at) <= reach);
        let mut corners = Vec::from_iter(
            corners.filter(self.own_floor(at)).map(|it| Position::new(it.plan, at.height)),
        );
        corners.sort_by(|a, b| a.distance(at).total_cmp(&b.distance(at)));
        corners
    }

    pub fn is_in_wall(&self, at: Position) -> bool {
        let Floor::Flat { bounds, edges, .. } = &self.floor else {
            return self.spot(at).is_none_or(|spot| spot.at.distance(at) > ON_MESH);
        };
        let is_on_map = at.plan.cmpgt(bounds[0]).all() && at.plan.cmplt(bounds[1]).all();
        let ray = [at.plan, DVec2::new(bounds[0].x - 1.0, at.plan.y)];
        let crossings = || edges_near(edges, ray).filter(|&edge| cross(edge, ray)).count();
        is_on_map && self.has_walls() && crossings().is_multiple_of(2)
    }

    /// Whether a straight walk leads from one position to another, and not over or under it.
    pub fn is_clear(&self, line: [Position; 2]) -> bool {
        let (Some(mesh), [Some(from), Some(to)]) = (self.relief(), line.map(|end| self.spot(end)))
        else {
            let line = line.map(|end| end.plan);
            return !edges_near(&self.walls, line).any(|edge| cross(edge, line));
        };
        // Agents stray a little off a navigation mesh, so the walk is between their places on it.
        let [start, end] = [from, to].map(|spot| mesh.just_inside(spot));
        mesh.walk(start, end.at.plan)
            .is_some_and(|reached| reached.at.height_gap(end.at) < mesh.headroom())
    }

    pub fn opening_at(&self, at: Position, widest: f64) -> Option<Opening> {
        let inside = self
            .relief()
            .zip(self.spot(at))
            .map(|(mesh, spot)| Position::new(mesh.just_inside(spot).at.plan, at.height));
        let at = inside.unwrap_or(at);
        let near =
            self.walls.nearest_neighbor_iter(&at.plan.into()).map(|edge| nearest(edge, at.plan));
        let near = near.take_while(|wall| wall.distance(at) <= widest).filter(self.own_floor(at));
        Opening::at(at, near.map(|wall| Position::new(wall.plan, at.height)))
            .filter(|opening| opening.width() <= widest)
    }

    /// The door that a way passes through, if it has one that is no wider than this. A navigation mesh is
    /// narrower than its level by the `body` that it was baked for.
    pub fn door_on(&self, way: &[Position], widest: f64, body: f64) -> Option<Opening> {
        let on_floor = |&at: &Position| {
            self.relief().zip(self.spot(at)).map_or(at, |(mesh, spot)| mesh.just_inside(spot).at)
        };
        let way = Vec::from_iter(way.iter().map(on_floor));
        Opening::door_on(
            &way,
            &Vec::from_iter(way.iter().map(|&at| self.opening_at(at, widest))),
            if self.is_inset { body } else { 0.0 },
        )
    }

    /// The corners of a short way for a body, with points between them wherever the height matters.
    /// An end that the body does not fit on is moved to where it does.
    pub fn shortest_way(&self, ends: [Position; 2], radius: f64) -> Option<Vec<Position>> {
        let Floor::Mesh(mesh) = &self.floor else {
            let way = self.mesh(radius).way_between(ends.map(|end| end.plan))?;
            return Some(
                way.into_iter().map(|corner| Position::new(corner, ends[0].height)).collect(),
            );
        };
        let spots = [mesh.locate(ends[0])?, mesh.locate(ends[1])?];
        let way = self
            .mesh(0.0)
            .way_between(spots.map(|spot| mesh.sheets().on_sheet(spot.at.plan, spot.storey)))?;
        Some(mesh.draped(spots[0].at, way))
    }

    /// Where the floor round one position comes nearest to the floor round another.
    pub fn nearest_break(&self, ends: [Position; 2]) -> Option<[Position; 2]> {
        match &self.floor {
            Floor::Flat { .. } => Some(
                self.mesh(0.0)
                    .break_between(ends.map(|end| end.plan))?
                    .map(|side| Position::new(side, ends[0].height)),
            ),
            Floor::Mesh(mesh) => mesh.break_between(ends),
        }
    }

    fn mesh(&self, radius: f64) -> Arc<Mesh> {
        // Even a point does not get between walls that touch at a corner.
        let steps = if self.is_inset { 0 } else { ((radius / RADIUS_STEP) as u32).max(1) };
        let build = || match &self.floor {
            Floor::Flat { rings, bounds, .. } => {
                Mesh::of_outline(rings.clone(), *bounds, f64::from(steps) * RADIUS_STEP).into()
            }
            Floor::Mesh(mesh) => Mesh::of_placed(mesh).into(),
        };
        Arc::clone(self.meshes.lock().entry(steps).or_insert_with(build))
    }
}

fn edges_near(edges: &RTree<WallSegment>, [a, b]: [DVec2; 2]) -> impl Iterator<Item = [DVec2; 2]> {
    edges.locate_in_envelope_intersecting(&AABB::from_corners(a.into(), b.into())).map(ends)
}
