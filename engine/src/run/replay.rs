use std::sync::Arc;

use super::{Explanation, Moment, Run, Trails};
use crate::maze::{Maze, Tick};
use crate::models::grid::GridExplanation;
use crate::playback::Growth;
use crate::run::Timeline;
use crate::sim::{AgentId, Simulation};

/// The search that started a detour is sought about this many ticks back.
const LONGEST_DETOUR: Tick = 256;

/// The parts of a [`Moment`] that cost extra and are only made on request.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Detail {
    /// The agent whose decision to explain.
    pub explain: Option<AgentId>,
    /// How many ticks of trails to gather. A very large crowd gets fewer.
    pub trail_ticks: u32,
}

/// A playhead: it visits the ticks of a run in any order.
pub struct Replay {
    run: Run,
    timeline: Arc<Timeline<Run>>,
    trails: Trails,
    /// The latest search for a detour that has been fetched, and its tick.
    search: Option<(Tick, GridExplanation)>,
}

impl Replay {
    /// A playhead on a run. It uses the timeline's keyframes, and adds those that it passes first.
    pub fn new(run: Run, timeline: Arc<Timeline<Run>>) -> Self {
        timeline.record(&run);
        Self { run, timeline, trails: Trails::default(), search: None }
    }

    /// Goes on with a maze whose recording has grown, as a [survey](super::Survey::follow) does.
    pub fn follow(&mut self, maze: &Arc<Maze>) {
        self.run.follow(maze, Growth::GoesOn);
    }

    /// A recording's tick without playing up to it, so its waiting and heat are those of the last
    /// keyframe before it. `None` for a simulation.
    pub fn preview(&self, tick: Tick, detail: Detail) -> Option<Moment> {
        let length = Trails::length_for(self.run.maze().crowd_size(), detail.trail_ticks);
        self.run.preview(tick, length, &self.timeline.keyframe_before(tick)?.1)
    }

    /// The moment at a tick, or `None` if `is_wanted`, which is asked before each step, says no.
    pub fn moment(
        &mut self,
        tick: Tick,
        detail: Detail,
        mut is_wanted: impl FnMut() -> bool,
    ) -> Option<Moment> {
        let maze = Arc::clone(self.run.maze());
        let length = Trails::length_for(maze.crowd_size(), detail.trail_ticks);
        let first_traced = tick.saturating_sub(length);

        let now = self.run.tick();
        if !((first_traced..=tick).contains(&now) && self.trails.lead_up_to(now, length)) {
            self.trails = Trails::default();
            self.timeline.approach(&mut self.run, first_traced);
        }
        while self.run.tick() < tick {
            if !is_wanted() {
                return None;
            }
            if self.run.tick() >= first_traced {
                self.trails.record(self.run.frame(), length);
            }
            self.run.step();
            self.timeline.record(&self.run);
        }
        let mut explanation = detail.explain.and_then(|agent| self.run.explain(agent));
        if let Some(Explanation::Grid(decision)) = &mut explanation {
            self.add_search(decision, is_wanted);
        }
        Some(Moment {
            maze,
            frame: self.run.frame().clone(),
            hash: self.run.hash(),
            waiting: self.run.waiting().clone(),
            model: self.run.view(),
            explanation,
            current_goal: detail.explain.and_then(|agent| self.run.current_goal(agent)),
            trails: self.trails.clone(),
            is_sketch: false,
        })
    }

    /// Gives an agent that is on a detour the search that started it.
    fn add_search(&mut self, decision: &mut GridExplanation, mut is_wanted: impl FnMut() -> bool) {
        let now = self.run.tick();
        if !decision.is_on_detour {
            return self.search = Some((now, decision.clone()));
        }
        let leads_here = |(tick, search): &(Tick, GridExplanation)| {
            search.agent == decision.agent
                && (now.saturating_sub(LONGEST_DETOUR)..now).contains(tick)
                && !search.detour_tree.is_empty()
                && search.path.contains(&decision.cell)
                && search.path.ends_with(&decision.path)
        };
        let (mut end, mut ticks) = (now, 2);
        while !self.search.as_ref().is_some_and(leads_here) {
            if end == 0 || ticks > LONGEST_DETOUR || !is_wanted() {
                return;
            }
            let (mut run, start) = (self.run.clone(), end.saturating_sub(ticks));
            self.timeline.approach(&mut run, start);
            while run.tick() < end {
                let earlier = (run.tick() >= start).then(|| run.explain(decision.agent)).flatten();
                let found = earlier.and_then(|it| Some((run.tick(), it.grid()?.clone())));
                self.search = found.filter(leads_here).or(self.search.take());
                run.step();
            }
            (end, ticks) = (start, 2 * ticks);
        }
        if let Some((tick, search)) = &self.search {
            decision.detour_tree.clone_from(&search.detour_tree);
            (decision.search_depth, decision.searched_at) = (search.search_depth, Some(*tick));
        }
    }
}
