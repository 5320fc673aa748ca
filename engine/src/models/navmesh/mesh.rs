use std::borrow::Cow;
use std::time::{Duration, Instant};

use glam::DVec2;

use super::imported::{Imported, edited_outline, outline};
use super::landmarks::Landmarks;
use super::locator::{Locator, MeshPoint};
use super::merge::merge;
use super::polygon::Corner;
use super::topology::Topology;
use super::{Polygon, PolygonId, Region, regions};
use crate::fields::Arena;
use crate::fields::door_posts::triangulate_with_posts;
use crate::fields::outline::{QUANTUM, Ring, free_ground, shrunk};
use crate::geometry::{Cell, StableHasher, StateHash, Triangulation};
use crate::level::Sheets;
use crate::level::mesh::{PlacedMesh, Polygons};
use crate::maze::{Maze, MazeError, Number, Tick};

/// What a mesh was made from and what it takes.
#[derive(Clone, Copy, Debug)]
pub struct MeshInfo {
    /// A fingerprint of its shape.
    pub id: StateHash,
    /// The clearance that it keeps from walls and obstacles, in cells.
    pub radius: f64,
    /// The first tick with the walls and obstacles that it was built from.
    pub since: Tick,
    /// The least and greatest coordinates of the arena: the map, its margin and its exit row.
    pub bounds: [[f64; 2]; 2],
    /// Wall-clock time. It affects no result.
    pub build_time: Duration,
}

/// Everywhere that the middle of an agent of some radius can be, as convex polygons.
#[derive(Clone, Debug)]
pub struct Mesh {
    pub(super) info: MeshInfo,
    pub(super) vertices: Vec<DVec2>,
    pub(super) corners: Vec<Corner>,
    /// Where each polygon starts in `corners`, and one more for the end.
    pub(super) starts: Vec<u32>,
    triangles: Vec<[u32; 3]>,
    pub(super) regions: Vec<Region>,
    pub(super) region_of: Vec<u32>,
    pub(super) topology: Topology,
    pub(super) landmarks: Landmarks,
    pub(super) locator: Locator,
    pub(super) imported: Option<Imported>,
    /// Its vertices are in the plan. A point that it is asked about is on one of these.
    pub(super) sheets: Sheets,
}

/// What all the meshes of one tick start from, whatever their radius.
pub(super) struct FreeGround<'a> {
    pub arena: Arena,
    maze: &'a Maze,
    floor: Floor<'a>,
    names: Vec<(Cell, String)>,
    since: Tick,
    bounds: [[f64; 2]; 2],
    build_time: Duration,
}

enum Floor<'a> {
    Outline(Vec<Ring>),
    /// A game's own polygons.
    Polygons(&'a PlacedMesh, Cow<'a, Polygons>),
}

impl<'a> Floor<'a> {
    fn at(maze: &'a Maze, tick: Tick, arena: &Arena) -> Self {
        let obstacles = maze.obstacles_at(tick);
        let Some(placed) = maze.placed_mesh() else {
            return Self::Outline(free_ground(arena, &obstacles));
        };
        let edited = |storey| edited_outline(placed, storey, arena, &obstacles);
        if !placed.sheets().are_several() {
            let own = Self::Polygons(placed, Cow::Borrowed(placed.polygons()));
            return edited(placed.sheets().first()).map_or(own, Self::Outline);
        }
        let mut outlines = Vec::from_iter(placed.sheets().storeys().map(edited));
        let is_edited = outlines.iter().any(Option::is_some);
        let triangles =
            |storey: usize| outlines[storey].take().map(|rings| Triangulation::of(&rings));
        let joined = is_edited.then(|| placed.polygons_with(triangles, 8.0 * QUANTUM));
        // Edits that leave no floor at all leave no polygons.
        Self::Polygons(
            placed,
            joined.map_or(Cow::Borrowed(placed.polygons()), |joined| {
                Cow::Owned(joined.unwrap_or_default())
            }),
        )
    }
}

impl<'a> FreeGround<'a> {
    pub fn at(maze: &'a Maze, tick: Tick) -> Self {
        let (start, size, margin) = (Instant::now(), maze.size(), maze.spawn_margin() as i32);
        let arena = Arena::new(maze, &maze.tiles_at(tick));
        let below = margin.max(maze.settings().exit_row.into());
        let last = Cell::new(size.width() as i32 + margin, size.height() as i32 + below);
        Self {
            maze,
            floor: Floor::at(maze, tick, &arena),
            names: maze.region_names().map(|(cell, name)| (cell, name.into())).collect(),
            since: maze.walls_since(tick),
            bounds: [[f64::from(-margin); 2], [last.x.into(), last.y.into()]],
            build_time: start.elapsed(),
            arena,
        }
    }
}

impl Mesh {
    /// The memory that a mesh, its paths and their cache should fit in, for an arena of 100 × 100.
    pub const MEMORY_BUDGET: usize = 5_000_000;

    /// The mesh of a maze's walls and obstacles at a tick. It fails for a radius out of range.
    pub fn of(maze: &Maze, tick: Tick, radius: f64) -> Result<Self, MazeError> {
        Ok(Self::on(&FreeGround::at(maze, tick), Number::Radius.spec().check(radius)?))
    }

    /// The edge of a maze's floor at a tick, and the box round that.
    pub(crate) fn outline_of(maze: &Maze, tick: Tick) -> (Vec<Ring>, [DVec2; 2]) {
        let FreeGround { floor, bounds, .. } = FreeGround::at(maze, tick);
        let rings = match floor {
            Floor::Outline(rings) => rings,
            Floor::Polygons(placed, _) => outline(placed, placed.sheets().first()),
        };
        (rings, bounds.map(DVec2::from))
    }

    pub(crate) fn of_outline(rings: Vec<Ring>, bounds: [DVec2; 2], radius: f64) -> Self {
        let (id, bounds) = (StableHasher::new().finish(), bounds.map(Into::into));
        let info = MeshInfo { id, radius, since: 0, bounds, build_time: Duration::ZERO };
        Self::within(shrunk(rings, radius), info, &[])
    }

    /// A game's mesh as it is.
    pub(crate) fn of_placed(placed: &PlacedMesh) -> Self {
        let bounds = [[0.0; 2], [placed.size().width().into(), placed.size().height().into()]];
        let info = MeshInfo {
            id: StableHasher::new().finish(),
            radius: 0.0,
            since: 0,
            bounds,
            build_time: Duration::ZERO,
        };
        Self::of_game(placed, placed.polygons(), 0.0, info, &[])
    }

    fn within(rings: Vec<Ring>, info: MeshInfo, names: &[(Cell, String)]) -> Self {
        let triangulation = triangulate_with_posts(rings);
        let polygons = merge(&triangulation);
        Self::assemble(triangulation, polygons, None, info, names)
    }

    pub(super) fn on(ground: &FreeGround, radius: f64) -> Self {
        let FreeGround { maze, since, bounds, build_time, ref names, .. } = *ground;
        let (start, clearance) = (Instant::now(), maze.clearance(radius));
        let info = MeshInfo { id: StableHasher::new().finish(), radius, since, bounds, build_time };
        let mut mesh = match &ground.floor {
            Floor::Outline(rings) => Self::within(shrunk(rings.clone(), clearance), info, names),
            Floor::Polygons(placed, polygons) => {
                Self::of_game(placed, polygons, clearance, info, names)
            }
        };
        mesh.info.build_time += start.elapsed();
        mesh
    }

    pub(super) fn assemble(
        Triangulation { mut vertices, mut triangles }: Triangulation,
        (corners, starts): (Vec<Corner>, Vec<u32>),
        imported: Option<Imported>,
        info: MeshInfo,
        names: &[(Cell, String)],
    ) -> Self {
        vertices.shrink_to_fit();
        triangles.shrink_to_fit();
        let mut hasher = StableHasher::new();
        vertices.iter().flat_map(DVec2::to_array).for_each(|value| hasher.add(value.to_bits()));
        let mut mesh = Self {
            info: MeshInfo { id: hasher.finish(), ..info },
            vertices,
            corners,
            starts,
            triangles,
            regions: Vec::new(),
            region_of: Vec::new(),
            topology: Topology::default(),
            landmarks: Landmarks::default(),
            locator: Locator::default(),
            sheets: imported.as_ref().map_or(Sheets::ONE, |own| own.placed.sheets()),
            imported,
        };
        mesh.topology = Topology::of(&mesh);
        mesh.landmarks = Landmarks::of(&mesh);
        mesh.locator = Locator::of(&mesh);
        (mesh.regions, mesh.region_of) = regions::divide(&mesh, names);
        mesh
    }

    /// Its metadata.
    pub fn info(&self) -> &MeshInfo {
        &self.info
    }

    /// Its polygons, in the order of their ids.
    pub fn polygons(&self) -> impl ExactSizeIterator<Item = Polygon<'_>> {
        (0..self.starts.len() as u32 - 1).map(|index| self.at(PolygonId(index)))
    }

    /// One polygon, if the mesh has it.
    pub fn polygon(&self, id: PolygonId) -> Option<Polygon<'_>> {
        (id.index() < self.polygons().len()).then(|| self.at(id))
    }

    #[inline]
    pub(super) fn at(&self, id: PolygonId) -> Polygon<'_> {
        Polygon { mesh: self, id }
    }

    /// Where its storeys lie on the maze's cells.
    pub fn sheets(&self) -> Sheets {
        self.sheets
    }

    /// A point of the mesh, on the sheet of its storey.
    #[inline]
    pub(super) fn on_sheet(&self, spot: MeshPoint) -> DVec2 {
        spot.point + self.at(spot.polygon).sheet()
    }

    /// The triangles that its polygons were merged from.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [[f64; 2]; 3]> {
        self.triangles
            .iter()
            .map(|corners| corners.map(|vertex| self.vertices[vertex as usize].into()))
    }

    /// Its rooms and corridors, largest first.
    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    /// In square cells.
    pub fn area(&self) -> f64 {
        self.regions.iter().fold(0.0, |sum, region| sum + region.area)
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        let lists =
            size_of_val(&*self.vertices) + size_of_val(&*self.corners) + size_of_val(&*self.starts);
        let regions =
            self.regions.iter().map(Region::bytes).sum::<usize>() + size_of_val(&*self.region_of);
        size_of::<Self>()
            + lists
            + size_of_val(&*self.triangles)
            + regions
            + self.topology.bytes()
            + self.landmarks.bytes()
            + self.locator.bytes()
            + self.imported.as_ref().map_or(0, Imported::bytes)
    }
}
