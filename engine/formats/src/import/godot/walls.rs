//! Paints the tiles and regions that have been chosen. Bodies are painted with the other objects.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use glam::{DAffine2, DVec2, IVec2};
use jamscope_engine::geometry::{Cell, Grid, Size, polygon};
use jamscope_engine::maze::Tile;

use super::canvas::SceneCanvas;
use super::layer::TileMapLayer;
use super::rules::CollisionRules;
use super::shapes;
use crate::FileError;
use crate::error::counted;
use crate::import::job::ImportJob;
use crate::import::shape::Shape;

/// Tiles that lie alike within their cells, to this share of one, block the same cells.
const PHASES: f64 = 256.0;

struct WallPainter<'a, 'b> {
    canvas: &'a SceneCanvas,
    job: &'a mut ImportJob<'b>,
    tiles: Grid<Tile>,
    work: u64,
}

pub fn paint(
    layers: &[TileMapLayer],
    loose_floor: &[Shape],
    rules: &CollisionRules,
    canvas: &SceneCanvas,
    job: &mut ImportJob,
) -> Result<Grid<Tile>, FileError> {
    let ground = if rules.name_floor() { Tile::Wall } else { Tile::Floor };
    let mut painter =
        WallPainter { canvas, job, tiles: Grid::filled(canvas.size, ground), work: 0 };
    for shape in shapes::all_moved(loose_floor, canvas.to_cells) {
        painter.spend(shape.cost(canvas.size))?;
        shape.covered(canvas.size).for_each(|cell| painter.tiles.set(cell, Tile::Floor));
    }
    layers.iter().try_for_each(|layer| painter.paint(layer, &rules.floors(layer), Tile::Floor))?;
    layers.iter().try_for_each(|layer| painter.paint(layer, &rules.walls(layer), Tile::Wall))?;
    Ok(painter.tiles)
}

impl WallPainter<'_, '_> {
    /// `shapes` are those of each of the layer's tiles.
    fn paint(
        &mut self,
        layer: &TileMapLayer,
        shapes: &[Vec<Shape>],
        paint: Tile,
    ) -> Result<(), FileError> {
        let to_cells = self.canvas.to_cells * layer.to_scene;
        let is_cell_sized =
            ((to_cells.matrix2 * layer.lattice.sides()).determinant().abs() - 1.0).abs() < 1e-3;
        let mut footprints = HashMap::new();
        for (centre, tile) in layer.centres().filter(|&(_, tile)| !shapes[tile].is_empty()) {
            let at = (to_cells.transform_point2(centre) * PHASES).round() / PHASES;
            let (own, phase) = (at.floor().as_ivec2(), at - at.floor());
            let key = (tile, (phase * PHASES).as_ivec2());
            let footprint = match footprints.entry(key) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let placed = DAffine2::from_mat2_translation(to_cells.matrix2, phase);
                    let is_aligned = is_cell_sized && phase == DVec2::splat(0.5);
                    let parts = shapes::all_moved(&shapes[tile], placed)
                        .map(|shape| self.footprint(shape, is_aligned, paint));
                    new.insert(parts.collect::<Result<Vec<_>, _>>()?.concat())
                }
            };
            self.spend(footprint.len() as u64)?;
            for cell in footprint.iter().map(|&by| own.saturating_add(by)) {
                self.tiles.set(Cell::new(cell.x, cell.y), paint);
            }
        }
        if is_cell_sized {
            self.note_slight_tiles(layer, shapes, paint);
        }
        Ok(())
    }

    /// The cells that a tile's shape takes, counted from the one that the tile's middle is in.
    fn footprint(
        &mut self,
        mut shape: Shape,
        is_aligned: bool,
        paint: Tile,
    ) -> Result<Vec<IVec2>, FileError> {
        let [min, max] = shape.bounds();
        let (corner, extent) = (min.floor(), max.floor() - min.floor() + 1.0);
        let size = Size::new(extent.x as u64, extent.y as u64)
            .map_err(|_| self.job.fault("a tile has a shape that is larger than any maze"))?;
        shape.shift(-corner);
        self.spend(shape.cost(size))?;
        // A tile that keeps more or less to its cell takes all of that, however little it fills.
        let is_at_home = is_aligned
            && min.max_element() < 0.99
            && max.min_element() > 0.01
            && (max - min).max_element() < 2.0;
        let cells: Vec<_> = match paint {
            Tile::Wall if !is_at_home => shape.blocked(size).collect(),
            _ => shape.covered(size).collect(),
        };
        let fallback =
            (cells.is_empty() && !is_at_home && paint == Tile::Wall).then(|| shape.middle());
        let moved = |cell: Cell| IVec2::new(cell.x, cell.y).saturating_add(corner.as_ivec2());
        Ok(cells
            .into_iter()
            .chain(fallback)
            .map(moved)
            .chain(is_at_home.then_some(IVec2::ZERO))
            .collect())
    }

    fn note_slight_tiles(&mut self, layer: &TileMapLayer, shapes: &[Vec<Shape>], paint: Tile) {
        let area = |shape: &Shape| polygon::signed_area(&shape.corners).abs();
        let half = layer.lattice.sides().determinant().abs() / 2.0;
        let is_slight =
            |shapes: &Vec<Shape>| !shapes.is_empty() && shapes.iter().map(area).sum::<f64>() < half;
        let slight: Vec<_> = shapes.iter().map(is_slight).collect();
        if let count @ 1.. = layer.centres().filter(|&(_, tile)| slight[tile]).count() {
            let what = if paint == Tile::Wall { "wall" } else { "floor" };
            // A way that is made wider than it is hides its jams.
            let say = if paint == Tile::Wall { ImportJob::note } else { ImportJob::warn };
            say(
                self.job,
                format!(
                    "Tiles that are less than half {what} count as whole: {} of `{}`. A smaller cell size follows their shapes.",
                    counted(count, "cell"),
                    layer.name,
                ),
            );
        }
    }

    fn spend(&mut self, cells: u64) -> Result<(), FileError> {
        self.work = self.work.saturating_add(cells);
        self.job.check_wall_work(self.work)
    }
}
