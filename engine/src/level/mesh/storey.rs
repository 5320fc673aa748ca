use std::sync::Arc;

use glam::{DAffine2, DVec2};

use super::{
    Cover, FloorMesh, MeshError, Polygons,
    raster::{Raster, rasterise},
};
use crate::geometry::{Cell, Grid, Size};

/// A mesh gets cells of one unit, unless its longer side would then have fewer or more than these.
const USUAL_SIDE: std::ops::Range<f64> = 8.0..1024.0;
/// Cells are halved this many times at most to follow it better, and not beyond this many.
const REFINEMENTS: usize = 3;
const MOST_REFINED_CELLS: usize = 1 << 20;
/// They follow it well if their area is within this share of its own.
const AREA_ERROR: f64 = 0.1;

/// One storey of a mesh, on a grid of cells that all its storeys share.
#[derive(Clone, Debug)]
pub struct Storey {
    mesh: Arc<FloorMesh>,
    number: usize,
    cell: f64,
    /// The grid's top-left corner as it is seen from above.
    origin: DVec2,
    cover: Arc<Grid<Cover>>,
    is_whole: bool,
}

impl PartialEq for Storey {
    fn eq(&self, other: &Self) -> bool {
        (&self.mesh, self.number, self.cell) == (&other.mesh, other.number, other.cell)
    }
}

impl Storey {
    /// Lays a storey on cells whose side is so many of the mesh's units.
    pub fn new(mesh: Arc<FloorMesh>, number: usize, cell: f64) -> Result<Self, MeshError> {
        if number >= mesh.storeys() {
            return Err(MeshError::NoStorey { wanted: number.to_string(), count: mesh.storeys() });
        }
        let (origin, size) = grid(&mesh, cell)?;
        let polygons = mesh
            .polygons
            .part(|face| mesh.storey_of(face) == number, |point| (point - origin) / cell);
        let Raster { cover, is_whole } = rasterise(&polygons, size);
        Ok(Self { mesh, number, cell, origin, cover: cover.into(), is_whole })
    }

    /// The main storey, on the largest cells that follow it well. Their side is a power of two.
    pub fn fitted(mesh: Arc<FloorMesh>) -> Result<Self, MeshError> {
        let [min, max] = mesh.bounds();
        let (side, mut cell) = ((max - min).max_element(), 1.0);
        while side / cell < USUAL_SIDE.start || cell > 2.0 * mesh.scale.face {
            cell /= 2.0;
        }
        while side / cell > USUAL_SIDE.end {
            cell *= 2.0;
        }
        let mut storey = Self::new(Arc::clone(&mesh), mesh.main_storey(), cell)?;
        for _ in 0..REFINEMENTS {
            if !storey.follows_well() && 4 * storey.size().area() <= MOST_REFINED_CELLS {
                storey = Self::new(Arc::clone(&mesh), storey.number, storey.cell / 2.0)?;
            }
        }
        Ok(storey)
    }

    /// The whole mesh.
    pub fn mesh(&self) -> &Arc<FloorMesh> {
        &self.mesh
    }

    /// Which storey it is, from 0 at the bottom.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The side of a cell, in the mesh's units.
    pub fn cell_size(&self) -> f64 {
        self.cell
    }

    /// A position in ground coordinates, in cells.
    pub fn to_cells(&self, ground: [f64; 2]) -> [f64; 2] {
        ((self.mesh.up.ground(ground.into()) - self.origin) / self.cell).into()
    }

    /// A position in cells, in ground coordinates.
    pub fn to_ground(&self, cells: [f64; 2]) -> [f64; 2] {
        self.mesh.up.ground(self.origin + DVec2::from(cells) * self.cell).into()
    }

    /// Whether the mesh makes a cell floor.
    pub fn is_floor(&self, cell: Cell) -> bool {
        self.cover(cell) == Cover::Floor
    }

    /// The convex polygons of every storey, each as its storey and its corners in cells.
    pub fn outlines(
        &self,
    ) -> impl Iterator<Item = (usize, impl Iterator<Item = [f64; 2]> + Clone)> {
        let polygons = &self.mesh.polygons;
        polygons.ids().map(|polygon| {
            let corners =
                polygons.outline(polygon).map(|point| ((point - self.origin) / self.cell).into());
            (self.mesh.storey_of(polygons.faces[polygon as usize]), corners)
        })
    }

    /// From cells to ground coordinates.
    pub fn transform(&self) -> DAffine2 {
        let [x, y] = DVec2::AXES.map(|axis| self.mesh.up.ground(axis * self.cell));
        DAffine2::from_cols(x, y, self.mesh.up.ground(self.origin))
    }

    pub(crate) fn size(&self) -> Size {
        self.cover.size()
    }

    pub(crate) fn cover(&self, cell: Cell) -> Cover {
        self.cover.get(cell).unwrap_or(Cover::Nothing)
    }

    /// Whether its cells are joined as its faces are, and have about their area.
    pub fn follows_well(&self) -> bool {
        let cells = self.cover.rows().flatten().filter(|&&cover| cover == Cover::Floor).count();
        let share = cells as f64 * self.cell * self.cell / self.mesh.storey_area(self.number);
        self.is_whole && (share - 1.0).abs() <= AREA_ERROR
    }

    /// The polygons of some storeys, in cells.
    pub(crate) fn polygons(&self, is_wanted: impl Fn(usize) -> bool) -> Polygons {
        self.mesh.polygons.part(
            |face| is_wanted(self.mesh.storey_of(face)),
            |point| (point - self.origin) / self.cell,
        )
    }
}

fn grid(mesh: &FloorMesh, cell: f64) -> Result<(DVec2, Size), MeshError> {
    let [min, max] = mesh.bounds().map(|corner| corner / cell);
    let extent = max.ceil() - min.floor();
    let size = Size::new(extent.x as u64, extent.y as u64).map_err(MeshError::Grid)?;
    Ok((min.floor() * cell, size))
}
