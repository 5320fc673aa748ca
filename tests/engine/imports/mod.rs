//! Levels from other editors, and recordings.

mod as_saved;
mod data;
mod following;
mod game_meshes;
mod godot;
mod godot_data;
mod godot_faults;
mod godot_properties;
mod grids;
mod guesses;
mod ldtk;
mod limits;
mod links;
mod long_recordings;
mod maze_defence;
mod meshes;
mod mutation;
mod playback;
mod recordings;
mod samples;
mod scenes;
mod streams;
mod tile_shapes;
mod tiled;
mod warps;
mod world_art;
mod world_doors;

use std::fs;
use std::path::PathBuf;

use jamscope_engine::maze::{Choices, Maze};
use jamscope_engine::recording::Columns;
use jamscope_formats as formats;
use jamscope_formats::{Content, FileError, Format, Summary};
use jamscope_world::World;

/// A folder to write files in and open them from.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    pub fn import(
        &self,
        name: &str,
        bytes: impl AsRef<[u8]>,
        choices: &Choices,
    ) -> Result<(Maze, Summary), FileError> {
        let opened = formats::open_with(&self.write(name, bytes), choices)?;
        let Content::Maze(maze) = opened.content else { panic!("{name} is a world") };
        Ok((*maze, opened.summary.unwrap()))
    }

    /// The rows of a level, as a text maze has them.
    #[track_caller]
    pub fn rows(&self, name: &str, bytes: impl AsRef<[u8]>, sources: &[&str]) -> Vec<String> {
        rows(&self.import(name, bytes, &walls(sources)).unwrap().0)
    }

    #[track_caller]
    pub fn assert_refused(&self, name: &str, bytes: impl AsRef<[u8]>, message: &str) {
        let error = formats::open(&self.write(name, bytes)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }

    /// A maze that plays this recording, a unit to a cell.
    pub fn played_over(&self, mut maze: Maze, recording: impl AsRef<[u8]>) -> Maze {
        let (recorded, _) =
            formats::load_recording(&self.write("run.csv", recording), &Columns::default())
                .unwrap();
        maze.set_recording(Some(recorded)).unwrap();
        maze
    }
}

pub fn walls(sources: &[&str]) -> Choices {
    Choices {
        walls: sources.iter().map(|source| source.parse().unwrap()).collect(),
        ..Choices::default()
    }
}

pub fn rows(maze: &Maze) -> Vec<String> {
    Format::Text.write(maze).lines().map(Into::into).collect()
}

pub fn portal_names<'a>(world: &'a World, key: &str) -> Vec<&'a str> {
    world[world.find(key).unwrap()].portals().iter().map(|portal| portal.name.as_str()).collect()
}
