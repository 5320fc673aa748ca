//! Scatters agents in the background, since that takes a search of the whole maze.

use std::sync::Arc;

use jamscope_engine::maze::{Maze, MazeError};

use super::MazeBench;
use crate::edit::{MazeChange, Tool};
use crate::tasks::{Task, take_result};
use crate::workbench::prompt::Reply;

/// A maze with fewer cells takes less than a frame.
const MANY_CELLS: usize = 100_000;

/// Its result is the change, the maze that it was made to, and what that became.
pub(super) type Scattering = Task<(MazeChange, Arc<Maze>, Result<Maze, MazeError>)>;

impl MazeBench {
    pub(super) fn is_slow(&self, change: &MazeChange) -> bool {
        matches!(change, MazeChange::Scatter(..)) && self.maze().size().area() > MANY_CELLS
    }

    pub(super) fn start_scatter(&mut self, change: MazeChange) -> Reply {
        if self.scattering.is_some() {
            return Err("The last agents are still being scattered.".into());
        }
        let before = Arc::clone(self.maze());
        self.scattering = Some(self.tasks.run("scattering agents", move |_| {
            let mut maze = Maze::clone(&before);
            let outcome = change.clone().apply(&mut maze).map(|()| maze);
            (change, before, outcome)
        }));
        Ok(None)
    }

    pub(super) fn receive_scatter(&mut self) -> Reply {
        match take_result(&mut self.scattering) {
            None => {}
            // The maze has been changed meanwhile, and keeps that change.
            Some((change, before, _)) if !Arc::ptr_eq(&before, self.maze()) => {
                return self.start_scatter(change);
            }
            Some((.., Err(error))) => return self.refuse_change(error),
            Some((.., Ok(maze))) => {
                self.document.history.replace(maze.into());
                self.tool = Tool::Select;
            }
        }
        Ok(None)
    }
}
