//! The grid that a scene's maze will have.

use std::cmp::Reverse;

use glam::{DAffine2, DMat2, DVec2};
use jamscope_engine::geometry::Size;
use jamscope_engine::maze::CellSize;

use super::lattice::TileOutline;
use super::layer::TileMapLayer;
use super::parking::{self, Bounds, Function, Part, union};
use super::shapes::ENDLESS;
use crate::FileError;
use crate::import::job::ImportJob;
use crate::import::shape::Shape;

/// Godot's default tile, in pixels.
const USUAL_CELL: f64 = 16.0;
/// A level with no grid of its own gets about this many cells along its longer side.
const USUAL_SIDE: std::ops::Range<f64> = 64.0..512.0;
/// Hexagons and bricks get this many cells across a tile.
const CELLS_A_TILE: f64 = 4.0;

pub struct SceneCanvas {
    pub to_cells: DAffine2,
    pub to_scene: DAffine2,
    pub size: Size,
    /// The side of its cells, if the level's length has made them larger than usual.
    pub coarse_cell: Option<f64>,
}

/// What the grid must hold.
pub struct CanvasContents<'a> {
    layers: &'a [TileMapLayer],
    /// Those of the layers that could lend it their grid.
    leading: Vec<&'a TileMapLayer>,
    shapes: Vec<&'a Shape>,
    /// Tiles outside it are parked.
    level: Option<Bounds>,
}

impl SceneCanvas {
    /// Cells that are fitted to the level's length are at most `largest_cell` across.
    pub fn around(
        contents: &CanvasContents,
        largest_cell: f64,
        job: &mut ImportJob,
    ) -> Result<Self, FileError> {
        let finest = contents.leading.iter().min_by_key(|layer| {
            ((sides(layer).determinant().abs() as f32).to_bits(), Reverse(layer.cells.len()))
        });
        let grid = finest.filter(|layer| matches!(layer.lattice.outline, TileOutline::Grid(_)));
        let to_scene = match (job.choices.cell_size, grid) {
            (None, Some(layer)) => {
                job.summary.offer.cell_size = CellSize::new(sides(layer).x_axis.length()).ok();
                grid_of(layer)
            }
            (chosen, _) => {
                let across = |layer: &&TileMapLayer| {
                    sides(layer).x_axis.length().min(sides(layer).y_axis.length())
                };
                let usual = || {
                    finest.map_or_else(
                        || contents.fitting_cell().min(largest_cell),
                        |layer| across(layer) / CELLS_A_TILE,
                    )
                };
                let cell = job.take_cell_size(chosen.map_or_else(usual, CellSize::units))?;
                // Squares start where the tiles do, so that a whole number of them fits each.
                let origin = grid.map_or(DVec2::ZERO, |layer| grid_of(layer).translation);
                DAffine2::from_mat2_translation(DMat2::IDENTITY * cell, origin)
            }
        };
        let [min, max] = contents.extent(to_scene.inverse());
        let size = Size::new((max.x - min.x) as u64, (max.y - min.y) as u64)
            .map_err(|cause| job.fault(cause))?;
        job.make_room_for(size)?;
        let to_scene = to_scene * DAffine2::from_translation(min);
        let is_fitted = job.choices.cell_size.is_none() && finest.is_none();
        let coarse_cell =
            Some(to_scene.matrix2.x_axis.x).filter(|&cell| is_fitted && cell > USUAL_CELL);
        Ok(Self { to_cells: to_scene.inverse(), to_scene, size, coarse_cell })
    }
}

impl<'a> CanvasContents<'a> {
    /// It leaves out what is parked far off.
    pub fn new(
        layers: &'a [TileMapLayer],
        leading: Vec<&'a TileMapLayer>,
        mut shapes: Vec<(&'a Shape, Function)>,
        job: &mut ImportJob,
    ) -> Self {
        shapes.retain(|(shape, _)| {
            let [min, max] = shape.bounds();
            (max - min).max_element() < ENDLESS / 100.0
        });
        let parts = shapes.iter().map(|&(shape, function)| Part::of_shape(shape, function));
        let level =
            parking::level_bounds(parts.chain(layers.iter().flat_map(Part::of_layer)).collect());
        if let Some([min, max]) = level {
            job.note(format!(
                "The level reaches from ({:.0}, {:.0}) to ({:.0}, {:.0}). What lies far outside that is left out.",
                min.x, min.y, max.x, max.y
            ));
        }
        let shapes = shapes.into_iter().map(|(shape, _)| shape);
        let shapes = shapes.filter(|shape| holds(level, shape.bounds()[0])).collect();
        Self { layers, leading, shapes, level }
    }

    /// The corners of the cells whose centres lie within the box of anything.
    fn extent(&self, to_cells: DAffine2) -> [DVec2; 2] {
        let of_layer = |layer: &TileMapLayer| {
            let to_cells = to_cells * layer.to_scene;
            let centres = layer.centres().map(|(centre, _)| centre);
            let centres = centres
                .filter(|&centre| holds(self.level, layer.to_scene.transform_point2(centre)));
            let [min, max] =
                centres.map(|centre| [to_cells.transform_point2(centre); 2]).reduce(union)?;
            let [low, high] =
                layer.lattice.shape().transformed(DAffine2::from_mat2(to_cells.matrix2)).bounds();
            Some([min + low, max + high])
        };
        let shapes = self.shapes.iter().map(|shape| shape.transformed(to_cells).bounds());
        let in_cells = |[min, max]: [DVec2; 2]| {
            // What is thinner than a cell still takes the one at its middle.
            let middle = min.midpoint(max).floor();
            [(min - 0.5).ceil().min(middle), (max - 0.5).ceil().max(middle + 1.0)]
        };
        let boxes = self.layers.iter().filter_map(of_layer).chain(shapes).map(in_cells);
        boxes.reduce(union).unwrap_or([DVec2::ZERO, DVec2::ONE])
    }

    fn fitting_cell(&self) -> f64 {
        let [min, max] = self.extent(DAffine2::IDENTITY);
        let (side, mut cell) = ((max - min).max_element(), USUAL_CELL);
        while side / cell < USUAL_SIDE.start && cell > 1.0 {
            cell /= 2.0;
        }
        while side / cell > USUAL_SIDE.end {
            cell *= 2.0;
        }
        cell
    }
}

fn holds(level: Option<Bounds>, point: DVec2) -> bool {
    level.is_none_or(|[min, max]| point.cmpge(min).all() && point.cmple(max).all())
}

fn sides(layer: &TileMapLayer) -> DMat2 {
    layer.to_scene.matrix2 * layer.lattice.sides()
}

/// From a layer's cells to the scene. One that is mirrored or on its side stays as it is seen.
fn grid_of(layer: &TileMapLayer) -> DAffine2 {
    let DMat2 { x_axis, y_axis } = sides(layer);
    let is_upright = x_axis.element_product() == 0.0 && y_axis.element_product() == 0.0;
    let sides =
        if is_upright { DMat2::from_diagonal(x_axis.abs() + y_axis.abs()) } else { sides(layer) };
    let centre = layer.to_scene.transform_point2(layer.lattice.centre(Default::default()));
    DAffine2::from_mat2_translation(sides, centre - sides * DVec2::splat(0.5))
}
