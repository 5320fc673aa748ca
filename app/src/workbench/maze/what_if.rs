//! A pinned run, which stays as it was while the maze changes.

use std::sync::Arc;

use jamscope_engine::diagnosis::Jam;
use jamscope_engine::diagnosis::trips::TripCounts;
use jamscope_engine::maze::{Maze, Tick};
use jamscope_engine::run::Moment;

use super::run::{ActiveRun, Feed, Request};
use super::{MazeBench, RunFindings};
use crate::describe::{Comparison, RunFigures};
use crate::edit::MazeChange;
use crate::routes::SpawnerRoute;
use crate::views::Subject;
use crate::workbench::prompt::Reply;

/// The pinned run beside the current one.
#[derive(Clone, Copy)]
pub struct WhatIf<'a> {
    pinned: &'a ActiveRun,
    current: &'a ActiveRun,
}

impl<'a> WhatIf<'a> {
    pub fn maze(self) -> &'a Arc<Maze> {
        self.pinned.maze()
    }

    pub fn findings(self) -> &'a RunFindings {
        self.pinned.findings()
    }

    pub fn moment(self) -> Option<&'a Arc<Moment>> {
        self.pinned.moment()
    }

    fn tick_lengths(self) -> [u64; 2] {
        [self.current, self.pinned].map(|run| run.maze().settings().tick_ms().into())
    }

    /// The pinned run's tick at the same simulated time.
    pub fn tick_for(self, tick: Tick) -> Tick {
        let [own, pinned] = self.tick_lengths();
        (u64::from(tick) * own / pinned) as Tick
    }

    /// The end of the pinned run, in the current one's ticks.
    pub(super) fn last_tick(self) -> Tick {
        let [own, pinned] = self.tick_lengths();
        (u64::from(self.findings().last_tick()) * pinned)
            .div_ceil(own)
            .try_into()
            .unwrap_or(Tick::MAX)
    }

    /// `None` until both runs are complete.
    pub fn headline(self) -> Option<String> {
        let is_complete = self.current.findings().is_complete && self.findings().is_complete;
        is_complete.then(|| self.comparison([&[]; 2]).headline)
    }

    pub fn are_takes(self) -> bool {
        self.maze().recording().is_some() && self.current.maze().recording().is_some()
    }

    /// `routes` are the pinned run's and the current one's.
    pub fn comparison(self, routes: [&[SpawnerRoute]; 2]) -> Comparison {
        Comparison::of([(self.pinned, routes[0]), (self.current, routes[1])].map(
            |(run, routes)| {
                let RunFindings { counts, jams, travel, trips, outcome, .. } = run.findings();
                RunFigures {
                    maze: run.maze(),
                    counts,
                    jams,
                    travel,
                    routes,
                    trips: TripCounts::of(trips),
                    outcome: *outcome,
                }
            },
        ))
    }

    /// The first tick so far on which some agent is elsewhere.
    pub fn first_difference(self) -> Option<Tick> {
        let pairs = self.current.findings().fingerprints.iter().zip(&self.findings().fingerprints);
        pairs.into_iter().position(|(own, pinned)| own != pinned).map(|tick| tick as Tick)
    }

    /// The pinned run on its own, seen as the current one is.
    pub fn subject(self, current: &Subject) -> Subject {
        let mut look = current.look;
        look.group =
            Some(look.group).filter(|&group| self.maze().group(group).is_ok()).unwrap_or_default();
        Subject {
            underlay: current.underlay.clone(),
            art: current.art.clone().filter(|art| art.cells == self.maze().size()),
            jams: Arc::clone(&self.findings().jams),
            ..Subject::new(Arc::clone(self.maze()), self.moment().cloned(), look)
        }
    }
}

impl MazeBench {
    pub fn what_if(&self) -> Option<WhatIf<'_>> {
        Some(WhatIf { pinned: self.pinned.as_ref()?, current: &self.run })
    }

    pub fn is_side_by_side(&self) -> bool {
        self.is_side_by_side && self.pinned.is_some()
    }

    pub(super) fn pin(&mut self) {
        self.document.pinned = Some(Arc::clone(self.maze()));
    }

    pub(super) fn toggle_pin(&mut self) -> Option<String> {
        if self.pinned.is_some() {
            (self.document.pinned, self.fixing.preview) = (None, None);
            return None;
        }
        self.pin();
        Some("This run is pinned. Change something, and see both.".into())
    }

    /// Goes to the moment of one of the pinned run's findings, with both runs in view.
    pub(super) fn show_pinned_jam(&mut self, jam: &Jam) {
        let Some(what_if) = self.what_if() else { return };
        let ([own, pinned], before) = (what_if.tick_lengths(), what_if.maze());
        let here = self.maze().floor_cell_at(before.game_place(jam.position_in(before)));
        self.playback.pause();
        self.seek((u64::from(jam.peak_tick) * pinned / own) as Tick);
        self.is_side_by_side = true;
        self.show_place(here.map_or(jam.at, |cell| cell.centre()));
    }

    /// Pins the recording, and runs the maze's own crowd beside it.
    pub(super) fn compare_with_simulation(&mut self) -> Reply {
        self.pin();
        self.alter(MazeChange::SimulateRecordedCrowd)?;
        Ok(Some("The recording is pinned, and a simulated crowd runs. Undo brings it back.".into()))
    }

    /// Runs the document's pinned maze or, beside the preview of a fix, the maze as it is.
    pub(super) fn follow_pin(&mut self) {
        let unfixed = self.fixing.preview.as_ref().map(|_| self.document.contents());
        let Some(wanted) = self.document.pinned.as_ref().or(unfixed) else {
            return self.pinned = None;
        };
        if self.pinned.as_ref().is_none_or(|run| !Arc::ptr_eq(run.maze(), wanted)) {
            let (maze, tick) = (Arc::clone(wanted), self.playback.tick());
            self.pinned = Some(if Arc::ptr_eq(wanted, self.run.maze()) {
                self.run.successor(maze, &[], tick, Feed::Whole)
            } else {
                ActiveRun::start(maze, &[], Feed::Whole, &self.tasks)
            });
        }
    }

    pub(super) fn advance_pinned(&mut self) {
        let Some(tick) = self.what_if().map(|what_if| what_if.tick_for(self.playback.tick()))
        else {
            return;
        };
        if let Some(pinned) = &mut self.pinned {
            pinned.receive();
            pinned.show(
                Request { tick, detail: self.look.detail(pinned.maze()) },
                self.playback.is_playing(),
            );
        }
    }
}
