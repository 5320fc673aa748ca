//! Getting to the trouble: from jam to jam, and by breakpoints.

use std::ops::RangeInclusive;

use jamscope_engine::{
    diagnosis::{Breakpoint, Hit, Jam},
    maze::Tick,
};

use super::Workbench;
use crate::{command::Jog, describe, views::Layer};

impl Workbench {
    pub fn breakpoints(&self) -> &[Breakpoint] {
        &self.breakpoints
    }

    /// The jam that was last gone to, while it is still in the list.
    pub fn visited_jam(&self) -> Option<&Jam> {
        self.progress().jams.iter().find(|jam| Some((jam.kind, jam.cell)) == self.visited_jam)
    }

    pub(super) fn show_jam(&mut self, jam: Jam) {
        self.playback.pause();
        if !(jam.start_tick..=jam.end_tick).contains(&self.playback.tick()) {
            self.seek(jam.peak_tick);
        }
        self.navigator.show(jam.cell.centre().into());
        self.visited_jam = Some((jam.kind, jam.cell));
        if !self.look.layers.contains(Layer::Jams) {
            self.look.layers.toggle(Layer::Jams);
        }
    }

    /// Goes down the list, worst first, and round.
    pub(super) fn jog_jam(&mut self, jog: Jog) {
        let jams = &self.progress().jams;
        let next = self.visited_jam().map_or(jams.first().copied(), |&jam| jog.from(jam, jams));
        let Some(jam) = next else { return self.refuse("There is no jam to go to.") };
        self.seek(jam.peak_tick);
        self.show_jam(jam);
        self.announce(describe::jam_sentence(&jam));
    }

    /// Sets a breakpoint, or takes it away. The run is surveyed again, to find where it hits.
    pub(super) fn toggle_breakpoint(&mut self, breakpoint: Breakpoint) {
        if self.breakpoints.extract_if(.., |other| *other == breakpoint).count() == 0 {
            self.breakpoints.push(breakpoint);
        }
        self.restart_run();
    }

    /// Where a breakpoint hits in the run so far, in no particular order.
    pub fn hits(&self, breakpoint: Breakpoint) -> impl Iterator<Item = Hit> {
        let of_agents =
            self.progress().hits.iter().copied().filter(move |hit| hit.breakpoint == breakpoint);
        of_agents.chain(breakpoint.hits_among(&self.progress().jams))
    }

    /// Goes back to the first hit among the ticks that were just played, however many those were.
    pub(super) fn pause_at_hit(&mut self, played: RangeInclusive<Tick>) {
        let hits = self.breakpoints.iter().flat_map(|&breakpoint| self.hits(breakpoint));
        let Some(hit) = hits.filter(|hit| played.contains(&hit.tick)).min_by_key(|hit| hit.tick)
        else {
            return;
        };
        self.playback.pause();
        self.playback.seek(hit.tick);
        self.look.selected = hit.agent.or(self.look.selected);
        self.navigator.show(hit.cell.centre().into());
        self.announce(describe::hit(&hit));
    }
}
