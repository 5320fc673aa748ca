//! Lays a mesh on a maze's cells, with a [sheet](Sheets) for each storey.

use std::fmt;
use std::sync::Arc;

use glam::{DAffine2, DVec2, DVec3};

use super::faces::Faces;
use super::polygons::Polygons;
use super::raster::{Cover, Raster, rasterise};
use super::surface::MeshSurface;
use super::{FloorMesh, MeshError, Patchwork, StitchLimits, Up};
use crate::geometry::{Cell, Grid, Position, Rect, Size, Triangulation};
use crate::level::Sheets;

/// A mesh gets cells of one unit, unless its longer side would then have fewer or more than these.
const USUAL_SIDE: std::ops::Range<f64> = 8.0..1024.0;
/// Cells are halved this many times at most to follow it better, and not beyond this many a storey.
const REFINEMENTS: usize = 3;
const MOST_REFINED_CELLS: usize = 1 << 20;
/// Fitted cells are large enough for all the storeys to have no more than these.
const MOST_FITTED_CELLS: usize = 1 << 23;
/// They follow it well if their area is within this share of its own.
const AREA_ERROR: f64 = 0.1;
/// A point is moved by this many cells at most, to be on a cell of floor.
const FLOOR_SEARCH: i32 = 3;

/// A way off the mesh, such as a ladder or a jump, on the mesh's own axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshLink {
    pub ends: [DVec3; 2],
    pub two_way: bool,
}

/// A game's mesh on a grid of cells.
#[derive(Clone)]
pub struct PlacedMesh {
    mesh: Arc<FloorMesh>,
    cell: f64,
    /// The plan's top-left corner as it is seen from above.
    origin: DVec2,
    sheets: Sheets,
    cover: Arc<Grid<Cover>>,
    /// Whether the cells of the storeys that matter are joined as their faces are, and have about their area.
    follows_well: bool,
    pub(super) surface: Arc<MeshSurface>,
}

impl PartialEq for PlacedMesh {
    fn eq(&self, other: &Self) -> bool {
        (&self.mesh, self.sheets, self.cell) == (&other.mesh, other.sheets, other.cell)
    }
}

impl fmt::Debug for PlacedMesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (&self.mesh, self.sheets, self.cell).fmt(f)
    }
}

impl PlacedMesh {
    /// Lays a mesh on cells whose side is so many of its units, beginning with the storey `first`.
    /// Where the storeys do not all fit in a maze, that is the only one.
    pub fn new(mesh: Arc<FloorMesh>, first: usize, cell: f64) -> Result<Self, MeshError> {
        let (origin, size) = plan(&mesh, first, cell)?;
        let sheets = Sheets::new(size, mesh.storeys(), first).unwrap_or(Sheets::one(size, first));
        Ok(Self::on(mesh, cell, origin, sheets))
    }

    /// The same with no storey but that one.
    pub fn of_one_storey(
        mesh: Arc<FloorMesh>,
        storey: usize,
        cell: f64,
    ) -> Result<Self, MeshError> {
        let (origin, size) = plan(&mesh, storey, cell)?;
        Ok(Self::on(mesh, cell, origin, Sheets::one(size, storey)))
    }

    /// Another mesh of the same level, such as a later bake, in the same plan. Its sheets are its own.
    pub fn with_mesh(&self, mesh: Arc<FloorMesh>) -> Self {
        let size = self.sheets.area(self.sheets.first()).size().unwrap_or(Size::ONE);
        let sheets = Sheets::new(size, mesh.storeys(), 0).unwrap_or(Sheets::one(size, 0));
        Self::on(mesh, self.cell, self.origin, sheets)
    }

    fn on(mesh: Arc<FloorMesh>, cell: f64, origin: DVec2, sheets: Sheets) -> Self {
        let (cover, follows_well) = cover(&mesh, cell, origin, sheets);
        let surface = MeshSurface::new(&mesh, cell, origin, sheets).into();
        Self { mesh, cell, origin, sheets, cover: cover.into(), follows_well, surface }
    }

    /// The largest cells that follow a mesh well. Their side is a power of two.
    pub fn fitted_cell(mesh: &FloorMesh) -> Result<f64, MeshError> {
        let [min, max] = mesh.bounds();
        let (side, mut cell) = ((max - min).max_element(), 1.0);
        while side / cell < USUAL_SIDE.start || cell > 2.0 * mesh.scale.face {
            cell /= 2.0;
        }
        let sheets = |cell: f64| {
            let (origin, size) = plan(mesh, 0, cell).ok()?;
            let sheets = Sheets::new(size, mesh.storeys(), 0)?;
            (sheets.whole().area() <= MOST_FITTED_CELLS).then_some((origin, size, sheets))
        };
        while side / cell > USUAL_SIDE.end
            || sheets(cell).is_none() && side / cell > 8.0 * USUAL_SIDE.start
        {
            cell *= 2.0;
        }
        for _ in 0..REFINEMENTS {
            let is_coarse = sheets(cell).is_some_and(|(origin, size, sheets)| {
                4 * size.area() <= MOST_REFINED_CELLS && !cover(mesh, cell, origin, sheets).1
            });
            if !is_coarse || sheets(cell / 2.0).is_none() {
                break;
            }
            cell /= 2.0;
        }
        plan(mesh, 0, cell).map(|_| cell)
    }

    /// On those cells, beginning with its main storey.
    pub fn fitted(mesh: Arc<FloorMesh>) -> Result<Self, MeshError> {
        let (first, cell) = (mesh.main_storey(), Self::fitted_cell(&mesh)?);
        Self::new(mesh, first, cell)
    }

    pub fn mesh(&self) -> &Arc<FloorMesh> {
        &self.mesh
    }

    #[inline]
    pub fn sheets(&self) -> Sheets {
        self.sheets
    }

    /// The side of a cell, in the mesh's units.
    pub fn cell_size(&self) -> f64 {
        self.cell
    }

    /// Two points that are further apart in height than this many cells are on different floors.
    pub fn headroom(&self) -> f64 {
        self.mesh.storey_height / 2.0 / self.cell
    }

    /// A position in ground coordinates, in the cells of the plan.
    pub fn to_cells(&self, ground: [f64; 2]) -> [f64; 2] {
        ((self.mesh.top.ground(ground.into()) - self.origin) / self.cell).into()
    }

    /// The same on a storey's sheet.
    pub fn to_sheet(&self, ground: [f64; 2], storey: usize) -> DVec2 {
        self.sheets.on_sheet(self.to_cells(ground).into(), storey)
    }

    /// A position in the cells of the plan, in ground coordinates.
    pub fn to_ground(&self, cells: [f64; 2]) -> [f64; 2] {
        self.mesh.top.ground(self.origin + DVec2::from(cells) * self.cell).into()
    }

    /// A point on the mesh's own axes, in cells.
    pub fn place(&self, point: DVec3) -> Position {
        self.seen(self.mesh.top.view(point))
    }

    /// The reverse of [`Self::place`].
    pub fn to_units(&self, at: Position) -> DVec3 {
        self.mesh
            .up()
            .join(Position::new(self.to_ground(at.plan.into()).into(), at.height * self.cell))
    }

    fn seen(&self, view: DVec3) -> Position {
        Position::new((view.truncate() - self.origin) / self.cell, view.z / self.cell)
    }

    /// Whether the mesh makes a cell floor.
    pub fn is_floor(&self, cell: Cell) -> bool {
        self.cover(cell) == Cover::Floor
    }

    /// The cell of floor that is nearest to a position, on its own storey.
    pub fn floor_cell(&self, at: Position) -> Option<Cell> {
        let spot = self.locate(at)?;
        let point = self.sheets.on_sheet(spot.at.plan, spot.storey);
        let near = Rect::new(Cell::containing(point.as_vec2()), 1, 1).grown(FLOOR_SEARCH).cells();
        let distance = |cell: Cell| {
            let centre = self.position_at(cell.centre().as_dvec2());
            // A cell beside a stair or a ledge may be far below it.
            centre.distance(spot.at).hypot(2.0 * centre.height_gap(spot.at))
        };
        let floor = near.filter(|&cell| self.is_floor(cell)).map(|cell| (distance(cell), cell));
        floor.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cell)| cell)
    }

    /// From the cells of the plan to ground coordinates.
    pub fn transform(&self) -> DAffine2 {
        let [x, y] = DVec2::AXES.map(|axis| self.mesh.top.ground(axis * self.cell));
        DAffine2::from_cols(x, y, self.mesh.top.ground(self.origin))
    }

    pub fn size(&self) -> Size {
        self.cover.size()
    }

    pub(crate) fn cover(&self, cell: Cell) -> Cover {
        self.cover.get(cell).unwrap_or(Cover::Nothing)
    }

    pub fn follows_well(&self) -> bool {
        self.follows_well
    }

    /// The polygons of all the storeys that have a sheet, in the cells of the plan.
    pub(crate) fn polygons(&self) -> &Polygons {
        &self.surface.polygons
    }

    /// Those of one storey, on its sheet.
    pub(crate) fn polygons_on(&self, storey: usize) -> Polygons {
        let offset = self.sheets.offset(storey);
        self.polygons().part(|face| self.mesh.storey_of(face) == storey, |point| point + offset)
    }

    /// All its polygons, with other triangles in place of some storeys. Those are on their sheets, and
    /// are joined to the other storeys wherever they still come within `slack` of them.
    pub(crate) fn polygons_with(
        &self,
        mut replaced: impl FnMut(usize) -> Option<Triangulation>,
        slack: f64,
    ) -> Result<Polygons, MeshError> {
        let (mut patchwork, mut faces) = (Patchwork::default(), Vec::new());
        for storey in self.sheets.storeys() {
            let point = |point: DVec2| {
                let at = self.position_at(point);
                [at.plan.x, at.plan.y, at.height]
            };
            if let Some(Triangulation { vertices, triangles }) = replaced(storey) {
                // Any face of the storey will do, since only the storey is asked of it.
                let own =
                    self.polygons().faces.iter().find(|&&face| self.mesh.storey_of(face) == storey);
                faces.extend(triangles.iter().map(|_| own.copied().unwrap_or(0)));
                patchwork.add(
                    &Vec::from_iter(vertices.into_iter().map(point)),
                    triangles.iter().map(Vec::from).collect(),
                )?;
            } else {
                let own =
                    self.polygons().part(|face| self.mesh.storey_of(face) == storey, |point| point);
                let points = own
                    .vertices
                    .iter()
                    .zip(&self.surface.heights)
                    .map(|(at, &height)| [at.x, at.y, height]);
                patchwork.add(
                    &Vec::from_iter(points),
                    own.ids().map(|id| own.corners(id).collect()).collect(),
                )?;
                faces.extend(&own.faces);
            }
        }
        patchwork.stitch(Up::Z, StitchLimits { across: slack, up: self.headroom() / 2.0 })?;
        let points = patchwork.vertices.into_iter().map(DVec3::from).collect();
        let mut polygons = Polygons::of(&Faces::new(points, patchwork.faces), slack / 16.0);
        polygons.faces.iter_mut().for_each(|face| *face = faces[*face as usize]);
        Ok(polygons)
    }

    /// Pairs of cells on different sheets that are a step apart, where one storey runs on into another.
    pub fn joined_cells(&self) -> Vec<[Cell; 2]> {
        let (polygons, mut pairs) = (self.polygons(), Vec::new());
        let beside = |polygon: u32, point: DVec2| {
            let inwards = (self.surface.middle(polygon) - point).clamp_length_max(0.5);
            self.floor_cell(self.surface.position(polygon, point + inwards))
        };
        for (own, side) in
            polygons.ids().flat_map(|own| polygons.sides(own).iter().map(move |side| (own, side)))
        {
            let Some(other) =
                side.across.filter(|&other| self.surface.storey(other) > self.surface.storey(own))
            else {
                continue;
            };
            let [from, to] = polygons.ends(side);
            let steps = from.distance(to).ceil();
            for point in
                (0..steps as u32).map(|step| from.lerp(to, (f64::from(step) + 0.5) / steps))
            {
                pairs.extend(beside(own, point).zip(beside(other, point)).map(<[Cell; 2]>::from));
            }
        }
        pairs
    }

    /// The two sides of the nearest break between the floor of one position and that of another.
    pub(crate) fn break_between(&self, ends: [Position; 2]) -> Option<[Position; 2]> {
        let face = |end| Some(self.polygons().faces[self.locate(end)?.polygon as usize]);
        let stand = (ends[0].plan * self.cell + self.origin).extend(ends[0].height * self.cell);
        Some(
            self.mesh
                .break_sides(face(ends[0])?, face(ends[1])?, stand)?
                .map(|side| self.seen(side)),
        )
    }
}

/// The top-left corner and the size of the cells that hold a mesh as it is seen from above.
fn plan(mesh: &FloorMesh, storey: usize, cell: f64) -> Result<(DVec2, Size), MeshError> {
    if storey >= mesh.storeys() {
        return Err(MeshError::NoStorey { wanted: storey.to_string(), count: mesh.storeys() });
    }
    let [min, max] = mesh.bounds().map(|corner| corner / cell);
    let extent = max.ceil() - min.floor();
    Ok((min.floor() * cell, Size::new(extent.x as u64, extent.y as u64).map_err(MeshError::Grid)?))
}

/// How much of each cell a mesh covers, and whether that follows it well.
fn cover(mesh: &FloorMesh, cell: f64, origin: DVec2, sheets: Sheets) -> (Grid<Cover>, bool) {
    let (mut all, mut follows_well) = (Grid::filled(sheets.whole(), Cover::Nothing), true);
    for storey in sheets.storeys() {
        let area = sheets.area(storey);
        let polygons = mesh
            .polygons
            .part(|face| mesh.storey_of(face) == storey, |point| (point - origin) / cell);
        let Raster { cover, is_whole } = rasterise(&polygons, area.size().unwrap_or(Size::ONE));
        let mut floor = 0.0;
        for (at, &own) in area.cells().zip(cover.rows().flatten()) {
            all.set(at, own);
            floor += if own == Cover::Floor { cell * cell } else { 0.0 };
        }
        let is_scrap = mesh.storey_area(storey) < mesh.storey_area(mesh.main_storey()) / 4.0;
        follows_well &=
            is_scrap || is_whole && (floor / mesh.storey_area(storey) - 1.0).abs() <= AREA_ERROR;
    }
    (all, follows_well)
}
