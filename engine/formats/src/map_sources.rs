//! Level files as maps of a world: reading them to be added, and again for the maps that follow them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jamscope_engine::maze::{Choices, Maze, Source};
use jamscope_world::{ArtSource, SourceReading, World};

use crate::opening::open_without_sources;
use crate::{ArtReader, Content, FileError, Opened, Summary, art_source_of, disk, open_with};

/// How a map that is added to a world stands to its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MapTie {
    /// It is the world's own from then on.
    Copy,
    /// It follows the file.
    Link,
}

/// Reads any file as maps to [add to a world](World::add_maps): one for a level, or all of a project's.
/// It also gives what an import has made of the file.
pub fn read_maps(
    path: &Path,
    choices: &Choices,
    tie: MapTie,
) -> Result<(World, Option<Summary>), FileError> {
    let fault =
        |cause: &dyn ToString| FileError::Import { path: path.into(), cause: cause.to_string() };
    let opened = open_with(path, choices)?;
    let whole = source_of(&opened, path, choices);
    let (mut world, has_levels) = match opened.content {
        Content::World(_) if tie == MapTie::Link && opened.summary.is_none() => {
            return Err(fault(&"the maps of another world can be copied, but not linked"));
        }
        Content::World(world) => (*world, true),
        Content::Maze(maze) => {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let id = choices.level.as_deref().unwrap_or(&stem);
            let art = maze.source().and_then(art_source_of);
            let art = art.filter(|art| ArtReader::default().read(art, 1).is_some());
            let mut world = World::of_maze(id, *maze).map_err(|error| fault(&error))?;
            world.change_art(|_| art.clone());
            (world, false)
        }
    };
    world.change_sources(|_, map, source| {
        let mut own = whole.clone();
        if has_levels {
            own.choices.level = Some(map.key().into());
        }
        *source = (tie == MapTie::Link).then_some(own);
    });
    Ok((world, opened.summary))
}

/// Reads the files that a world's maps follow, for [`World::follow_sources`].
pub fn read_sources(world: &World) -> Vec<SourceReading> {
    let mut projects = Projects::default();
    let reading = |(map, source): (_, &Source)| SourceReading {
        map,
        found: read_source(source, &mut projects).map_err(|error| error.to_string()),
        path: source.path.clone(),
        level: source.choices.level.clone(),
    };
    world.maps().filter_map(|(id, map)| Some((id, map.source_file()?))).map(reading).collect()
}

/// Files of several levels, each read once for all the maps that follow it.
type Projects = HashMap<(PathBuf, String), HashMap<String, Arc<Maze>>>;

fn read_source(source: &Source, projects: &mut Projects) -> Result<(Arc<Maze>, Source), FileError> {
    let Source { path, choices, .. } = source;
    if !path.is_dir() {
        disk::check_is_file(path)?;
    }
    if let Some(level) = &choices.level {
        let all = Choices { level: None, ..choices.clone() };
        let levels = projects.entry((path.clone(), format!("{all:?}")));
        if let Some(maze) = levels.or_insert_with(|| levels_of(path, &all)).get(level) {
            return Ok((Arc::clone(maze), source.clone()));
        }
    }
    let opened = open_without_sources(path, choices)?;
    let now = source_of(&opened, path, choices);
    let Content::Maze(mut maze) = opened.content else {
        return Err(FileError::NotAMaze { path: path.clone() });
    };
    maze.unlink();
    Ok((Arc::from(maze), now))
}

fn levels_of(path: &Path, choices: &Choices) -> HashMap<String, Arc<Maze>> {
    let Ok(Opened { content: Content::World(world), .. }) = open_without_sources(path, choices)
    else {
        return HashMap::new();
    };
    let maps = world.maps().map(|(_, map)| map);
    maps.filter_map(|map| Some((map.key().into(), Arc::clone(map.stored_maze()?)))).collect()
}

/// An imported level knows where in its editor's plane it lies.
fn source_of(opened: &Opened, path: &Path, choices: &Choices) -> Source {
    let imported = match &opened.content {
        Content::Maze(maze) if opened.summary.is_some() => maze.source(),
        _ => None,
    };
    let plain = ([1.0; 2], [0.0; 2], Source::UPRIGHT);
    let (units_per_cell, origin, axes) =
        imported.map_or(plain, |source| (source.units_per_cell, source.origin, source.axes));
    Source { path: disk::absolute(path), choices: choices.clone(), units_per_cell, origin, axes }
}

/// The world with other names for the files that its maps follow, and take their art from.
pub(crate) fn with_paths(mut world: World, rename: impl Fn(&Path) -> PathBuf) -> World {
    world.change_sources(|_, _, source| {
        source.iter_mut().for_each(|own| own.path = rename(&own.path))
    });
    world.change_art(|art| art.map(|art| ArtSource { path: rename(&art.path), ..art.clone() }));
    world
}
