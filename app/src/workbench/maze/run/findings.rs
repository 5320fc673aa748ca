use std::sync::Arc;

use jamscope_engine::diagnosis::trips::Trip;
use jamscope_engine::diagnosis::{Hit, Jam, Reading, TravelTimes};
use jamscope_engine::geometry::StateHash;
use jamscope_engine::maze::{Maze, Tick};
use jamscope_engine::run::{Counts, Defence, Outcome};

use super::survey::RunTimes;

/// What is known of the whole run so far.
#[derive(Clone, Default)]
pub struct RunFindings {
    /// The counts and the fingerprints have an entry for each tick.
    pub counts: Vec<Counts>,
    pub fingerprints: Vec<StateHash>,
    /// The ticks before this one were taken over from the run before a change.
    pub resumed_at: Tick,
    /// Each gauge has a reading for each tick.
    pub readings: Vec<Vec<Reading>>,
    /// The hits of the breakpoints that are about agents.
    pub hits: Vec<Hit>,
    /// Those that count, worst first.
    pub jams: Arc<[Jam]>,
    /// The same, with those that are muted or only possible.
    pub all_jams: Arc<[Jam]>,
    pub trips: Arc<[Trip]>,
    pub travel: Vec<TravelTimes>,
    pub defence: Defence,
    pub outcome: Option<Outcome>,
    pub times: RunTimes,
    /// Whether the simulation has gone as far as it is going to.
    pub is_complete: bool,
    /// Why there is no run, as a sentence without its full stop.
    pub failure: Option<String>,
}

impl RunFindings {
    pub(super) fn cut_before(&mut self, tick: Tick) {
        self.resumed_at = tick;
        self.counts.truncate(tick as usize);
        self.fingerprints.truncate(tick as usize);
        self.readings.iter_mut().for_each(|series| series.truncate(tick as usize));
        self.hits.clear();
    }

    pub(super) fn heed_mutes_of(&mut self, maze: &Maze) {
        self.jams = self.all_jams.iter().filter(|jam| jam.counts_in(maze)).cloned().collect();
    }

    pub fn last_tick(&self) -> Tick {
        self.counts.len().saturating_sub(1) as Tick
    }
}
