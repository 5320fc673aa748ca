//! Searching for fixes in the background, and trying one.

use std::sync::Arc;

use jamscope_engine::maze::Maze;
use jamscope_engine::run::{RunError, SearchLimits, SearchProgress, Suggestions, suggest_and_tell};

use super::MazeBench;
use crate::describe;
use crate::edit::MazeChange;
use crate::tasks::{Poll, Progress, Task};
use crate::workbench::prompt::Reply;

#[derive(Default)]
pub(super) struct Fixing {
    /// It sends the best so far as it goes, and all that it found at the end.
    pub search: Option<Task<Result<Suggestions, RunError>>>,
    /// The maze that the latest search is about.
    searched: Option<Arc<Maze>>,
    found: Option<Suggestions>,
    /// The fix that is being tried, and the maze with it.
    pub preview: Option<(usize, Arc<Maze>)>,
    searches: u32,
}

impl MazeBench {
    /// How far the search under way has got.
    pub fn search(&self) -> Option<&Progress> {
        self.fixing.search.as_ref().map(Task::progress)
    }

    /// How many have been started on this maze. One can be over before the next frame.
    pub fn searches(&self) -> u32 {
        self.fixing.searches
    }

    fn is_as_searched(&self) -> bool {
        self.fixing.searched.as_ref().is_some_and(|maze| Arc::ptr_eq(maze, self.maze()))
    }

    /// They hold for one state of the maze, and come back with it after an undo.
    pub fn suggestions(&self) -> Option<&Suggestions> {
        self.fixing.found.as_ref().filter(|_| self.is_as_searched())
    }

    pub fn previewed_fix(&self) -> Option<usize> {
        self.fixing.preview.as_ref().map(|&(index, _)| index)
    }

    /// The maze that is run: the document's, or a fix to it that is being previewed.
    pub(super) fn running_maze(&self) -> &Arc<Maze> {
        self.fixing.preview.as_ref().map_or(self.maze(), |(_, maze)| maze)
    }

    pub(super) fn find_fixes(&mut self, most_moves: usize) -> Reply {
        if self.maze().recording().is_some() {
            return Err(
                "A recording cannot react to a fix. Compare it with the simulation, and fix that."
                    .into(),
            );
        }
        let (maze, mut limits) = (Arc::clone(self.maze()), SearchLimits::default());
        limits.remedies = most_moves;
        self.fixing = Fixing {
            searched: Some(Arc::clone(&maze)),
            search: Some(self.tasks.serve("searching for fixes", move |worker| {
                let (progress, send) = (&worker.progress, worker.sender());
                let found = suggest_and_tell(
                    &maze,
                    limits,
                    |reached| match reached {
                        SearchProgress::Unchanged { tick, last } => progress.reach(tick, last),
                        SearchProgress::Trials { done, known } => progress.reach(done, known),
                    },
                    |best| send(Ok(best)),
                );
                found.transpose().into_iter().for_each(&send);
            })),
            searches: self.fixing.searches + 1,
            ..Fixing::default()
        };
        Ok(None)
    }

    pub(super) fn receive_fixes(&mut self) -> Reply {
        if !self.is_as_searched() {
            (self.fixing.search, self.fixing.preview) = (None, None);
        }
        while let Some(search) = &self.fixing.search {
            match search.poll() {
                Poll::Working => break,
                Poll::Result(found) => self.fixing.found = Some(found.map_err(describe::sentence)?),
                Poll::Ended => self.fixing.search = None,
            }
        }
        Ok(None)
    }

    fn fix(&self, index: usize) -> Option<MazeChange> {
        Some(MazeChange::ApplyFix(self.suggestions()?.fixes.get(index)?.edits.clone()))
    }

    pub(super) fn preview_fix(&mut self, index: Option<usize>) {
        self.fixing.preview = index.and_then(|index| {
            let mut maze = Maze::clone(self.maze());
            self.fix(index)?.apply(&mut maze).ok().map(|()| (index, maze.into()))
        });
    }

    /// The run before it stays pinned, so that the gain is on show.
    pub(super) fn apply_fix(&mut self, index: usize) -> Reply {
        let Some(fix) = self.fix(index) else { return Ok(None) };
        if self.document.pinned.is_none() {
            self.pin();
        }
        self.alter(fix)?;
        Ok(Some("The fix is applied. Undo takes it back.".into()))
    }
}
