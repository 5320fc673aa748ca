//! A pinned run, which stays as it was while the maze changes.

use std::sync::Arc;

use jamscope_engine::{
    maze::{Maze, Tick},
    run::Moment,
};

use super::{Progress, Workbench, active_run::ActiveRun, workers::Request};
use crate::{
    describe::{self, Ending},
    views::Subject,
};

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

    pub fn progress(self) -> &'a Progress {
        self.pinned.progress()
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
        (u64::from(self.progress().last_tick()) * pinned)
            .div_ceil(own)
            .try_into()
            .unwrap_or(Tick::MAX)
    }

    /// `None` until both runs are complete.
    pub fn headline(self) -> Option<String> {
        let ending = |run: &ActiveRun| {
            run.progress().is_complete.then(|| Ending {
                outcome: run.progress().outcome,
                tick_ms: run.maze().settings().tick_ms(),
            })
        };
        Some(describe::headline(ending(self.current)?, ending(self.pinned)?))
    }

    /// The first tick so far on which some agent is elsewhere.
    pub fn first_difference(self) -> Option<Tick> {
        let pairs = self.current.progress().fingerprints.iter().zip(&self.progress().fingerprints);
        pairs.into_iter().position(|(own, pinned)| own != pinned).map(|tick| tick as Tick)
    }

    /// The pinned run on its own, seen as the current one is.
    pub fn subject(self, current: &Subject) -> Subject {
        let mut look = current.look;
        look.group =
            Some(look.group).filter(|&group| self.maze().group(group).is_ok()).unwrap_or_default();
        Subject {
            underlay: current.underlay.clone(),
            jams: Arc::clone(&self.progress().jams),
            ..Subject::new(Arc::clone(self.maze()), self.moment().cloned(), look)
        }
    }
}

impl Workbench {
    pub fn what_if(&self) -> Option<WhatIf<'_>> {
        Some(WhatIf {
            pinned: self.pinned.as_ref().filter(|_| self.world().is_none())?,
            current: &self.run,
        })
    }

    pub fn is_side_by_side(&self) -> bool {
        self.is_side_by_side && self.pinned.is_some()
    }

    pub(super) fn pin(&mut self) {
        self.pinned = Some(self.run.fork(Arc::clone(&self.wake)));
    }

    pub(super) fn toggle_pin(&mut self) {
        if self.pinned.take().is_none() {
            self.pin();
            self.announce("This run is pinned. Change something, and see both.");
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
