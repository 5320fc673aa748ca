//! Which IntGrid values are walls, and levels painted with them.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;

use super::{LAYER_KIND, model};
use crate::{
    formats::{
        FileError,
        import::{
            Candidate,
            job::ImportJob,
            level::{Level, Thing},
            offer::is_named_collision,
            shape::{Form, Shape},
        },
    },
    grid::{Grid, Size},
    maze::{Tile, WallSource},
};

/// As many as there are in 1 GiB.
const MOST_SAMPLES: usize = 1 << 28;

pub struct IntGridValues {
    /// The values that make walls, for each layer.
    walls: BTreeMap<String, BTreeSet<u32>>,
    /// A cell's side in pixels: the largest that divides the grids of all the layers with walls.
    pub cell: u32,
}

struct Value<'a> {
    layer: &'a str,
    number: u32,
    name: Option<&'a str>,
}

impl Value<'_> {
    fn source(&self) -> WallSource {
        WallSource::Value(format!(
            "{}/{}",
            self.layer,
            self.name.map_or(self.number.to_string(), Into::into)
        ))
    }

    fn is_named_wall(&self) -> bool {
        self.name.is_some_and(|name| {
            ["wall", "walls"].iter().any(|wall| name.eq_ignore_ascii_case(wall))
        })
    }
}

/// The values named as walls, or else all.
fn walls_among<'a, 'b>(values: impl Iterator<Item = &'a Value<'b>> + Clone) -> Vec<&'a Value<'b>> {
    let has_named = values.clone().any(Value::is_named_wall);
    values.filter(|value| !has_named || value.is_named_wall()).collect()
}

impl IntGridValues {
    pub fn choose(
        project: &model::Project,
        levels: &[&model::LdtkLevel],
        job: &mut ImportJob,
    ) -> Result<Self, FileError> {
        let grids = || levels.iter().flat_map(|level| level.int_grids());
        let values = values(project, grids());
        let layers: BTreeSet<_> = values.iter().map(|value| value.layer).collect();
        let whole = layers
            .iter()
            .map(|&layer| Candidate { source: WallSource::Layer(layer.into()), kind: LAYER_KIND });
        let single =
            values.iter().map(|value| Candidate { source: value.source(), kind: "IntGrid value" });
        let is_likely = |value: &&Value| value.is_named_wall() || is_named_collision(value.layer);
        let has_likely = values.iter().any(|value| is_likely(&value));
        let usual = walls_among(values.iter().filter(|value| !has_likely || is_likely(value)));
        let chosen = job.choose_walls(
            &whole.chain(single).collect::<Vec<_>>(),
            Ok(usual.into_iter().map(Value::source).collect()),
        )?;

        let mut walls = BTreeMap::<_, BTreeSet<_>>::new();
        for source in &chosen {
            let meant = match source {
                WallSource::Layer(layer) => {
                    walls_among(values.iter().filter(|value| value.layer == layer))
                }
                _ => values.iter().filter(|value| value.source() == *source).collect(),
            };
            job.took_walls(meant.iter().map(|value| value.source()));
            meant.iter().for_each(|value| {
                _ = walls.entry(value.layer.to_owned()).or_default().insert(value.number)
            });
        }
        if walls.is_empty() {
            job.note("There is no IntGrid value, so all is floor.".into());
        }
        let sizes =
            grids().filter(|grid| walls.contains_key(&grid.name)).map(|grid| grid.grid_size);
        let cell = sizes.reduce(common_divisor).or(project.default_grid_size).unwrap_or(16);
        if cell == 0 || grids().any(|grid| grid.grid_size == 0) {
            return Err(job.fault("a grid size cannot be 0"));
        }
        Ok(Self { walls, cell })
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
    ) -> Result<Level, FileError> {
        let (size, cell) = (self.size_of(level, job)?, f64::from(self.cell));
        job.make_room_for(size)?;
        let layers: Vec<_> = level
            .int_grids()
            .filter_map(|layer| Some((layer, self.walls.get(&layer.name)?)))
            .collect();
        for (layer, _) in &layers {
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
            let is_wall = layers.iter().any(|(layer, walls)| {
                value_at(layer, centre).is_some_and(|value| walls.contains(value))
            });
            if is_wall { Tile::Wall } else { Tile::Floor }
        });
        let things = level.layers().iter().flat_map(|layer| {
            layer.entity_instances.iter().map(move |entity| {
                let size = DVec2::new(entity.width, entity.height);
                let min = DVec2::from(entity.px) + DVec2::new(layer.offset_x, layer.offset_y)
                    - size * DVec2::from(entity.pivot);
                let corners = Shape::box_corners(min / cell, size / cell).map(Into::into).into();
                Thing {
                    kind: entity.kind.clone(),
                    name: String::new(),
                    shape: Shape { corners, form: Form::Polygon },
                }
            })
        });
        Ok(Level {
            name: name.into(),
            tiles,
            things: things.collect(),
            units_per_cell: [cell; 2],
            origin: [0.0; 2],
        })
    }
}

/// The values that are defined or used.
fn values<'a>(
    project: &'a model::Project,
    grids: impl Iterator<Item = &'a model::LdtkLayer>,
) -> Vec<Value<'a>> {
    let mut names = BTreeMap::new();
    for layer in &project.defs.layers {
        for (position, defined) in (1..).zip(&layer.int_grid_values) {
            names.insert(
                (layer.identifier.as_str(), defined.value.unwrap_or(position)),
                defined.identifier.as_deref(),
            );
        }
    }
    for layer in grids {
        for run in layer.int_grid_csv.chunk_by(|a, b| a == b) {
            names.entry((&layer.name, run[0])).or_insert(None);
        }
    }
    let values = names.into_iter().map(|((layer, number), name)| Value { layer, number, name });
    values.filter(|value| value.number != 0).collect()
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
