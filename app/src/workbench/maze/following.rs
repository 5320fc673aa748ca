//! Keeps the run up with a live take.

use std::sync::Arc;

use super::MazeBench;
use super::run::Feed;

impl MazeBench {
    pub(in crate::workbench) fn set_live(&mut self, is_live: bool) {
        self.is_live = is_live;
    }

    /// Whether the ticks on show come from a game that is running.
    pub fn is_live(&self) -> bool {
        self.is_live
    }

    /// How a run of the maze is to be fed from now on.
    pub(super) fn feed(&self) -> Feed {
        match self.run.feed() {
            _ if self.running_maze().recording().is_none() => Feed::Whole,
            _ if self.is_live => Feed::Growing,
            Feed::Growing | Feed::Stopped => Feed::Stopped,
            Feed::Whole => Feed::Whole,
        }
    }

    pub(super) fn follow_take(&mut self) {
        let (maze, feeds) = (Arc::clone(self.running_maze()), [self.run.feed(), self.feed()]);
        let is_news = feeds[0] != feeds[1] || !Arc::ptr_eq(&maze, self.run.maze());
        if is_news && feeds.contains(&Feed::Growing) && maze.grows_from(self.run.maze()) {
            self.run.follow(&maze, feeds[1]);
        }
    }
}
