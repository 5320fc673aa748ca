//! The views of several ticks, worked out agent by agent.
//!
//! Each agent's samples lie apart in memory, and fetching them costs more than all that is done with them.

use super::blockers::Movement;
use super::frames::Playback;
use crate::maze::Tick;
use crate::sim::AgentView;

/// The most views that are kept.
const MOST_VIEWS: usize = 500_000;

#[derive(Default)]
pub(super) struct Batch {
    first: Tick,
    /// The indices of the tracks that were under way on the first tick, in order.
    tracks: Vec<u32>,
    /// For each tick, one for each of those.
    views: Vec<Vec<(AgentView, Movement)>>,
}

impl Batch {
    pub fn new(playback: &Playback, tracks: &[u32], first: Tick, ticks: Tick) -> Self {
        let ticks = (ticks as usize).min(MOST_VIEWS / tracks.len().max(1));
        let mut views: Vec<_> = (0..ticks).map(|_| Vec::with_capacity(tracks.len())).collect();
        for &index in tracks {
            let way = playback.way(index);
            for (tick, views) in (first..).zip(&mut views) {
                views.push(playback.view(index, &way, tick.min(way.last)));
            }
        }
        Self { first, tracks: tracks.into(), views }
    }

    fn at(&self, tick: Tick) -> Option<&Vec<(AgentView, Movement)>> {
        self.views.get(tick.checked_sub(self.first)? as usize)
    }

    pub fn has(&self, tick: Tick) -> bool {
        self.at(tick).is_some()
    }

    /// Finds the view of a track at a tick. The tracks must be asked for in order.
    pub fn finder(&self, tick: Tick) -> impl FnMut(u32) -> Option<(AgentView, Movement)> {
        let mut rest = self.tracks.iter().zip(self.at(tick).into_iter().flatten()).peekable();
        move |index| {
            while rest.next_if(|(own, _)| **own < index).is_some() {}
            rest.next_if(|(own, _)| **own == index).map(|(_, view)| *view)
        }
    }
}
