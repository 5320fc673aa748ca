//! Meshes of a game's own polygons, and paths across their storeys.

use std::{collections::HashMap, sync::Arc};

use glam::DVec2;

use super::{
    Mesh, MeshInfo, Path, PathFailure, PathFinder, Polygon, PolygonId, carve::carve,
    locator::SLACK, polygon::Corner,
};
use crate::{
    fields::{
        Arena,
        outline::{
            QUANTUM, Ring, {self},
        },
    },
    geometry::{Cell, Direction, Rect, Triangulation},
    level::mesh::{Cover, Polygons, Problem, Side, Storey},
};

/// What a mesh that is made of a game's polygons knows of them.
#[derive(Clone, Debug)]
pub(super) struct Imported {
    storey: Storey,
    /// The face that each polygon is a part of.
    faces: Vec<u32>,
    /// All the storeys together, if this is one of several.
    whole: Option<Arc<Mesh>>,
    /// The same before a radius was taken off them, if one was.
    bare: Option<Arc<Mesh>>,
}

impl Imported {
    pub fn bytes(&self) -> usize {
        // The whole counts the bare mesh that the two share.
        let others = self.whole.as_deref().or(self.bare.as_deref());
        size_of_val(&*self.faces) + others.map_or(0, Mesh::bytes)
    }
}

/// One end of a path on a mesh that may have storeys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PathEnd {
    /// In cells.
    pub at: [f64; 2],
    /// It is on this storey, or else on the nearest that has floor there.
    pub storey: usize,
}

impl PathEnd {
    /// A place, and the storey to look for it on first.
    pub const fn new(at: [f64; 2], storey: usize) -> Self {
        Self { at, storey }
    }
}

impl Polygon<'_> {
    /// The storey of the game's mesh that it is on, or 0 if it is not made of one.
    pub fn storey(self) -> usize {
        let imported = self.mesh.imported.as_ref();
        imported.map_or(0, |own| own.storey.mesh().storey_of(own.faces[self.id.index()]))
    }
}

impl Mesh {
    pub(super) fn of_storey(
        storey: &Storey,
        clearance: f64,
        info: MeshInfo,
        names: &[(Cell, String)],
    ) -> Self {
        let build = |polygons, names, whole, bare| {
            let imported = Imported { storey: storey.clone(), faces: Vec::new(), whole, bare };
            Self::of_polygons(polygons, imported, info, names)
        };
        let all = || storey.polygons(|_| true);
        let bare = (clearance > 0.0).then(|| Arc::new(build(all(), &[], None, None)));
        let whole = || Arc::new(build(carve(all(), clearance), &[], None, bare.clone()));
        let whole = (storey.mesh().storeys() > 1).then(whole);
        build(carve(storey.polygons(|own| own == storey.number()), clearance), names, whole, bare)
    }

    fn of_polygons(
        polygons: Polygons,
        imported: Imported,
        info: MeshInfo,
        names: &[(Cell, String)],
    ) -> Self {
        let (mut corners, mut starts, mut triangles) = (Vec::new(), vec![0], Vec::new());
        let corner =
            |side: &Side| Corner { vertex: side.ends[0], across: side.across.map(PolygonId) };
        for sides in polygons.ids().map(|polygon| polygons.sides(polygon)) {
            corners.extend(sides.iter().map(corner));
            starts.push(corners.len() as u32);
            let fan = sides[1..sides.len() - 1].iter();
            triangles.extend(fan.map(|side| [sides[0].ends[0], side.ends[0], side.ends[1]]));
        }
        let Polygons { vertices, faces, .. } = polygons;
        let imported = Some(Imported { faces, ..imported });
        Self::assemble(
            Triangulation { vertices, triangles },
            (corners, starts),
            imported,
            info,
            names,
        )
    }

    /// The mesh of all the storeys, if this is that of one of several. Once cells or obstacles have
    /// changed a storey it stands alone.
    pub fn with_all_storeys(&self) -> &Self {
        self.imported.as_ref().and_then(|own| own.whole.as_deref()).unwrap_or(self)
    }

    /// The polygon that holds an end of a path, unless that is off the mesh.
    pub fn locate_end(&self, end: PathEnd) -> Option<Polygon<'_>> {
        self.holding_end(end).first().map(|&id| self.at(id))
    }

    pub(super) fn holding_end(&self, PathEnd { at, storey }: PathEnd) -> Vec<PolygonId> {
        let Some(imported) = &self.imported else { return self.holding(at.into()) };
        // An end that is too near a wall is off the mesh, and not on the storey above.
        let bare = imported.bare.as_deref().unwrap_or(self);
        let storeys = bare.around(at.into(), SLACK).map(|spot| bare.at(spot.polygon).storey());
        let nearest = storeys.min_by_key(|&own| (own.abs_diff(storey), own));
        self.holding_among(at.into(), |polygon| Some(self.at(polygon).storey()) == nearest)
    }

    /// Why there is no path between two places on a game's own polygons: the nearest break between
    /// their islands, or the narrowest gap on the way that a point would take.
    pub fn nearest_break(&self, ends: [PathEnd; 2]) -> Option<Problem> {
        let Imported { storey, faces, bare, .. } = self.imported.as_ref()?;
        let [from, to] = ends.map(|end| self.locate_end(end));
        let (from, to) = (from?, to?);
        storey.mesh().nearest_break(faces[from.id.index()], faces[to.id.index()]).or_else(|| {
            let bare = bare.as_deref()?;
            let path = PathFinder::default().find_between(bare, ends).ok()?;
            let way: Vec<DVec2> =
                path.waypoints().map(|point| storey.to_ground(point).into()).collect();
            let radius = FACETS * self.info.radius * storey.cell_size();
            storey.mesh().narrowest_on(&way, &path.storeys(bare), radius)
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
    /// The storeys that it crosses on its mesh, in order.
    pub fn storeys(&self, mesh: &Mesh) -> Vec<usize> {
        let mut storeys: Vec<_> =
            self.corridor.iter().filter_map(|&id| Some(mesh.polygon(id)?.storey())).collect();
        storeys.dedup();
        storeys
    }
}

/// The outline of a storey with the cells that have been opened and closed on it, unless none has.
pub(super) fn edited_outline(
    storey: &Storey,
    arena: &Arena,
    has_obstacles: bool,
) -> Option<Vec<Ring>> {
    let all = Rect::new(arena.origin, arena.width as i32, arena.height as i32)
        .union(Rect::of(storey.size()));
    let is_open = |cell| arena.contains(cell) && arena.is_open(cell);
    let (opened, closed): (Vec<_>, Vec<_>) = all
        .cells()
        .filter(|&cell| is_open(cell) != storey.is_floor(cell))
        .partition(|&cell| is_open(cell));
    if opened.is_empty() && closed.is_empty() && !has_obstacles {
        return None;
    }
    // The rim does not keep to the cells. A door must reach the floor, and a wall the rim.
    let beside = opened.iter().flat_map(|&cell| Direction::ALL.map(|side| cell.neighbour(side)));
    let added =
        opened.iter().copied().chain(beside.filter(|&cell| storey.is_floor(cell) && is_open(cell)));
    let around = closed.iter().flat_map(|&cell| Rect::new(cell, 1, 1).grown(1).cells());
    let taken = closed
        .iter()
        .copied()
        .chain(around.filter(|&cell| storey.cover(cell) == Cover::Fringe && !is_open(cell)));
    // Moved in by a hair, faces that touch and share no edge stay apart.
    let mut ground =
        outline::shrunk(rim(&storey.polygons(|own| own == storey.number())), 2.0 * QUANTUM);
    ground.extend(added.map(square));
    Some(outline::without(&ground, &taken.map(square).collect::<Vec<_>>()))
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
