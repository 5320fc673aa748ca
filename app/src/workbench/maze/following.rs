//! Keeps the run up with a live take.
//!
//! A run that follows a take judges each tick a second after it came, and never again. So now and
//! then a second run goes through the take from its start, and replaces the first once it has caught
//! up. When the take stops, that gives just what its file would.

use std::sync::Arc;

use jamscope_engine::maze::Tick;

use super::MazeBench;
use super::run::{ActiveRun, Feed};

/// A second run starts only if one takes less than this share of the game's own time.
const SPARE_LOAD: f64 = 0.2;

#[derive(Default)]
pub(super) struct Following {
    /// Whether the document has a take that is growing.
    is_growing: bool,
    pub second_run: Option<ActiveRun>,
    /// How long the take was when the latest run through it began.
    begun_at: Tick,
}

impl MazeBench {
    pub(in crate::workbench) fn set_growing(&mut self, is_growing: bool) {
        self.following.is_growing = is_growing;
    }

    /// Whether the ticks on show come from a game that is running.
    pub fn is_live(&self) -> bool {
        self.following.is_growing
    }

    /// Drops any second run, and says how a new first one is fed.
    pub(super) fn restart_following(&mut self) -> Feed {
        let last = self.running_maze().last_recorded_tick();
        (self.following.second_run, self.following.begun_at) = (None, last.unwrap_or(0));
        match self.run.feed() {
            _ if last.is_none() => Feed::Whole,
            _ if self.following.is_growing => Feed::Growing,
            Feed::Growing | Feed::Stopped => Feed::Stopped,
            Feed::Whole => Feed::Whole,
        }
    }

    pub(super) fn follow_take(&mut self) {
        let (maze, is_growing) = (Arc::clone(self.running_maze()), self.following.is_growing);
        let is_open = |run: &ActiveRun| run.feed() == Feed::Growing;
        let is_behind = !Arc::ptr_eq(&maze, self.run.maze()) || is_growing && !is_open(&self.run);
        if is_behind && (is_growing || is_open(&self.run)) && maze.grows_from(self.run.maze()) {
            self.run.follow(&maze);
            self.following.second_run.iter_mut().for_each(|run| run.follow(&maze));
        }
        if !is_open(&self.run) || !Arc::ptr_eq(&maze, self.run.maze()) {
            return;
        }
        let second_run = self.following.second_run.as_ref();
        let feed = match is_growing {
            true if second_run.is_none() && self.is_second_run_due() => Feed::Growing,
            false if second_run.is_none_or(is_open) => Feed::Stopped,
            _ => return,
        };
        self.following.begun_at = maze.last_recorded_tick().unwrap_or(0);
        self.following.second_run = Some(ActiveRun::start(
            Arc::clone(&maze),
            maze.annotations().breakpoints(),
            feed,
            &self.tasks,
        ));
    }

    /// Waiting until the take is half as long again bounds what all of them cost.
    fn is_second_run_due(&self) -> bool {
        let (times, tick_ms) = (self.findings().times, self.run.maze().settings().tick_ms());
        let spent = (times.model + times.frames + times.diagnosis).as_secs_f64();
        self.findings().last_tick() > self.following.begun_at * 3 / 2 + 1000 / tick_ms
            && spent < SPARE_LOAD * f64::from(times.ticks) * f64::from(tick_ms) / 1000.0
    }

    pub(super) fn receive_second_run(&mut self) {
        let surveyed = self.findings().last_tick();
        let has_caught_up = |run: &mut ActiveRun| {
            run.receive();
            let is_level = run.has_reported() && run.findings().last_tick() >= surveyed;
            run.findings().is_complete || run.feed() == Feed::Growing && is_level
        };
        if let Some(mut run) = self.following.second_run.take_if(has_caught_up) {
            run.take_over_from(&self.run);
            self.run = run;
        }
    }
}
