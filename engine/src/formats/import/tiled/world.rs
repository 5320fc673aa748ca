//! A `.world`: maps that are listed, or found by a pattern in their names, each at a position.

use std::{fs, path::Path};

use serde::Deserialize;

use crate::formats::{
    Content, FileError, ParseError,
    import::{
        SourceFormat, Summary, job::ImportJob, level::Level, names::UniqueNames, reader::Reader,
        world_builder::WorldBuilder,
    },
};

#[derive(Deserialize)]
struct TiledWorldFile {
    #[serde(default)]
    maps: Vec<Entry>,
    #[serde(default)]
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    file_name: String,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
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

pub const READER: Reader = Reader {
    is_surely: |file| file.has_keys(&["maps"]) || file.has_keys(&["patterns"]),
    in_folders: &["world"],
    read: |file, job| read(file.text(), job),
    ..Reader::PLAIN
};

/// The names of the files beside a world that its patterns take in.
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

fn read(text: &str, mut job: ImportJob) -> Result<(Content, Summary), FileError> {
    let TiledWorldFile { mut maps, patterns } =
        ParseError::json(text).map_err(FileError::parsing(&job.path))?;
    for pattern in &patterns {
        maps.extend(matches(pattern, &job)?);
        WorldBuilder::check_count(maps.len().max(1), &job)?;
    }
    WorldBuilder::check_count(maps.len(), &job)?;
    let keys = keys(&maps);
    job.summary.offer.levels.clone_from(&keys);
    if let Some(index) = job.chosen_level()? {
        job.path = job.beside(&maps[index].file_name);
        let maze = read_map(&mut job)?.into_maze(&mut job)?;
        return job.finish(maze);
    }

    job.is_one_of_many = true;
    let (own_path, mut atlas, mut shared_units) = (job.path.clone(), WorldBuilder::default(), None);
    for (entry, key) in maps.iter().zip(&keys) {
        job.path = job.beside(&entry.file_name);
        let level = read_map(&mut job)?;
        let [width, height] = *shared_units.get_or_insert(level.units_per_cell);
        if level.units_per_cell != [width, height] {
            return Err(job.fault(format!(
                "its tiles are not the {width} x {height} pixels of the world's first map"
            )));
        }
        let at = [(entry.x + level.origin[0]) / width, (entry.y + level.origin[1]) / height];
        let maze = Level { name: key.clone(), ..level }.furnish(&mut job)?;
        job.path.clone_from(&own_path);
        atlas.add(key, maze, at, 0, &mut job)?;
    }
    atlas.finish(job)
}

fn read_map(job: &mut ImportJob) -> Result<Level, FileError> {
    let text = job.read_linked(&job.path.clone())?;
    super::read(&text, job)
}

/// Each map's file name without its folders and extension, numbered where that is taken.
fn keys(maps: &[Entry]) -> Vec<String> {
    let mut names = UniqueNames::default();
    let key = |entry: &Entry| {
        let path = entry.file_name.replace('\\', "/");
        names.unique(Path::new(&path).file_stem().unwrap_or_default().to_string_lossy().into())
    };
    maps.iter().map(key).collect()
}

/// The maps beside the world whose names give a column and a row.
fn matches(pattern: &Pattern, job: &ImportJob) -> Result<Vec<Entry>, FileError> {
    let expression = regex_lite::Regex::new(&pattern.regexp).map_err(|cause| {
        job.fault(format!("the pattern `{}` cannot be used: {cause}", pattern.regexp))
    })?;
    let folder = job.beside(".");
    let files = fs::read_dir(&folder).map_err(|cause| FileError::Read { path: folder, cause })?;
    let mut names: Vec<_> =
        files.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect();
    names.sort();
    let entry = |file_name: String| {
        let found = expression.captures(&file_name)?;
        let [column, row] = [1, 2].map(|index| found.get(index)?.as_str().parse::<i32>().ok());
        let x = f64::from(column?) * pattern.multiplier_x.unwrap_or(1.0) + pattern.offset_x;
        let y = f64::from(row?) * pattern.multiplier_y.unwrap_or(1.0) + pattern.offset_y;
        Some(Entry { file_name, x, y })
    };
    Ok(names.into_iter().filter_map(entry).collect())
}
