//! Levels painted with the IntGrid values that are walls.

use std::collections::BTreeSet;

use glam::DVec2;
use jamscope_engine::geometry::{Grid, Size};
use jamscope_engine::maze::Tile;

use super::model;
use super::values::{self, Walls};
use crate::FileError;
use crate::import::job::ImportJob;
use crate::import::level::{ImportedLevel, LevelObject};
use crate::import::shape::{Form, Shape};

/// As many as there are in 1 GiB.
const MOST_SAMPLES: usize = 1 << 28;

pub struct IntGridWalls {
    walls: Walls,
    /// If there are any, a cell that all these layers leave empty is a wall.
    floors: BTreeSet<String>,
    /// A cell's side in pixels: the largest that divides the grids of all the layers with walls.
    pub cell: u32,
}

impl IntGridWalls {
    pub fn choose(
        project: &model::LdtkProject,
        levels: &[&model::LdtkLevel],
        job: &mut ImportJob,
    ) -> Result<Self, FileError> {
        let grids = || levels.iter().flat_map(|level| level.int_grids());
        let (walls, floors) = values::choose(project, grids(), job)?;
        let sizes = grids()
            .filter(|grid| walls.contains_key(&grid.name) || floors.contains(&grid.name))
            .map(|grid| grid.grid_size);
        let cell = sizes.reduce(common_divisor).or(project.default_grid_size).unwrap_or(16);
        if cell == 0 || grids().any(|grid| grid.grid_size == 0) {
            return Err(job.fault("a grid size cannot be 0"));
        }
        Ok(Self { walls, floors, cell })
    }

    pub fn size_of(&self, level: &model::LdtkLevel, job: &ImportJob) -> Result<Size, FileError> {
        let [width, height] =
            [level.px_wid, level.px_hei].map(|pixels| pixels.div_ceil(self.cell.into()));
        Size::new(width, height)
            .map_err(|cause| job.fault(format!("level `{}`: {cause}", level.identifier)))
    }

    /// Its things are its entities, in order.
    pub fn paint(
        &self,
        level: &model::LdtkLevel,
        name: &str,
        job: &mut ImportJob,
    ) -> Result<ImportedLevel, FileError> {
        let (size, cell) = (self.size_of(level, job)?, f64::from(self.cell));
        job.make_room_for(size)?;
        let layers: Vec<_> = level
            .int_grids()
            .map(|layer| (layer, self.walls.get(&layer.name), self.floors.contains(&layer.name)))
            .filter(|(_, walls, is_floor)| walls.is_some() || *is_floor)
            .collect();
        for (layer, ..) in &layers {
            let (found, model::LdtkLayer { name: layer, columns, rows, .. }) =
                (layer.int_grid_csv.len(), layer);
            if columns.checked_mul(*rows) != Some(found as u64) {
                return Err(job.fault(format!("layer `{layer}` of level `{name}` has {found} values for its {columns} x {rows} cells")));
            }
        }
        if layers.len().saturating_mul(size.area()) > MOST_SAMPLES {
            return Err(job.fault(format!("the layers of level `{name}` come to more than 1 GiB")));
        }
        let tiles = Grid::from_fn(size, |at| {
            let centre = (DVec2::new(at.x.into(), at.y.into()) + 0.5) * cell;
            let (mut is_wall, mut is_void) = (false, !self.floors.is_empty());
            for (layer, walls, is_floor) in &layers {
                let value = value_at(layer, centre).unwrap_or(&0);
                is_wall |= walls.is_some_and(|walls| walls.contains(value));
                is_void &= !(*is_floor && *value != 0);
            }
            if is_wall || is_void { Tile::Wall } else { Tile::Floor }
        });
        let things = level.layers().iter().flat_map(|layer| {
            layer.entity_instances.iter().map(move |entity| {
                let size = DVec2::new(entity.width, entity.height);
                let min = DVec2::from(entity.px) + DVec2::new(layer.offset_x, layer.offset_y)
                    - size * DVec2::from(entity.pivot);
                let corners = Shape::box_corners(min / cell, size / cell).map(Into::into).into();
                let shape = Shape { corners, form: Form::Polygon };
                LevelObject {
                    id: entity.iid.clone(),
                    values: entity.values(f64::from(layer.grid_size) / cell),
                    ..LevelObject::new(entity.kind.clone(), String::new(), shape)
                }
            })
        });
        Ok(ImportedLevel {
            name: name.into(),
            tiles,
            things: things.collect(),
            units_per_cell: [cell; 2],
            origin: [0.0; 2],
            axes: jamscope_engine::maze::Source::UPRIGHT,
        })
    }
}

fn value_at(layer: &model::LdtkLayer, pixel: DVec2) -> Option<&u32> {
    let at = (pixel - DVec2::new(layer.offset_x, layer.offset_y)) / f64::from(layer.grid_size);
    let (column, row) = (at.x as u64, at.y as u64);
    let is_inside = at.min_element() >= 0.0 && column < layer.columns && row < layer.rows;
    is_inside.then(|| &layer.int_grid_csv[(row * layer.columns + column) as usize])
}

fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
