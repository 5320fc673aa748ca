//! Getting to the trouble: from jam to jam, and by breakpoints.

use std::ops::RangeInclusive;

use jamscope_engine::diagnosis::{Breakpoint, Hit, Jam};
use jamscope_engine::maze::Tick;

use super::MazeBench;
use crate::command::ListStep;
use crate::describe;
use crate::views::Layer;
use crate::workbench::prompt::Reply;

impl MazeBench {
    /// The jam that was last gone to, while it is still in the list.
    pub fn visited_jam(&self) -> Option<&Jam> {
        self.findings().all_jams.iter().find(|jam| Some((jam.kind, jam.cell)) == self.visited_jam)
    }

    pub(super) fn show_jam(&mut self, jam: &Jam) {
        self.playback.pause();
        self.seek(jam.peak_tick);
        if jam.sketch.is_some() {
            self.look.selected = jam.agent;
        }
        self.show_place(jam.at);
        self.visited_jam = Some((jam.kind, jam.cell));
        if !self.look.layers.contains(Layer::Jams) {
            self.look.layers.toggle(Layer::Jams);
        }
    }

    /// Goes down the list, worst first, and round.
    pub(super) fn step_jam(&mut self, step: ListStep) -> Reply {
        let jams = &self.findings().jams;
        let visited = self.visited_jam().and_then(|own| jams.iter().position(|jam| jam == own));
        let next = visited.map_or(Some(0), |at| step.from(at, &Vec::from_iter(0..jams.len())));
        let jam = next.and_then(|at| jams.get(at)).ok_or("No jam has been found.")?.clone();
        self.show_jam(&jam);
        Ok(Some(describe::jam_sentence(&jam, &describe::Terms::of(self.maze()))))
    }

    /// Where a breakpoint hits in the run so far, in no particular order.
    pub fn hits(&self, breakpoint: Breakpoint) -> impl Iterator<Item = Hit> {
        let of_agents =
            self.findings().hits.iter().copied().filter(move |hit| hit.breakpoint == breakpoint);
        of_agents.chain(breakpoint.hits_among(&self.findings().jams))
    }

    /// Goes back to the first hit among the ticks that were just played, however many those were.
    pub(super) fn pause_at_hit(&mut self, played: RangeInclusive<Tick>) -> Option<String> {
        if self.playback.is_at_head() && !self.run.has_reported() {
            return None;
        }
        let hits = self
            .maze()
            .annotations()
            .breakpoints()
            .iter()
            .flat_map(|&breakpoint| self.hits(breakpoint));
        let hit = hits.filter(|hit| played.contains(&hit.tick)).min_by_key(|hit| hit.tick)?;
        self.playback.pause();
        self.playback.seek(hit.tick);
        self.look.selected = hit.agent.or(self.look.selected);
        self.show_place(hit.cell.centre());
        Some(describe::hit(&hit, &describe::Terms::of(self.maze())))
    }
}
