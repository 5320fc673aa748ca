//! Searching for fixes in the background, and trying one.

use std::sync::Arc;

use jamscope_engine::{
    maze::Maze,
    run::{Limits, RunError, Suggestions, suggest},
};

use super::{Alteration, Wake, Workbench, document::Contents, jobs::Jobs};
use crate::{describe, headway::Headway};

type Searched = (Arc<Maze>, Result<Option<Suggestions>, RunError>);

pub(super) struct Fixing {
    jobs: Jobs<Searched>,
    search: Option<(Arc<Maze>, Arc<Headway>)>,
    found: Option<(Arc<Maze>, Suggestions)>,
    preview: Option<Preview>,
    searches: u32,
}

struct Preview {
    index: usize,
    maze: Arc<Maze>,
    /// Whether the run was pinned just for this.
    owns_pin: bool,
}

impl Fixing {
    pub fn new(wake: Wake) -> Self {
        Self { jobs: Jobs::new(wake), search: None, found: None, preview: None, searches: 0 }
    }

    pub fn is_busy(&self) -> bool {
        self.jobs.is_busy()
    }

    pub fn previewed_maze(&self) -> Option<&Arc<Maze>> {
        self.preview.as_ref().map(|preview| &preview.maze)
    }

    pub fn cancel(&mut self) {
        self.search.take().into_iter().for_each(|(_, headway)| headway.cancel());
    }
}

impl Drop for Fixing {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl Workbench {
    /// How far the search under way has got.
    pub fn search(&self) -> Option<&Headway> {
        self.fixing.search.as_ref().map(|(_, headway)| &**headway)
    }

    /// How many have been started on this maze. One can be over before the next frame.
    pub fn searches(&self) -> u32 {
        self.fixing.searches
    }

    /// They hold for one state of the maze, and come back with it after an undo.
    pub fn suggestions(&self) -> Option<&Suggestions> {
        self.fixing
            .found
            .as_ref()
            .filter(|(maze, _)| Arc::ptr_eq(maze, self.maze()))
            .map(|(_, found)| found)
    }

    pub fn previewed_fix(&self) -> Option<usize> {
        self.fixing.preview.as_ref().map(|preview| preview.index)
    }

    pub(super) fn find_fixes(&mut self, most_edits: usize) {
        if self.maze().recording().is_some() {
            return self.refuse(
                "A recording cannot react to a fix. Compare it with the simulation, and fix that.",
            );
        }
        self.stop_preview();
        self.fixing.cancel();
        let (maze, headway, mut limits) =
            (Arc::clone(self.maze()), Arc::<Headway>::default(), Limits::default());
        limits.edits = most_edits;
        self.fixing.searches += 1;
        (self.fixing.search, self.fixing.found) =
            (Some((Arc::clone(&maze), Arc::clone(&headway))), None);
        self.fixing.jobs.start(move || {
            let found = suggest(&maze, limits, |done, known| headway.reach(done, known));
            (maze, found)
        });
    }

    pub(super) fn advance_fixing(&mut self) {
        for (maze, found) in self.fixing.jobs.take_finished() {
            match found {
                Ok(Some(found)) => {
                    (self.fixing.found, self.fixing.search) = (Some((maze, found)), None)
                }
                Ok(None) => {}
                Err(error) => {
                    self.fixing.cancel();
                    self.refuse(describe::sentence(error));
                }
            }
        }
        if self.fixing.search.as_ref().is_some_and(|(maze, _)| !Arc::ptr_eq(maze, self.maze())) {
            self.fixing.cancel();
        }
        if self.suggestions().is_none() {
            self.stop_preview();
        }
    }

    fn fix(&self, index: usize) -> Option<Alteration> {
        Some(Alteration::ApplyFix(self.suggestions()?.fixes.get(index)?.edits.clone()))
    }

    pub(super) fn preview_fix(&mut self, index: usize) {
        let mut maze = Maze::clone(self.maze());
        if self.fix(index).is_some_and(|fix| maze.apply(fix).is_ok()) {
            let owns_pin = self
                .fixing
                .preview
                .take()
                .map_or(self.pinned.is_none(), |preview| preview.owns_pin);
            if self.pinned.is_none() {
                self.pin();
            }
            self.fixing.preview = Some(Preview { index, maze: maze.into(), owns_pin });
        }
    }

    /// Says whether there was one.
    pub(super) fn stop_preview(&mut self) -> bool {
        let Some(preview) = self.fixing.preview.take() else { return false };
        self.pinned.take_if(|_| preview.owns_pin);
        true
    }

    /// The run before it stays pinned, so that the gain is on show.
    pub(super) fn apply_fix(&mut self, index: usize) {
        let Some(fix) = self.fix(index) else { return };
        if self.fixing.preview.take().is_none() && self.pinned.is_none() {
            self.pin();
        }
        self.alter(fix);
        self.announce("The fix is applied. Undo takes it back.");
    }
}
