use std::borrow::Cow;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use glam::DVec2;

use super::imported::{ImportedPolygons, edited_outline, outline};
use super::landmarks::Landmarks;
use super::locator::{Locator, MeshPoint};
use super::merge::{TieOrder, merge};
use super::polygon::Corner;
use super::regions::{Division, divide};
use super::topology::Topology;
use super::{Polygon, PolygonId, Region};
use crate::fields::Arena;
use crate::fields::cell_outline::shrunk_cells;
use crate::fields::door_posts::{PostPasses, triangulate_with_posts};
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
    /// No path needs these, so they are found when first asked for.
    pub(super) division: OnceLock<Division>,
    /// The designer's names for regions, each with a cell that is in it.
    names: Vec<(Cell, String)>,
    pub(super) topology: Topology,
    /// They are measured for the first search, so a mesh on which every path stays good needs none.
    pub(super) landmarks: OnceLock<Arc<Landmarks>>,
    /// The last that an earlier mesh measured, which spare it work.
    earlier_landmarks: Option<Arc<Landmarks>>,
    /// What the mesh after the next edit is repaired from, if this one is large.
    passes: Option<PostPasses>,
    pub(super) locator: Locator,
    pub(super) imported: Option<ImportedPolygons>,
    /// Its vertices are in the plan. A point that it is asked about is on one of these.
    pub(super) sheets: Sheets,
}

/// What all the meshes of one tick start from, whatever their radius.
pub(super) struct GroundAtTick<'a> {
    pub arena: Arena,
    maze: &'a Maze,
    floor: MeshFloor<'a>,
    names: Vec<(Cell, String)>,
    since: Tick,
    bounds: [[f64; 2]; 2],
    build_time: Duration,
}

enum MeshFloor<'a> {
    /// The open cells, with no obstacle on them.
    Cells,
    Outline(Vec<Ring>),
    /// A game's own polygons.
    Polygons(&'a PlacedMesh, Cow<'a, Polygons>),
}

impl<'a> MeshFloor<'a> {
    fn at(maze: &'a Maze, tick: Tick, arena: &Arena) -> Self {
        let obstacles = maze.obstacles_at(tick);
        let Some(placed) = maze.placed_mesh() else {
            if obstacles.iter().all(|obstacle| obstacle.passable) {
                return Self::Cells;
            }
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

impl<'a> GroundAtTick<'a> {
    pub fn at(maze: &'a Maze, tick: Tick) -> Self {
        let (start, size, margin) = (Instant::now(), maze.size(), maze.spawn_margin() as i32);
        let arena = Arena::new(maze, &maze.tiles_at(tick));
        let below = margin.max(maze.settings().exit_row.into());
        let last = Cell::new(size.width() as i32 + margin, size.height() as i32 + below);
        Self {
            maze,
            floor: MeshFloor::at(maze, tick, &arena),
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
        let mesh =
            Self::on(&GroundAtTick::at(maze, tick), Number::Radius.spec().check(radius)?, None);
        mesh.landmarks();
        Ok(Self { passes: None, ..mesh })
    }

    /// The edge of a maze's floor at a tick, and the box round that.
    pub(crate) fn outline_of(maze: &Maze, tick: Tick) -> (Vec<Ring>, [DVec2; 2]) {
        let GroundAtTick { floor, bounds, arena, .. } = GroundAtTick::at(maze, tick);
        let rings = match floor {
            MeshFloor::Cells => free_ground(&arena, &[]),
            MeshFloor::Outline(rings) => rings,
            MeshFloor::Polygons(placed, _) => outline(placed, placed.sheets().first()),
        };
        (rings, bounds.map(DVec2::from))
    }

    pub(crate) fn of_outline(rings: Vec<Ring>, bounds: [DVec2; 2], radius: f64) -> Self {
        let (id, bounds) = (StableHasher::new().finish(), bounds.map(Into::into));
        let info = MeshInfo { id, radius, since: 0, bounds, build_time: Duration::ZERO };
        Self::merged(triangulate_with_posts(shrunk(rings, radius)), TieOrder::AsListed, info, &[])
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

    fn within(
        rings: Vec<Ring>,
        info: MeshInfo,
        names: &[(Cell, String)],
        earlier: Option<&Self>,
    ) -> Self {
        if rings.iter().map(Vec::len).sum::<usize>() < PostPasses::FEWEST_CORNERS {
            return Self::merged(triangulate_with_posts(rings), TieOrder::AsListed, info, names);
        }
        let passes = PostPasses::of(&rings, earlier.and_then(|old| old.passes.as_ref()));
        let mesh = Self::merged(passes.triangulation(), TieOrder::Scrambled, info, names);
        let earlier_landmarks =
            earlier.and_then(|old| old.landmarks.get().or(old.earlier_landmarks.as_ref())).cloned();
        Self { passes: Some(passes), earlier_landmarks, ..mesh }
    }

    fn merged(
        triangulation: Triangulation,
        ties: TieOrder,
        info: MeshInfo,
        names: &[(Cell, String)],
    ) -> Self {
        let polygons = merge(&triangulation, ties);
        Self::assemble(triangulation, polygons, None, info, names)
    }

    /// An earlier mesh of much the same ground spares it work, and changes nothing in it.
    pub(super) fn on(ground: &GroundAtTick, radius: f64, earlier: Option<&Self>) -> Self {
        let GroundAtTick { maze, since, bounds, build_time, ref names, .. } = *ground;
        let (start, clearance) = (Instant::now(), maze.clearance(radius));
        let info = MeshInfo { id: StableHasher::new().finish(), radius, since, bounds, build_time };
        let within = |rings| Self::within(rings, info, names, earlier);
        let mut mesh = match &ground.floor {
            MeshFloor::Cells => within(
                shrunk_cells(&ground.arena, clearance)
                    .unwrap_or_else(|| shrunk(free_ground(&ground.arena, &[]), clearance)),
            ),
            MeshFloor::Outline(rings) => within(shrunk(rings.clone(), clearance)),
            MeshFloor::Polygons(placed, polygons) => {
                Self::of_game(placed, polygons, clearance, info, names)
            }
        };
        mesh.info.build_time += start.elapsed();
        mesh
    }

    pub(super) fn assemble(
        Triangulation { mut vertices, mut triangles }: Triangulation,
        (corners, starts): (Vec<Corner>, Vec<u32>),
        imported: Option<ImportedPolygons>,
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
            division: OnceLock::new(),
            names: names.into(),
            topology: Topology::default(),
            landmarks: OnceLock::new(),
            earlier_landmarks: None,
            passes: None,
            locator: Locator::default(),
            sheets: imported.as_ref().map_or(Sheets::ONE, |own| own.placed.sheets()),
            imported,
        };
        mesh.topology = Topology::of(&mesh);
        mesh.locator = Locator::of(&mesh);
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
        &self.division().regions
    }

    pub(super) fn landmarks(&self) -> &Landmarks {
        self.landmarks.get_or_init(|| Landmarks::of(self, self.earlier_landmarks.as_deref()).into())
    }

    pub(super) fn division(&self) -> &Division {
        self.division.get_or_init(|| divide(self, &self.names))
    }

    /// In square cells.
    pub fn area(&self) -> f64 {
        self.regions().iter().fold(0.0, |sum, region| sum + region.area)
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.bytes_for_paths() + self.division().bytes()
    }

    /// The same without the regions, which a run does not find.
    pub(super) fn bytes_for_paths(&self) -> usize {
        let lists =
            size_of_val(&*self.vertices) + size_of_val(&*self.corners) + size_of_val(&*self.starts);
        size_of::<Self>()
            + lists
            + size_of_val(&*self.triangles)
            + self.topology.bytes()
            + Landmarks::bytes_for(self)
            + self.passes.as_ref().map_or(0, PostPasses::bytes)
            + self.locator.bytes()
            + self.imported.as_ref().map_or(0, ImportedPolygons::bytes)
    }
}
