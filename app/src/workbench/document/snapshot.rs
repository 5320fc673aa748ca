use std::path::{Path, PathBuf};

use jamscope_engine::maze::Maze;
use jamscope_formats as formats;
use jamscope_formats::{FileError, Loss};
use jamscope_world::World;

use crate::render::Same;

/// All of a document that a file keeps, at one moment. It is cheap to clone, and compares by address.
#[derive(Clone, PartialEq)]
pub enum Snapshot {
    Maze { maze: Same<Maze>, pinned: Option<Same<Maze>> },
    World(Same<World>),
}

impl Snapshot {
    /// A maze as its file has it, with the pinned one inside.
    pub fn maze(&self) -> Option<Maze> {
        let Self::Maze { maze, pinned } = self else { return None };
        let mut whole = Maze::clone(maze);
        whole.annotations_mut().set_pinned(pinned.clone().map(|pinned| pinned.0));
        Some(whole)
    }

    /// Whether it holds nothing that another lacks. A pin on the maze as it is can be had again,
    /// and a destination is only a way to look at a world.
    pub fn is_kept_by(&self, stored: &Self) -> bool {
        match (self, stored) {
            (
                Self::Maze { maze, pinned: Some(pinned) },
                Self::Maze { maze: kept, pinned: None },
            ) => maze == kept && pinned == kept,
            (Self::World(world), Self::World(kept)) => {
                world == kept || world.differs_only_in_orders(kept)
            }
            _ => self == stored,
        }
    }

    pub fn linked_files(&self) -> Vec<PathBuf> {
        match self {
            Self::World(world) => world.source_files(),
            Self::Maze { .. } => self.maze().map_or(Vec::new(), |maze| maze.linked_files()),
        }
    }

    pub fn losses(&self, path: &Path) -> Vec<Loss> {
        self.maze().map_or_else(|| formats::world_losses(path), |maze| formats::losses(&maze, path))
    }

    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        match self {
            Self::World(world) => formats::save_world(world, path),
            Self::Maze { .. } => self.maze().iter().try_for_each(|maze| formats::save(maze, path)),
        }
    }
}
