use std::{cmp::Reverse, sync::Arc};

use super::{
    Cause, Jam, JamKind, Waiting,
    agent_history::{AgentHistory, Hold},
    by_agent::ByAgent,
    chain::{Chains, Evidence},
    detectors::DETECTORS,
    doorway::Doorways,
    narrow_gap::NarrowGaps,
    pocket::Pockets,
    site::Sites,
    waiting_group::{Manner, WaitingGroups},
};
use crate::{
    grid::Cell,
    maze::{Maze, Tick},
    sim::Frame,
};

/// A jam is over once nobody has waited in it for this many waiting windows.
const QUIET_WINDOWS: u32 = 3;
/// A larger crowd is looked at less often, by two more ticks for each this many agents.
const AGENTS_A_STEP: usize = 8_000;
const LONGEST_STRIDE: usize = 25;

/// Finds the jams of a run from its frames. It keeps a few numbers an agent, and no frames.
pub(crate) struct JamFinder {
    maze: Arc<Maze>,
    window: u32,
    pub memory: JamMemory,
    chains: Chains,
    doorways: Doorways,
    pockets: Pockets,
    gaps: NarrowGaps,
    groups: WaitingGroups,
}

/// What it carries from one tick to the next. The rest is scratch.
#[derive(Clone)]
pub(crate) struct JamMemory {
    /// The ticks that the latest look stands for.
    stride: u32,
    next_look: Tick,
    longest_wait: u32,
    histories: ByAgent<AgentHistory>,
    sites: Sites,
}

impl JamMemory {
    pub fn bytes(&self) -> usize {
        self.histories.bytes() + self.sites.bytes()
    }
}

impl JamFinder {
    pub fn new(maze: &Arc<Maze>, waiting: &Waiting) -> Self {
        Self {
            maze: Arc::clone(maze),
            window: waiting.window(),
            memory: JamMemory {
                stride: 0,
                next_look: 0,
                longest_wait: 0,
                histories: waiting.paces.alike(),
                sites: Sites::default(),
            },
            chains: Chains::default(),
            doorways: Doorways::new(maze),
            pockets: Pockets::default(),
            gaps: NarrowGaps::default(),
            groups: WaitingGroups::default(),
        }
    }

    /// Takes in the next tick. Each must be offered exactly once, in order.
    pub fn observe(&mut self, frame: &Frame, waiting: &Waiting) {
        if frame.tick < self.memory.next_look {
            return;
        }
        // Odd, so that an agent that steps back and forth is seen doing both.
        self.memory.stride =
            (frame.agents.len() / AGENTS_A_STEP * 2 + 1).min(LONGEST_STRIDE) as u32;
        self.memory.next_look = frame.tick + self.memory.stride;

        self.follow_agents(frame, waiting);
        self.gather_groups(frame, waiting);
        self.place_queues(frame);
        self.charge_sites(frame);
        self.charge_single_agents(frame);

        let (window, quiet) = (self.window, QUIET_WINDOWS * self.span());
        self.memory.sites.close_quiet_since(frame.tick.saturating_sub(quiet), |jam| {
            is_worth_listing(jam, window)
        });
    }

    /// The jams so far, those still going on included, worst first.
    pub fn jams(&self) -> Vec<Jam> {
        let mut jams = self.memory.sites.jams(|jam| is_worth_listing(jam, self.window));
        jams.sort_by_key(|jam| (Reverse(jam.ticks_lost), jam.start_tick, jam.cell, jam.kind));
        jams
    }

    /// The most ticks on end that any agent has waited.
    pub fn longest_wait(&self) -> u32 {
        self.memory.longest_wait
    }

    /// The waiting window, or the time from one look to the next if that is longer.
    fn span(&self) -> u32 {
        self.window.max(self.memory.stride)
    }

    fn follow_agents(&mut self, frame: &Frame, waiting: &Waiting) {
        let span = self.span();
        self.memory.histories.cover(frame, AgentHistory::default());
        for (index, agent) in frame.agents.iter().enumerate() {
            let history = &mut self.memory.histories[agent.id];
            history.index = index as u32;
            history.follow(agent, self.memory.stride, span);
            history.waited_for =
                if waiting.includes(agent) { history.waited_for + self.memory.stride } else { 0 };
            self.memory.longest_wait = self.memory.longest_wait.max(history.waited_for);
        }
        // A recording's blocker is a guess, and may be a stride past the place that holds people up.
        let is_inferred = self.maze.recording().is_some();
        for agent in &frame.agents {
            let Some(by) = agent.blocker else { continue };
            let blocker = &frame.agents[self.memory.histories[by].index as usize];
            let between =
                || [0, 1].map(|axis| agent.position[axis].midpoint(blocker.position[axis]));
            let at = if is_inferred { Cell::containing(between()) } else { blocker.cell() };
            self.memory.histories[agent.id].hold =
                Some(Hold { by, at, queue: None, tick: frame.tick });
        }
    }

    fn gather_groups(&mut self, frame: &Frame, waiting: &Waiting) {
        let evidence = Evidence {
            frame,
            histories: &self.memory.histories,
            window: self.span(),
            is_inferred: self.maze.recording().is_some(),
        };
        self.chains.start_frame(&evidence);
        self.groups.clear();
        for (index, agent) in
            frame.agents.iter().enumerate().filter(|(_, agent)| waiting.includes(agent))
        {
            let chain = self.chains.chain_of(index, &evidence);
            self.groups.add(chain, agent, &self.memory.histories[agent.id]);
        }
    }

    /// A queue's cause is the doorway at its head. With none there, a gap has broken the chain in
    /// mid-crowd, and those behind the gap are still in the queue that they were in.
    fn place_queues(&mut self, frame: &Frame) {
        for head in self.chains.queues_mut() {
            let mut doorway = |cell| self.doorways.near(cell, &frame.walls);
            (head.cell, head.cause) = match (doorway(head.cell), head.earlier) {
                (Some(found), _) => found,
                (None, Some(cell)) => (
                    cell,
                    doorway(cell).filter(|door| door.0 == cell).map_or(Cause::Crowd, |door| door.1),
                ),
                (None, None) => (head.cell, Cause::Crowd),
            };
        }
        for (index, head) in self.chains.resolved().filter(|(_, head)| head.kind == JamKind::Queue)
        {
            if let Some(hold) = &mut self.memory.histories[frame.agents[index].id].hold {
                hold.queue = Some(head.cell);
            }
        }
    }

    fn charge_sites(&mut self, frame: &Frame) {
        for (chain, group) in self.groups.iter_mut() {
            let head = self.chains.head(chain);
            let (kind, mut cell, mut cause) = match group.manner {
                Manner::Standing => (head.kind, head.cell, head.cause),
                Manner::Oscillating => (JamKind::Oscillation, group.first_cell, Cause::Crowd),
            };
            let site = match kind {
                JamKind::Unreachable => {
                    let gap = self.gaps.stopping(&frame.agents[head.agent], &self.maze, frame.tick);
                    (cell, cause) = gap.unwrap_or((cell, cause));
                    let place =
                        if gap.is_some() { cell } else { self.pockets.name(cell, &frame.walls) };
                    self.memory.sites.site_for(kind, place, frame.tick, None)
                }
                _ => self.memory.sites.site_for(kind, head.cell, frame.tick, group.site),
            };
            site.add_loss(cell, cause, frame.tick, group.ticks_lost * self.memory.stride as f32);
            group.site = Some(site.id);
        }
        for (agent, site) in self.groups.members() {
            if self.memory.histories[agent].site.replace(site) != Some(site) {
                self.memory.sites.add_agent(site, agent);
            }
        }
    }

    fn charge_single_agents(&mut self, frame: &Frame) {
        for &(kind, detect) in DETECTORS {
            for agent in detect(frame, &self.maze) {
                let site = self.memory.sites.site_for(kind, agent.cell(), frame.tick, None);
                site.add_loss(
                    agent.cell(),
                    Cause::Agent(agent.id),
                    frame.tick,
                    self.memory.stride as f32,
                );
                let id = site.id;
                self.memory.sites.add_agent(id, agent.id);
            }
        }
    }
}

fn is_worth_listing(jam: &Jam, window: u32) -> bool {
    let windows = jam.kind.least_windows();
    jam.ticks_lost.min((jam.end_tick - jam.start_tick + 1).into()) >= u64::from(windows * window)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{formats::tests::text_maze, grid::Cell, run::Run, sim::AgentId};

    #[test]
    fn one_tick_inside_a_wall_is_a_breach() {
        let run = Run::new(text_maze("b..#\n...E")).unwrap();
        let (mut finder, mut frame) =
            (JamFinder::new(run.maze(), run.waiting()), run.frame().clone());
        frame.agents[0].position = [3.2, 0.9];
        finder.observe(&frame, run.waiting());
        let found: Vec<_> = finder
            .jams()
            .iter()
            .map(|jam| (jam.kind, jam.cell, jam.cause, jam.ticks_lost))
            .collect();
        assert_eq!(found, [(JamKind::WallBreach, Cell::new(3, 0), Cause::Agent(AgentId(0)), 1)]);
    }
}
