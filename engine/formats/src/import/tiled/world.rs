//! Worlds of maps: those that a `.world` lists or matches, each at a position, or those in a folder.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use glam::DVec2;
use jamscope_engine::maze::Choices;
use jamscope_world::ArtSource;
use serde::Deserialize;

use super::TiledLevel;
use super::warps::{self, Warps};
use crate::import::job::ImportJob;
use crate::import::level::ImportedLevel;
use crate::import::locks::KeysAndLocks;
use crate::import::names::UniqueNames;
use crate::import::reader::Reader;
use crate::import::world_builder::{LevelExtras, WorldBuilder};
use crate::import::{Purpose, SourceFormat, Summary};
use crate::{Content, FileError, ParseError, disk, source_format};

#[derive(Deserialize)]
struct TiledWorldFile {
    #[serde(default)]
    maps: Vec<WorldEntry>,
    #[serde(default)]
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct WorldEntry {
    file_name: String,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
    width: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    #[serde(default)]
    offset_x: f64,
    #[serde(default)]
    offset_y: f64,
}

/// Where a layout puts a map on the screen.
#[derive(Clone)]
struct WorldSpot {
    at: DVec2,
    /// The layout's name, in a folder, which may have several.
    layout: Option<String>,
}

pub const READER: Reader = Reader {
    is_surely: |file| file.has_keys(&["maps"]) || file.has_keys(&["patterns"]),
    in_folders: &["world"],
    read: |file, job| read(file.text(), job),
    ..Reader::PLAIN
};

/// The names of the files beside a world that its patterns match.
pub fn maps_by_pattern(text: &str, path: &Path) -> Vec<String> {
    let (choices, world) = (Default::default(), serde_json::from_str::<TiledWorldFile>(text));
    let job = ImportJob::new(path, SourceFormat::TiledWorld, &choices);
    let patterns = world.iter().flat_map(|world| &world.patterns);
    patterns
        .flat_map(|pattern| matches(pattern, &job))
        .flatten()
        .map(|entry| entry.file_name)
        .collect()
}

fn read(text: &str, job: ImportJob) -> Result<(Content, Summary), FileError> {
    let place = |entry: WorldEntry| {
        (
            job.beside(&entry.file_name),
            Some(WorldSpot { at: DVec2::new(entry.x, entry.y), layout: None }),
        )
    };
    join(&entries(text, &job)?.into_iter().map(place).collect::<Vec<_>>(), job)
}

fn entries(text: &str, job: &ImportJob) -> Result<Vec<WorldEntry>, FileError> {
    let TiledWorldFile { mut maps, patterns } =
        ParseError::json(text).map_err(FileError::parsing(&job.path))?;
    for pattern in &patterns {
        maps.extend(matches(pattern, job)?);
        WorldBuilder::check_count(maps.len().max(1), job)?;
    }
    Ok(maps)
}

/// Where a folder's `.world` files put its maps. Each has an origin of its own, so they are laid side by side.
fn positions_in(
    folder: &Path,
    job: &mut ImportJob,
) -> Result<HashMap<PathBuf, WorldSpot>, FileError> {
    /// In pixels: the room for a map whose width a world does not give, and the gap between two worlds.
    const SPARE: f64 = 4096.0;
    let (mut positions, mut right) = (HashMap::new(), None);
    for path in layouts_in(folder)? {
        let layout = path.file_stem().map(|name| name.to_string_lossy().into_owned());
        job.path.clone_from(&path);
        let own =
            job.read_linked(&path).and_then(|text| entries(&text, job)).unwrap_or_else(|cause| {
                job.warn(format!("A layout is left out: {cause}."));
                Vec::new()
            });
        let left = own.iter().map(|entry| entry.x).fold(f64::INFINITY, f64::min);
        let shift = right.map_or(0.0, |right| right + SPARE - left);
        for WorldEntry { file_name, x, y, width } in own {
            right = Some(f64::max(right.unwrap_or(x + shift), x + shift + width.unwrap_or(SPARE)));
            let spot = WorldSpot { at: DVec2::new(x + shift, y), layout: layout.clone() };
            positions.entry(disk::absolute(&job.beside(&file_name))).or_insert(spot);
        }
    }
    job.path = folder.into();
    Ok(positions)
}

/// The `.world` files directly in a folder, in order of their names.
pub fn layouts_in(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let paths = file_names(folder)?.into_iter().map(|name| folder.join(name));
    Ok(paths.filter(|path| disk::has_extension(path, READER.in_folders)).collect())
}

/// The maps directly in a folder, in order of their names. Hidden files are left out.
pub fn maps_in(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let is_map = |path: &PathBuf| {
        disk::has_extension(path, super::READER.in_folders) && path.is_file()
            || disk::has_extension(path, &["json"])
                && source_format(path) == Some(SourceFormat::Tiled)
    };
    let shown = file_names(folder)?.into_iter().filter(|name| !name.starts_with('.'));
    Ok(shown.map(|name| folder.join(name)).filter(is_map).collect())
}

pub fn read_folder(
    folder: &Path,
    choices: &Choices,
    purpose: Purpose,
) -> Result<(Content, Summary), FileError> {
    let mut job = ImportJob::new(folder, SourceFormat::TiledFolder, choices);
    job.purpose = purpose;
    let positions = positions_in(folder, &mut job)?;
    let maps: Vec<_> = maps_in(folder)?
        .into_iter()
        .map(|path| (path.clone(), positions.get(&disk::absolute(&path)).cloned()))
        .collect();
    if maps.is_empty() {
        let cause = io::Error::other("it is a folder with no Tiled maps in it");
        return Err(FileError::Read { path: folder.into(), cause });
    }
    join(&maps, job)
}

/// Each map is a file and, if it has one, its position on the screen.
fn join(
    maps: &[(PathBuf, Option<WorldSpot>)],
    mut job: ImportJob,
) -> Result<(Content, Summary), FileError> {
    WorldBuilder::check_count(maps.len(), &job)?;
    let mut names = UniqueNames::default();
    let key = |path: &PathBuf| {
        names.unique(path.file_stem().unwrap_or_default().to_string_lossy().into())
    };
    let keys: Vec<_> = maps.iter().map(|map| &map.0).map(key).collect();
    job.summary.offer.levels.clone_from(&keys);
    if let Some(index) = job.chosen_level()? {
        job.path.clone_from(&maps[index].0);
        let maze = read_map(&mut job)?.level.into_maze(&mut job)?;
        return job.finish(maze);
    }

    job.is_one_of_many = true;
    let (own_path, mut atlas, mut all_warps, mut shared) =
        (job.path.clone(), WorldBuilder::default(), Vec::new(), None);
    for ((path, spot), key) in maps.iter().zip(&keys) {
        job.path.clone_from(path);
        let TiledLevel { level, projection, rows, properties, has_art } = read_map(&mut job)?;
        let at = spot.as_ref().map(|spot| spot.at);
        let is_unlike = at.is_some() && *shared.get_or_insert(projection) != projection;
        if is_unlike && !own_path.is_dir() {
            return Err(
                job.fault("its tiles are not of the size and shape that the world's first map has")
            );
        }
        let origin = DVec2::from(level.origin) / DVec2::from(level.units_per_cell);
        let at =
            at.filter(|_| !is_unlike).map(|at| (projection.position(at, rows) + origin).into());
        let level = ImportedLevel { name: key.clone(), ..level };
        let warps = Warps::of(&level, &mut job);
        let cell_pixels = level.units_per_cell[0].round() as u32;
        let extras = LevelExtras {
            keys: KeysAndLocks::of(&level, job.choices),
            properties,
            layout: spot.clone().and_then(|spot| spot.layout),
            art: has_art.then(|| ArtSource {
                path: disk::absolute(path),
                level: None,
                cell_pixels,
            }),
        };
        let maze = level.furnish(&mut job)?;
        job.path.clone_from(&own_path);
        if let Some(map) = atlas.add(key, maze, at, 0, &mut job)? {
            atlas.maps[map].extras = extras;
            all_warps.push(warps);
        }
    }
    (atlas.teleports, atlas.loose_ends) = warps::links(&all_warps, &atlas.maps, &mut job);
    atlas.finish(job)
}

fn read_map(job: &mut ImportJob) -> Result<TiledLevel, FileError> {
    let text = job.read_linked(&job.path.clone())?;
    super::read(&text, job)
}

/// The maps beside the world whose names give a column and a row.
fn matches(pattern: &Pattern, job: &ImportJob) -> Result<Vec<WorldEntry>, FileError> {
    let expression = regex_lite::Regex::new(&pattern.regexp).map_err(|cause| {
        job.fault(format!("the pattern `{}` cannot be used: {cause}", pattern.regexp))
    })?;
    let names = file_names(&job.beside("."))?;
    let entry = |file_name: String| {
        let found = expression.captures(&file_name)?;
        let [column, row] = [1, 2].map(|index| found.get(index)?.as_str().parse::<i32>().ok());
        let x = f64::from(column?) * pattern.multiplier_x.unwrap_or(1.0) + pattern.offset_x;
        let y = f64::from(row?) * pattern.multiplier_y.unwrap_or(1.0) + pattern.offset_y;
        Some(WorldEntry { file_name, x, y, width: pattern.multiplier_x })
    };
    Ok(names.into_iter().filter_map(entry).collect())
}

fn file_names(folder: &Path) -> Result<Vec<String>, FileError> {
    let files =
        fs::read_dir(folder).map_err(|cause| FileError::Read { path: folder.into(), cause })?;
    let mut names: Vec<_> =
        files.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect();
    names.sort();
    Ok(names)
}
