//! Every tick adds up what each agent loses. Every few ticks, a look finds out to what. How often
//! depends on the tick's length alone, so the size of a crowd changes no finding.

use std::sync::Arc;

use super::agent_history::{AgentHistory, Hold, Signs, Wait};
use super::backlog::Backlogs;
use super::bottleneck::Bottlenecks;
use super::by_agent::ByAgent;
use super::episode::{LostTime, Suspect};
use super::look::{LossCharger, Sampling};
use super::queues::{Leaver, QueueContext, Queues, has_run_clear, is_crossing};
use super::site::Sites;
use super::wall_breach::agents_in_walls;
use super::{Found, JamKind, Waiting, ranking};
use crate::geometry::Cell;
use crate::geometry::cell_at;
use crate::maze::{Maze, Tick};
use crate::sim::{Frame, Status};

/// The ticks from one look to the next. It is odd, so that an agent that steps back and forth is
/// seen doing both.
const STRIDE: u32 = 7;
/// A recording is looked at this often, and a simulation with long ticks at least this often.
const RECORDING_STRIDE_MS: u32 = 250;
const LONGEST_STRIDE_MS: u32 = 2000;

/// Finds the jams of a run from its frames. It keeps a few numbers an agent, and no frames.
pub(crate) struct JamFinder {
    pub maze: Arc<Maze>,
    window: u32,
    stride: u32,
    pub last_target_move: Tick,
    pub memory: JamMemory,
    looker: LossCharger,
    bottlenecks: Bottlenecks,
    /// The indices of the agents that may have got clear of their queues on this tick.
    leavers: Vec<u32>,
    cells: Vec<Cell>,
}

/// What it carries from one tick to the next. The rest is scratch.
#[derive(Clone)]
pub(crate) struct JamMemory {
    longest_wait: u32,
    /// How many agents were waiting at each look, in the maze or to get into it.
    waiting_counts: Vec<u32>,
    pub(super) waits: ByAgent<Wait>,
    pub(super) histories: ByAgent<AgentHistory>,
    pub(super) signs: ByAgent<Signs>,
    pub(super) sites: Sites,
    pub(super) queues: Queues,
    pub(super) backlogs: Backlogs,
}

impl JamMemory {
    pub fn bytes(&self) -> usize {
        let agents = self.waits.bytes() + self.histories.bytes() + self.signs.bytes();
        agents + size_of_val(&*self.waiting_counts) + self.sites.bytes() + self.queues.bytes()
    }
}

impl JamFinder {
    pub fn new(maze: &Arc<Maze>, waiting: &Waiting) -> Self {
        let stride_ms =
            if maze.recording().is_some() { RECORDING_STRIDE_MS } else { LONGEST_STRIDE_MS };
        Self {
            maze: Arc::clone(maze),
            window: waiting.window(),
            last_target_move: maze.target_moves().last().copied().unwrap_or(0),
            stride: (stride_ms / maze.settings().tick_ms()).min(STRIDE) | 1,
            memory: JamMemory {
                longest_wait: 0,
                waiting_counts: Vec::new(),
                waits: waiting.paces.alike(),
                histories: waiting.paces.alike(),
                signs: waiting.paces.alike(),
                sites: Sites::default(),
                queues: Queues::new(maze),
                backlogs: Backlogs::new(maze),
            },
            looker: LossCharger::new(),
            bottlenecks: Bottlenecks::new(maze),
            leavers: Vec::new(),
            cells: Vec::new(),
        }
    }

    /// Observes the next tick. Each must be offered exactly once, in order.
    pub fn observe(&mut self, frame: &Frame, waiting: &Waiting) {
        self.memory.waits.cover(frame, Wait::default());
        self.memory.histories.cover(frame, AgentHistory::default());
        self.memory.signs.cover(frame, Signs::default());

        self.follow_agents(frame, waiting);
        self.release_leavers(frame, waiting);
        self.memory.backlogs.follow(frame, &self.maze);
        // The grid's agents stand only on floor, and a recorded agent's trip is judged as a whole.
        if self.maze.settings().model.has_discs() && self.maze.recording().is_none() {
            self.charge_breaches(frame);
        }
        if frame.tick.is_multiple_of(self.stride) {
            let look = Sampling {
                maze: &self.maze,
                frame,
                waiting,
                window: self.window,
                stride: self.stride,
                last_target_move: self.last_target_move,
            };
            self.looker.look(look, &mut self.memory);
            self.memory.waiting_counts.resize((frame.tick / self.stride) as usize, 0);
            self.memory.waiting_counts.push(waiting.count() + frame.tally.queued);
        }
    }

    /// The jams so far, those still going on included, worst first.
    pub fn jams(&self) -> Vec<Found> {
        let JamMemory { waits, histories, sites, .. } = &self.memory;
        let mut uncharged = vec![Vec::new(); sites.all().len()];
        for (wait, history) in waits.values().zip(histories.values()) {
            if let Some((site, _)) = history.site.filter(|_| wait.loss.ticks > 0.0) {
                uncharged[site.index()].push(wait.loss);
            }
        }
        ranking::jams(sites.all(), &uncharged, self.window, &self.maze)
    }

    /// The most agents that a look has seen waiting from one tick to another.
    pub fn most_waiting(&self, [from, to]: [Tick; 2]) -> Option<u32> {
        let looks = self.memory.waiting_counts.iter().take((to / self.stride) as usize + 1);
        looks.skip(from.div_ceil(self.stride) as usize).max().copied()
    }

    /// The most ticks in a row that any agent has waited.
    pub fn longest_wait(&self) -> u32 {
        self.memory.longest_wait
    }

    fn follow_agents(&mut self, frame: &Frame, waiting: &Waiting) {
        let JamMemory { waits, signs, queues, longest_wait, .. } = &mut self.memory;
        let (tick, fraction) = (frame.tick, waiting.fraction());
        let is_simulated = self.maze.recording().is_none();
        let sheets = self.maze.sheets();
        self.leavers.clear();
        for (index, agent) in (0..).zip(&frame.agents) {
            let (wait, is_waiting) = (&mut waits[agent.id], waiting.includes(agent));
            let (here, next) = (agent.position, agent.next);
            if let Some(blocker) = agent.blocker {
                wait.hold = Hold::new(blocker, tick);
            }
            if is_waiting {
                wait.ticks += 1;
                *longest_wait = wait.ticks.max(*longest_wait);
                if agent.progress < 1.0 {
                    wait.loss.add(1.0 - agent.progress, tick);
                }
                if agent.progress < fraction || !wait.is_queuing {
                    (wait.is_queuing, wait.crowded_at) = (true, here);
                }
            } else {
                wait.ticks = 0;
                if wait.is_queuing
                    && (matches!(agent.status, Status::Leaving | Status::OnLink)
                        || has_run_clear(agent, wait, sheets))
                {
                    self.leavers.push(index);
                }
            }
            if here == next || agent.status == Status::OnLink {
                continue;
            }
            // A disc that is stalled still jitters, which is neither moving nor turning round.
            if is_waiting && is_simulated && agent.status != Status::Stalled {
                signs[agent.id].reversals.add_move(agent, tick, self.window);
            }
            let (from, to) = (cell_at(here), cell_at(next));
            if from != to {
                queues.gates.count(from, to, &mut wait.last_gate);
                if wait.is_queuing {
                    wait.trail.walk(from, to);
                }
            }
        }
    }

    fn release_leavers(&mut self, frame: &Frame, waiting: &Waiting) {
        let JamMemory { waits, histories, signs, sites, queues, .. } = &mut self.memory;
        let (maze, bottlenecks, cells) = (&*self.maze, &mut self.bottlenecks, &mut self.cells);
        let mut around =
            QueueContext { maze, frame, window: self.window, sites, bottlenecks, cells };
        for agent in self.leavers.iter().map(|&index| &frame.agents[index as usize]) {
            let is_crossing = is_crossing(agent, frame, waits);
            let (wait, history) = (&mut waits[agent.id], &mut histories[agent.id]);
            let (signs, pace) = (&mut signs[agent.id], waiting.pace(agent.id));
            // A recorded agent may vanish before its average has caught up with its speed.
            let pace = if maze.recording().is_some() { pace.max(agent.progress) } else { pace };
            let leaver = Leaver { agent, wait, history, signs, pace, is_crossing };
            queues.release(leaver, &mut around);
        }
    }

    fn charge_breaches(&mut self, frame: &Frame) {
        let sites = &mut self.memory.sites;
        for agent in agents_in_walls(frame, &self.maze) {
            let site = sites.site_for(JamKind::WallBreach, agent.cell(), None);
            let episode = &mut sites.touch(site, frame.tick).episode;
            episode.add_loss(LostTime { ticks: 1.0, first: frame.tick, last: frame.tick });
            episode.vote(Suspect::agent(agent.cell(), agent.id), 1.0);
            episode.agents.insert(agent.id);
            episode.note_size(1, frame.tick, 0.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnosis::Cause;
    use crate::maze::tests::text_maze;
    use crate::run::Run;
    use crate::sim::AgentId;

    #[test]
    fn one_tick_inside_a_wall_is_a_breach() {
        let mut maze = text_maze("b..#\n...E");
        maze.set("model", "horde").unwrap();
        let run = Run::new(maze).unwrap();
        let (mut finder, mut frame) =
            (JamFinder::new(run.maze(), run.waiting()), run.frame().clone());
        frame.agents[0].position = glam::Vec2::new(3.2, 0.9);
        finder.observe(&frame, run.waiting());
        let found: Vec<_> = finder
            .jams()
            .iter()
            .map(|Found { jam, .. }| (jam.kind, jam.cell, jam.cause, jam.ticks_lost))
            .collect();
        assert_eq!(found, [(JamKind::WallBreach, Cell::new(3, 0), Cause::Agent(AgentId(0)), 1)]);
    }
}
