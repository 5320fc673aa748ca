//! LDtk projects, and levels in files of their own.

mod model;
mod picture;
mod teleports;
mod values;
mod walls;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use glam::DVec2;
use jamscope_engine::geometry::Size;
use jamscope_world::ArtSource;
use model::{LdtkLevel, LdtkProject, LdtkWorld};
use teleports::PlacedEntity;
use walls::IntGridWalls;

use super::backdrop::Backdrop;
use super::job::ImportJob;
use super::locks::KeysAndLocks;
use super::names::UniqueNames;
use super::reader::Reader;
use super::world_builder::{LevelExtras, WorldBuilder};
use super::{Purpose, Summary, Wanted};
use crate::{Content, FileError, ParseError, disk};

/// The cells left between one of a project's worlds and the next, which is laid below it.
const WORLD_GAP: f64 = 16.0;

pub(super) const READER: Reader = Reader {
    is_surely: |file| ["defs", "levels", "layerInstances"].iter().any(|key| file.has_keys(&[key])),
    // A level's own file is part of its project.
    in_folders: &["ldtk"],
    read: |file, job| read(file.text(), job),
    ..Reader::PLAIN
};

pub(super) fn read(text: &str, mut job: ImportJob) -> Result<(Content, Summary), FileError> {
    let mut project = project(text, &mut job)?;
    let mut worlds = take_worlds(&mut project);
    let keys = keys(&worlds);
    WorldBuilder::check_count(keys.len(), &job)?;
    job.summary.offer.levels.clone_from(&keys);

    let only = job.chosen_level()?.or((keys.len() == 1 && job.wanted == Wanted::Maze).then_some(0));
    for (index, level) in worlds.iter_mut().flat_map(|world| &mut world.levels).enumerate() {
        if only.is_none_or(|only| only == index) {
            fetch_layers(level, &mut job)?;
        }
    }
    let levels: Vec<_> = worlds.iter().flat_map(|world| &world.levels).collect();
    let values = IntGridWalls::choose(
        &project,
        only.map_or(&levels[..], |index| &levels[index..=index]),
        &mut job,
    )?;
    let Some(index) = only else {
        return join(&worlds, &keys, &values, &folder_of(&project, &job), job);
    };
    let mut maze = values.paint(levels[index], &keys[index], &mut job)?.into_maze(&mut job)?;
    if job.purpose == Purpose::Preview {
        let (folder, blank) = (folder_of(&project, &job), Backdrop::for_preview(maze.size()));
        job.summary.picture =
            picture::draw(levels[index], values.cell.into(), &folder, blank).into_preview();
    }
    // By name, so that it is still this level once the project has more.
    let mut source = maze.source().cloned();
    source.iter_mut().for_each(|source| source.choices.level = Some(keys[index].clone()));
    maze.set_source(source).map_err(|cause| job.fault(cause))?;
    job.finish(maze)
}

/// A project's levels, kept so that each can be drawn without reading it again.
pub(super) struct ProjectArt {
    pub path: PathBuf,
    folder: PathBuf,
    levels: Vec<(String, LdtkLevel)>,
}

impl ProjectArt {
    pub fn read(text: &str, mut job: ImportJob) -> Option<Self> {
        let mut project = project(text, &mut job).ok()?;
        let worlds = take_worlds(&mut project);
        let levels =
            keys(&worlds).into_iter().zip(worlds.into_iter().flat_map(|world| world.levels));
        Some(Self { folder: folder_of(&project, &job), path: job.path, levels: levels.collect() })
    }

    /// Draws a level on a backdrop that is made for its cells.
    pub fn draw(
        &mut self,
        source: &ArtSource,
        mut job: ImportJob,
        blank: impl FnOnce(Size) -> Backdrop,
    ) -> Option<Backdrop> {
        let is_wanted = |key: &String| source.level.as_ref().is_none_or(|level| level == key);
        let (_, level) = self.levels.iter_mut().find(|(key, _)| is_wanted(key))?;
        fetch_layers(level, &mut job).ok()?;
        let cell = source.cell_pixels.max(1);
        let [width, height] =
            [level.px_wid, level.px_hei].map(|pixels| pixels.div_ceil(cell.into()));
        Some(picture::draw(level, cell.into(), &self.folder, blank(Size::new(width, height).ok()?)))
    }
}

/// The levels that are in no world come first, as a world with no name.
fn take_worlds(project: &mut LdtkProject) -> Vec<LdtkWorld> {
    let (world_layout, levels) = (project.world_layout.take(), std::mem::take(&mut project.levels));
    let own = LdtkWorld { identifier: String::new(), world_layout, levels };
    [own].into_iter().chain(std::mem::take(&mut project.worlds)).collect()
}

/// The folder that pictures are named from.
fn folder_of(project: &LdtkProject, job: &ImportJob) -> PathBuf {
    job.beside(if project.is_from_level_file { ".." } else { "." })
}

/// A level's own file takes the names of its values from the project, if that is in its usual place.
fn project(text: &str, job: &mut ImportJob) -> Result<LdtkProject, FileError> {
    let project: LdtkProject = ParseError::json(text).map_err(FileError::parsing(&job.path))?;
    if project.px_wid.is_none() {
        return Ok(project);
    }
    let level = ParseError::json(text).map_err(FileError::parsing(&job.path))?;
    let usual =
        disk::absolute(&job.path).parent().map(|folder| folder.with_added_extension("ldtk"));
    let owner =
        usual.and_then(|path| ParseError::json::<LdtkProject>(&job.read_linked(&path).ok()?).ok());
    if owner.is_none() {
        job.note("The level's project was not found, so its values have no names.".into());
    }
    Ok(LdtkProject {
        levels: vec![level],
        worlds: Vec::new(),
        is_from_level_file: true,
        ..owner.unwrap_or_default()
    })
}

fn fetch_layers(level: &mut LdtkLevel, job: &mut ImportJob) -> Result<(), FileError> {
    if level.layer_instances.is_none() {
        let missing = || {
            job.fault(format!(
                "level `{}` has neither layers nor a file of its own",
                level.identifier
            ))
        };
        let path = job.beside(level.external_rel_path.as_ref().ok_or_else(missing)?);
        let own: LdtkLevel =
            ParseError::json(&job.read_linked(&path)?).map_err(FileError::parsing(&path))?;
        level.layer_instances = own.layer_instances;
    }
    Ok(())
}

/// Each level's name, after its world's where another has the same.
fn keys(worlds: &[LdtkWorld]) -> Vec<String> {
    let levels = || {
        worlds
            .iter()
            .flat_map(|world| world.levels.iter().map(move |level| (world, &level.identifier)))
    };
    let mut counts = HashMap::new();
    levels().for_each(|(_, name)| *counts.entry(name).or_insert(0) += 1);
    let key = |(world, name): (&LdtkWorld, &String)| match counts[name] {
        1 => name.clone(),
        _ => format!("{}/{name}", world.identifier),
    };
    let mut names = UniqueNames::default();
    levels().map(|level| names.unique(key(level))).collect()
}

fn join(
    worlds: &[LdtkWorld],
    keys: &[String],
    values: &IntGridWalls,
    folder: &Path,
    mut job: ImportJob,
) -> Result<(Content, Summary), FileError> {
    let sizes = worlds
        .iter()
        .flat_map(|world| &world.levels)
        .map(|level| values.size_of(level, &job).map(|size| size.area()));
    WorldBuilder::check_cells(sizes.sum::<Result<_, _>>()?, &job)?;
    let (mut atlas, mut spots, mut keys) = (WorldBuilder::default(), Vec::new(), keys.iter());
    let mut bottom: Option<f64> = None;
    let has_several = worlds.iter().filter(|world| !world.levels.is_empty()).count() > 1;
    for world in worlds {
        let positions = positions(world, values.cell);
        let top = positions.iter().map(|position| position.y).fold(f64::INFINITY, f64::min);
        let shift = DVec2::Y * bottom.map_or(0.0, |bottom| bottom + WORLD_GAP - top);
        for ((level, position), key) in world.levels.iter().zip(positions).zip(&mut keys) {
            let (painted, at) = (values.paint(level, key, &mut job)?, position + shift);
            let end = at.y + f64::from(painted.tiles.size().height());
            bottom = Some(bottom.map_or(end, |bottom| bottom.max(end)));
            let middles: Vec<_> = painted.things.iter().map(|thing| thing.shape.middle()).collect();
            let extras = LevelExtras {
                keys: KeysAndLocks::of(&painted, job.choices),
                properties: level.properties(),
                layout: has_several.then(|| world.identifier.clone()),
                art: picture::has_art(level, folder).then(|| ArtSource {
                    path: disk::absolute(&job.path),
                    level: Some(key.clone()),
                    cell_pixels: values.cell,
                }),
            };
            let maze = painted.furnish(&mut job)?;
            if let Some(map) = atlas.add(key, maze, Some(at.into()), level.world_depth, &mut job)? {
                atlas.maps[map].extras = extras;
                let entities = level.layers().iter().flat_map(|layer| &layer.entity_instances);
                spots.extend(entities.zip(middles).map(|(entity, middle)| PlacedEntity {
                    entity,
                    map,
                    middle,
                }));
            }
        }
    }
    atlas.teleports = teleports::between(&spots, &atlas.maps, &mut job);
    atlas.finish(job)
}

/// Each level's top-left corner, in cells. A linear layout stores none: its levels follow one
/// another.
fn positions(world: &LdtkWorld, cell: u32) -> Vec<DVec2> {
    let along = match world.world_layout.as_deref() {
        Some("LinearHorizontal") => Some(DVec2::X),
        Some("LinearVertical") => Some(DVec2::Y),
        _ => None,
    };
    let mut next = DVec2::ZERO;
    let position = |level: &LdtkLevel| match along {
        Some(along) => {
            let size = DVec2::from(
                [level.px_wid, level.px_hei].map(|pixels| pixels.div_ceil(cell.into()) as f64),
            );
            let after = next + size * along;
            std::mem::replace(&mut next, after)
        }
        None => DVec2::new(level.world_x, level.world_y) / f64::from(cell),
    };
    world.levels.iter().map(position).collect()
}
