//! From files and folders to the mazes in them.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use jamscope_engine::maze::Maze;
use jamscope_formats as formats;
use jamscope_formats::Content;
use jamscope_world::Map;

use crate::cli::Failure;
use crate::cli::input::{Input, Uses};
use crate::cli::maze_args::MazeOptions;

/// One maze to check.
pub struct LevelToCheck {
    /// Its path with forward slashes, and for a map of a world, `#` and the map's id.
    pub name: String,
    pub file: PathBuf,
    source: LevelContent,
    uses: Uses,
}

enum LevelContent {
    Maze(Box<Maze>),
    Map(Arc<Map>),
    Unreadable(String),
}

impl LevelToCheck {
    pub fn is_readable(&self) -> bool {
        !matches!(self.source, LevelContent::Unreadable(_))
    }

    pub fn has_mesh(&self) -> bool {
        match &self.source {
            LevelContent::Maze(maze) => maze.placed_mesh().is_some(),
            LevelContent::Map(map) => map.maze().placed_mesh().is_some(),
            LevelContent::Unreadable(_) => false,
        }
    }

    /// Its name without a folder that it lies in. What is handed round should not say where its author keeps files.
    pub fn name_within(&self, folder: &Path) -> &str {
        let rest =
            self.name.strip_prefix(&name_of(folder)).filter(|_| self.file.starts_with(folder));
        rest.map_or(&self.name, |rest| rest.trim_start_matches('/'))
    }

    pub fn maze(&self, options: &MazeOptions) -> Result<Maze, String> {
        let maze = match &self.source {
            LevelContent::Maze(maze) => Maze::clone(maze),
            LevelContent::Map(map) => Maze::clone(&map.maze()),
            LevelContent::Unreadable(cause) => return Err(cause.clone()),
        };
        options.change(maze, &self.file).map_err(|cause| format!("{}: {cause}", self.name))
    }
}

pub fn gather(paths: &[PathBuf], options: &MazeOptions) -> Result<Vec<LevelToCheck>, Failure> {
    let options =
        &options.clone().for_several(paths.len() > 1 || paths.iter().any(|path| path.is_dir()));
    let (mut levels, mut seen) = (Vec::new(), BTreeSet::new());
    for path in paths {
        let files = if path.is_dir() { formats::levels_in(path)? } else { vec![path.clone()] };
        if files.is_empty() {
            return Err(Failure::EmptyFolder(path.clone()));
        }
        levels.extend(
            files
                .iter()
                .filter(|file| seen.insert(name_of(file)))
                .flat_map(|file| levels_of(file, options)),
        );
    }
    if levels.iter().all(LevelToCheck::is_readable) {
        Uses::check(levels.iter().map(|level| level.uses), options)?;
    }
    Ok(levels)
}

fn name_of(file: &Path) -> String {
    let plain: PathBuf = file.components().filter(|part| *part != Component::CurDir).collect();
    plain.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

fn levels_of(file: &Path, options: &MazeOptions) -> Vec<LevelToCheck> {
    let input = Input::read(file, options).map(|input| input.warned(file));
    let uses = input.as_ref().map_or(Uses::default(), Input::uses);
    let level = |suffix: &str, source| LevelToCheck {
        name: name_of(file) + suffix,
        file: file.into(),
        source,
        uses,
    };
    let suffix = options.level.as_ref().map_or(String::new(), |name| format!("#{name}"));
    match input.map(|input| input.content) {
        Ok(Content::Maze(maze)) => vec![level(&suffix, LevelContent::Maze(maze))],
        Ok(Content::World(world)) => world
            .maps()
            .map(|(_, map)| level(&format!("#{}", map.key()), LevelContent::Map(Arc::clone(map))))
            .collect(),
        Err(cause) => vec![level("", LevelContent::Unreadable(cause.to_string()))],
    }
}
