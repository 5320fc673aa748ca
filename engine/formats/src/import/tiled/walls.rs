//! Paints the walls that have been chosen for a map.

use std::collections::{BTreeSet, HashMap};

use jamscope_engine::geometry::{Cell, Grid};
use jamscope_engine::maze::{Role, Tile, WallSource};

use super::canvas::Canvas;
use super::flat_layers::FlatLayer;
use super::library::Completed;
use super::model::Properties;
use super::properties::is_yes;
use super::tile::{self, PlacedTile};
use crate::FileError;
use crate::import::job::{ImportJob, MOST_WALL_WORK};
use crate::import::level::LevelObject;
use crate::import::words::Meaning;

/// What has been chosen, as it bears on one layer.
struct WallRule<'a> {
    chosen: &'a BTreeSet<&'a WallSource>,
    flat: &'a FlatLayer,
    is_whole: bool,
    has_shapes: bool,
}

/// The walls of the tile layers, and all objects. Those that are walls have their footprints.
pub fn paint(
    canvas: &Canvas,
    chosen: &[WallSource],
    job: &mut ImportJob,
) -> Result<(Grid<Tile>, Vec<LevelObject>), FileError> {
    let is_by_tile = chosen.iter().any(|source| {
        matches!(source, WallSource::Property(_) | WallSource::Class(_) | WallSource::Value(_))
    });
    let chosen = &chosen.iter().collect::<BTreeSet<_>>();
    let rules: Vec<_> = canvas.layers.iter().map(|flat| WallRule::new(chosen, flat)).collect();
    let is_floor = |flat: &&FlatLayer| chosen.contains(&WallSource::Inverted(flat.name.clone()));
    let floors: Vec<_> = canvas.layers.iter().filter(is_floor).collect();
    let walled = || rules.iter().filter(|rule| is_by_tile || rule.is_whole || rule.has_shapes);
    canvas.check_work(walled().map(|rule| rule.flat).chain(floors.iter().copied()), job)?;
    let things = rules.iter().map(|rule| rule.things(canvas, job));
    let things = things.collect::<Result<Vec<_>, _>>()?.concat();
    LevelObject::check_walls(&things, canvas.size, job)?;
    job.make_room_for(canvas.size)?;

    let damaged = |flat: &FlatLayer, cause| job.fault(format!("layer `{}` {cause}", flat.name));
    let mut tiles =
        Grid::filled(canvas.size, if floors.is_empty() { Tile::Floor } else { Tile::Wall });
    let mut work = 0;
    for flat in floors {
        canvas
            .visit(flat, |cell, _| tiles.set(cell, Tile::Floor))
            .map_err(|cause| damaged(flat, cause))?;
        for (thing, _) in &flat.objects {
            work += thing.shape.cost(canvas.size);
            job.check_wall_work(work)?;
            thing.shape.covered(canvas.size).for_each(|cell| tiles.set(cell, Tile::Floor));
        }
    }
    for rule in walled() {
        let mut footprints = HashMap::new();
        let paint_tile = |cell: Cell, id| {
            if rule.is_whole {
                tiles.set(cell, Tile::Wall);
            } else if work <= MOST_WALL_WORK {
                let footprint = footprints.entry(id).or_insert_with(|| rule.footprint(id, canvas));
                work += footprint.len() as u64;
                footprint
                    .iter()
                    .for_each(|by| tiles.set(Cell::new(cell.x + by.x, cell.y + by.y), Tile::Wall));
            }
        };
        canvas.visit(rule.flat, paint_tile).map_err(|cause| damaged(rule.flat, cause))?;
    }
    job.check_wall_work(work).map(|()| (tiles, things))
}

impl<'a> WallRule<'a> {
    fn new(chosen: &'a BTreeSet<&'a WallSource>, flat: &'a FlatLayer) -> Self {
        let has_shapes = chosen.contains(&WallSource::Shapes(flat.name.clone()));
        Self { chosen, flat, is_whole: chosen.contains(&flat.source()), has_shapes }
    }

    fn properties(&self) -> impl Iterator<Item = &str> {
        let properties =
            self.chosen.iter().filter(|source| matches!(source, WallSource::Property(_)));
        properties.map(|source| source.name())
    }

    fn has_class(&self, class: &str) -> bool {
        self.chosen.contains(&WallSource::Class(class.into()))
    }

    /// The cells that a tile walls, counted from its own.
    fn footprint(&self, id: u32, canvas: &Canvas) -> Vec<Cell> {
        let tile = canvas.library.tile(id);
        let is_marked = tile.as_ref().and_then(PlacedTile::entry).is_some_and(|entry| {
            self.has_class(&entry.kind)
                || self.properties().any(|name| entry.properties.get(name).is_some_and(is_yes))
        });
        let is_picked = self.chosen.contains(&self.flat.value_source(tile::without_flags(id)));
        let shaped = tile
            .iter()
            .filter(|_| self.has_shapes)
            .flat_map(|tile| canvas.projection.footprint(tile));
        let cells: BTreeSet<_> =
            shaped.chain((is_marked || is_picked).then_some(Cell::new(0, 0))).collect();
        cells.into_iter().collect()
    }

    fn things(&self, canvas: &Canvas, job: &mut ImportJob) -> Result<Vec<LevelObject>, FileError> {
        let name = &self.flat.name;
        if let Some(cause) = self.flat.fault.as_ref().filter(|_| self.is_whole) {
            return Err(job.fault(format!("layer `{name}` needs a template: {cause}")));
        }
        let thing = |(thing, source): &(LevelObject, Completed)| {
            let is_marked = self.has_class(source.tile_class())
                || self.properties().any(|name| source.property(name).is_some_and(is_yes));
            let is_whole = self.is_whole && !is_exempt(source);
            let footprint = if (is_whole || is_marked) && thing.shape.has_area() {
                vec![thing.shape.clone()]
            } else if self.has_shapes && !is_exempt(source) {
                canvas.projection.tile_shapes(source, &thing.shape)
            } else {
                Vec::new()
            };
            let thing = LevelObject { footprint, ..thing.clone() };
            if is_whole && !thing.shape.has_area() && thing.role(job.choices).0 == Role::Ignored {
                job.warn(format!(
                    "Lines and points in `{name}` cover no cell, so they block nothing."
                ));
            }
            thing
        };
        Ok(self.flat.objects.iter().map(thing).collect())
    }
}

/// Whether an object or its template says that it does not collide.
fn is_exempt(source: &Completed) -> bool {
    let mut flags = source.properties().take(2).flat_map(Properties::flags);
    flags.find(|(name, _)| Meaning::of(name).is_wall()).is_some_and(|(_, is_set)| !is_set)
}
