//! Meshes of a game's own polygons, and paths across their storeys.

use std::collections::HashMap;
use std::sync::Arc;

use glam::DVec2;

use super::carve::carve;
use super::locator::SLACK;
use super::polygon::Corner;
use super::{Mesh, MeshInfo, Path, PathFailure, PathFinder, Polygon, PolygonId};
use crate::fields::Arena;
use crate::fields::outline::{self, QUANTUM, Ring};
use crate::geometry::{Cell, Direction, Rect, Triangulation};
use crate::level::Sheets;
use crate::level::mesh::{Cover, PlacedMesh, PolygonSide, Polygons, Problem};
use crate::maze::Obstacle;

/// What a mesh that is made of a game's polygons knows of them.
#[derive(Clone, Debug)]
pub(super) struct ImportedPolygons {
    pub placed: PlacedMesh,
    /// The face that each polygon is a part of.
    faces: Vec<u32>,
    /// The same mesh before a radius was taken off it, if one was.
    bare: Option<Arc<Mesh>>,
}

impl ImportedPolygons {
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.faces) + self.bare.as_deref().map_or(0, Mesh::bytes)
    }
}

/// One end of a path on a mesh that may have storeys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PathEnd {
    /// In the cells of the plan.
    pub at: [f64; 2],
    /// It is on this storey, or else on the nearest that has floor there.
    pub storey: usize,
}

impl PathEnd {
    /// A place, and the storey to look for it on first.
    pub const fn new(at: [f64; 2], storey: usize) -> Self {
        Self { at, storey }
    }

    /// A point of the sheets.
    pub fn on(sheets: Sheets, point: DVec2) -> Self {
        Self::new(sheets.plan(point).into(), sheets.storey_at(point))
    }
}

impl Polygon<'_> {
    /// The storey of the game's mesh that it is on, or 0 if it is not made of one.
    pub fn storey(self) -> usize {
        let imported = self.mesh.imported.as_ref();
        imported.map_or(0, |own| own.placed.mesh().storey_of(own.faces[self.id.index()]))
    }

    /// What takes its points from the plan to the sheet of its storey.
    #[inline]
    pub fn sheet(self) -> DVec2 {
        if self.mesh.sheets.are_several() && self.id.index() < self.mesh.polygons().len() {
            self.mesh.sheets.offset(self.storey())
        } else {
            DVec2::ZERO
        }
    }
}

impl Mesh {
    pub(super) fn of_game(
        placed: &PlacedMesh,
        polygons: &Polygons,
        clearance: f64,
        info: MeshInfo,
        names: &[(Cell, String)],
    ) -> Self {
        let build = |polygons, names, bare| {
            Self::of_polygons(
                polygons,
                ImportedPolygons { placed: placed.clone(), faces: Vec::new(), bare },
                info,
                names,
            )
        };
        let bare = (clearance > 0.0).then(|| Arc::new(build(polygons.clone(), &[], None)));
        build(carve(polygons.clone(), clearance), names, bare)
    }

    fn of_polygons(
        polygons: Polygons,
        imported: ImportedPolygons,
        info: MeshInfo,
        names: &[(Cell, String)],
    ) -> Self {
        let (mut corners, mut starts, mut triangles) = (Vec::new(), vec![0], Vec::new());
        let corner = |side: &PolygonSide| Corner {
            vertex: side.ends[0],
            across: side.across.map(PolygonId),
        };
        for sides in polygons.ids().map(|polygon| polygons.sides(polygon)) {
            corners.extend(sides.iter().map(corner));
            starts.push(corners.len() as u32);
            let fan = sides[1..sides.len() - 1].iter();
            triangles.extend(fan.map(|side| [sides[0].ends[0], side.ends[0], side.ends[1]]));
        }
        let Polygons { vertices, faces, .. } = polygons;
        let imported = Some(ImportedPolygons { faces, ..imported });
        Self::assemble(
            Triangulation { vertices, triangles },
            (corners, starts),
            imported,
            info,
            names,
        )
    }

    /// The polygon that holds an end of a path, unless that is off the mesh.
    pub fn locate_end(&self, end: PathEnd) -> Option<Polygon<'_>> {
        self.holding_end(end).first().map(|&id| self.at(id))
    }

    pub(super) fn holding_end(&self, PathEnd { at, storey }: PathEnd) -> Vec<PolygonId> {
        let Some(imported) = &self.imported else { return self.holding(at.into()) };
        // An end that is too near a wall is off the mesh, and not on the storey above.
        let bare = imported.bare.as_deref().unwrap_or(self);
        let storeys =
            bare.around_in_plan(at.into(), SLACK).map(|spot| bare.at(spot.polygon).storey());
        let nearest = storeys.min_by_key(|&own| (own.abs_diff(storey), own));
        self.holding_among(at.into(), |polygon| Some(self.at(polygon).storey()) == nearest)
    }

    /// Why there is no path between two places on a game's own polygons: the nearest break between
    /// their islands, or the narrowest gap on the way that a point would take.
    pub fn nearest_break(&self, ends: [PathEnd; 2]) -> Option<Problem> {
        let ImportedPolygons { placed, faces, bare } = self.imported.as_ref()?;
        let [from, to] = ends.map(|end| self.locate_end(end));
        let (from, to) = (from?, to?);
        placed.mesh().nearest_break(faces[from.id.index()], faces[to.id.index()]).or_else(|| {
            let bare = bare.as_deref()?;
            let path = PathFinder::default().find_between(bare, ends).ok()?;
            let way: Vec<DVec2> =
                path.waypoints().map(|point| placed.to_ground(point).into()).collect();
            let radius = FACETS * self.info.radius * placed.cell_size();
            placed.mesh().narrowest_on(&way, &path.storeys(bare), radius)
        })
    }
}

/// A rounded corner can close a gap that is this many times two radii.
const FACETS: f64 = 1.09;

impl PathFinder {
    /// As [`Self::find`], for ends that may be on different storeys.
    pub fn find_between(
        &mut self,
        mesh: &Mesh,
        [from, to]: [PathEnd; 2],
    ) -> Result<Path, PathFailure> {
        self.find_from(
            mesh,
            (from.at.into(), mesh.holding_end(from)),
            (to.at.into(), mesh.holding_end(to)),
        )
    }
}

impl Path {
    /// What is left of it from a point before its node `next`, on the sheets of the storeys that it crosses.
    /// Where it goes from one storey to another, it has that point on both.
    pub fn on_sheets(&self, mesh: &Mesh, next: usize, from: Option<DVec2>) -> Vec<DVec2> {
        let all = self.laid_out(mesh, &Vec::from_iter(self.waypoints().map(DVec2::from)));
        let mut rest = Vec::from_iter(
            all.into_iter().filter(|&(node, _)| node >= next).map(|(_, point)| point),
        );
        let Some(from) = from else { return rest };
        // It may be past a change of storey already.
        let is_elsewhere =
            |point: &DVec2| mesh.sheets.storey_at(*point) != mesh.sheets.storey_at(from);
        let passed = rest.iter().position(|point| !is_elsewhere(point)).unwrap_or(0);
        rest.splice(..passed, [from]);
        rest
    }

    /// Its [raw](Self::raw) way on the sheets.
    pub fn raw_on_sheets(&self, mesh: &Mesh) -> Vec<DVec2> {
        self.laid_out(mesh, &Vec::from_iter(self.raw().map(DVec2::from)))
            .into_iter()
            .map(|(_, point)| point)
            .collect()
    }

    /// The points of a line along its corridor, each with the number of the corner that it is or comes before.
    fn laid_out(&self, mesh: &Mesh, corners: &[DVec2]) -> Vec<(usize, DVec2)> {
        let polygons = self
            .corridor
            .iter()
            .filter(|_| mesh.sheets.are_several())
            .filter_map(|&id| mesh.polygon(id));
        let mut sheet = polygons.clone().next().map_or(DVec2::ZERO, Polygon::sheet);
        let (mut points, mut done) = (Vec::new(), 0);
        for (own, other) in polygons
            .clone()
            .zip(polygons.skip(1))
            .filter(|(own, other)| own.sheet() != other.sheet())
        {
            let Some(portal) = own.portal_to(other.id) else { continue };
            let crossing = |node: usize| {
                let [from, to] = [corners[node - 1], corners[node]];
                let share = portal.side(from) / (portal.side(from) - portal.side(to));
                let point =
                    from.lerp(to, if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.0 });
                (portal.nearest(point).distance(point) <= SLACK).then_some((node, point))
            };
            if let Some((node, point)) = (done.max(1)..corners.len()).find_map(crossing) {
                points.extend((done..node).map(|index| (index, corners[index] + sheet)));
                points.extend([(node, point + sheet), (node, point + other.sheet())]);
                done = node;
            }
            sheet = other.sheet();
        }
        points.extend((done..corners.len()).map(|index| (index, corners[index] + sheet)));
        points
    }

    /// The storeys that it crosses on its mesh, in order.
    pub fn storeys(&self, mesh: &Mesh) -> Vec<usize> {
        let mut storeys: Vec<_> =
            self.corridor.iter().filter_map(|&id| Some(mesh.polygon(id)?.storey())).collect();
        storeys.dedup();
        storeys
    }
}

/// The outline of a storey on its sheet. It is moved in by a hair, so that faces that touch and share
/// no edge stay apart.
pub(super) fn outline(placed: &PlacedMesh, storey: usize) -> Vec<Ring> {
    outline::shrunk(rim(&placed.polygons_on(storey)), 2.0 * QUANTUM)
}

/// The same with the cells that have been opened and closed on it, and without its obstacles, unless
/// nothing has changed it.
pub(super) fn edited_outline(
    placed: &PlacedMesh,
    storey: usize,
    arena: &Arena,
    obstacles: &[Obstacle],
) -> Option<Vec<Ring>> {
    let sheets = placed.sheets();
    let all = match sheets.are_several() {
        true => sheets.area(storey),
        false => Rect::new(arena.origin, arena.width as i32, arena.height as i32)
            .union(Rect::of(placed.size())),
    };
    let is_here = |obstacle: &Obstacle| {
        obstacle.footprint.iter().any(|&corner| sheets.storey_at(corner.into()) == storey)
    };
    let has_obstacles = obstacles.iter().any(|obstacle| !obstacle.passable && is_here(obstacle));
    let is_open = |cell| arena.contains(cell) && arena.is_open(cell);
    let (opened, closed): (Vec<_>, Vec<_>) = all
        .cells()
        .filter(|&cell| is_open(cell) != placed.is_floor(cell))
        .partition(|&cell| is_open(cell));
    if opened.is_empty() && closed.is_empty() && !has_obstacles {
        return None;
    }
    // The rim does not keep to the cells. A door must reach the floor, and a wall the rim.
    let beside = opened.iter().flat_map(|&cell| Direction::ALL.map(|side| cell.neighbour(side)));
    let added =
        opened.iter().copied().chain(beside.filter(|&cell| placed.is_floor(cell) && is_open(cell)));
    let around = closed.iter().flat_map(|&cell| Rect::new(cell, 1, 1).grown(1).cells());
    let taken = closed
        .iter()
        .copied()
        .chain(around.filter(|&cell| placed.cover(cell) == Cover::Fringe && !is_open(cell)));
    let mut ground = outline(placed, storey);
    ground.extend(added.map(square));
    Some(outline::without_obstacles(
        &outline::without(&ground, &taken.map(square).collect::<Vec<_>>()),
        obstacles,
    ))
}

fn square(cell: Cell) -> Ring {
    let corner = DVec2::new(cell.x.into(), cell.y.into());
    [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|by| corner + by).into()
}

fn rim(polygons: &Polygons) -> Vec<Ring> {
    let mut leaving = HashMap::<_, Vec<_>>::new();
    polygons
        .rim()
        .for_each(|(_, side)| leaving.entry(side.ends[0]).or_default().push(side.ends[1]));
    let ring = |start: u32| {
        let vertices = std::iter::successors(Some(start), |vertex| leaving.get_mut(vertex)?.pop());
        vertices.skip(1).map(|vertex| polygons.vertices[vertex as usize]).collect()
    };
    polygons
        .rim()
        .map(|(_, side)| side.ends[0])
        .map(ring)
        .filter(|ring: &Ring| ring.len() >= 3)
        .collect()
}
