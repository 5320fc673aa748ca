//! Charges what each agent has lost since the last look to the jam that it waits in.

use super::agent_history::{AgentHistory, SpawnOrigin, scale_of};
use super::chain::{ChainEnd, Chains};
use super::detectors::{DETECTORS, Symptom, SymptomCost};
use super::episode::LostTime;
use super::features::barricade_against;
use super::finder::JamMemory;
use super::head::Heads;
use super::site::SiteId;
use super::situation::Situation;
use super::{JamKind, Waiting};
use crate::geometry::cell_at;
use crate::maze::{Maze, Tick};
use crate::sim::{AgentView, Frame, Status, TRAILING};

/// An agent that begins to wait this soon after it spawns was spawned into a crowd.
const SPAWN_WINDOWS: u32 = 2;
/// A shorter stand is a pause.
pub(super) const PAUSE_WINDOWS: u32 = 3;

fn cannot_move(agent: &AgentView) -> bool {
    matches!(agent.status, Status::Frozen | Status::Parked | Status::Unreachable)
}

/// Scratch, and what has been found out about the walls.
pub(super) struct LossCharger {
    chains: Chains<Option<SiteId>>,
    troubled: Vec<u32>,
    /// For each agent of the frame that shows a symptom, the jam that it causes.
    causes: Vec<Option<SiteId>>,
    links: Vec<Option<u32>>,
    heads: Heads,
}

/// One look at a frame.
#[derive(Clone, Copy)]
pub(super) struct Sampling<'a> {
    pub maze: &'a Maze,
    pub frame: &'a Frame,
    pub waiting: &'a Waiting,
    pub window: u32,
    pub stride: u32,
    /// The last tick on which a moving target comes to another cell.
    pub last_target_move: Tick,
}

impl Sampling<'_> {
    /// Whether an agent stands for good. One at its target may only be pausing until that moves on.
    pub fn is_fixed(self, agent: &AgentView, history: &AgentHistory) -> bool {
        let since = history.stand.1.max(self.last_target_move);
        agent.status == Status::Frozen
            || agent.status == Status::Parked
                && self.frame.tick.saturating_sub(since) >= PAUSE_WINDOWS * self.window
    }
}

impl LossCharger {
    pub fn new() -> Self {
        Self {
            chains: Chains::new(),
            troubled: Vec::new(),
            causes: Vec::new(),
            links: Vec::new(),
            heads: Heads::default(),
        }
    }

    pub fn look(&mut self, look: Sampling, memory: &mut JamMemory) {
        self.locate_agents(look, memory);
        self.charge_symptoms(look, memory);
        self.charge_chains(look, memory);
        let JamMemory { backlogs, histories, sites, queues, .. } = memory;
        backlogs.charge((look.frame, look.maze), look.stride, histories, sites);
        sites.end_look(look.frame.tick, look.window, &queues.gates);
    }

    fn locate_agents(&mut self, look: Sampling, memory: &mut JamMemory) {
        let (tick, fraction) = (look.frame.tick, look.waiting.fraction());
        memory.queues.start_look();
        self.troubled.clear();
        for (index, agent) in (0..).zip(&look.frame.agents) {
            let (history, wait) = (&mut memory.histories[agent.id], &memory.waits[agent.id]);
            let (here, reach) = (agent.position, scale_of(agent) / 2.0);
            history.index = index;
            history.group = agent.group;
            history.origin = match history.origin {
                SpawnOrigin::Unseen if tick > 0 => SpawnOrigin::Spawned(cell_at(here), tick),
                SpawnOrigin::Spawned(_, since)
                    if wait.is_queuing || tick - since < SPAWN_WINDOWS * look.window =>
                {
                    history.origin
                }
                _ => SpawnOrigin::Elsewhere,
            };
            if look.maze.sheets().distance_squared(history.stand.0, here) > reach * reach {
                history.stand = (here, tick);
            }
            if wait.ticks > 0 && agent.progress < fraction {
                memory.queues.note_crowded(cell_at(here), agent.group);
            } else if look.is_fixed(agent, history) {
                memory.queues.note_fixed(agent);
            }
            let is_trailing = || agent.blocker.is_some() && look.waiting.pace(agent.id) < TRAILING;
            if wait.loss.ticks > 0.0 || is_trailing() {
                self.troubled.push(index);
            }
        }
    }

    fn charge_symptoms(&mut self, look: Sampling, memory: &mut JamMemory) {
        let Sampling { maze, frame, window, stride, .. } = look;
        let JamMemory { waits, histories, signs, sites, .. } = memory;
        let situation = Situation {
            maze,
            frame,
            waits,
            histories,
            sites,
            troubled: &self.troubled,
            window,
            stride,
        };
        let symptoms: Vec<_> =
            DETECTORS.iter().map(|&(kind, detect)| (kind, detect(&situation, signs))).collect();
        self.links.clear();
        self.links.extend(frame.agents.iter().map(|agent| {
            let is_barred = || barricade_against(agent, frame).is_some();
            situation
                .holder_of(agent)
                .filter(|_| !cannot_move(agent) && !is_barred())
                .map(|index| index as u32)
        }));

        self.causes.clear();
        self.causes.resize(frame.agents.len(), None);
        for (kind, symptoms) in symptoms {
            for Symptom { index, suspect, cost } in symptoms {
                if self.causes[index].is_some() {
                    continue;
                }
                let id = frame.agents[index].id;
                let site = sites.site_for(kind, suspect.cell, signs[id].site);
                (signs[id].site, self.causes[index]) = (Some(site), Some(site));
                sites.touch(site, frame.tick).episode.vote(suspect, 1.0);
                let waited = waits[id].loss.take();
                let loss = match cost {
                    SymptomCost::Waiting => waited,
                    SymptomCost::Ticks(ticks) => LostTime {
                        ticks: ticks as f32,
                        first: frame.tick - ticks,
                        last: frame.tick,
                    },
                    SymptomCost::Nothing => continue,
                };
                sites.charge(site, id, &mut histories[id], loss);
                sites[site].size += 1;
                if kind == JamKind::Stuck {
                    self.links[index] = None;
                }
            }
        }
    }

    fn charge_chains(&mut self, look: Sampling, memory: &mut JamMemory) {
        let Self { chains, troubled, causes, links, heads } = self;
        let agents = &look.frame.agents;
        let goes_on = |&next: &u32| {
            let next = next as usize;
            let is_barred = || barricade_against(&agents[next], look.frame).is_some();
            links[next].is_some()
                || causes[next].is_some()
                || cannot_move(&agents[next])
                || is_barred()
        };
        chains.start(links.iter().map(|link| link.filter(goes_on)));

        for index in troubled.iter().map(|&index| index as usize) {
            // What it lost on the way to where it has arrived is nobody's fault.
            if agents[index].status == Status::Parked {
                continue;
            }
            let at_end = match chains.follow(index) {
                ChainEnd::Known(site) => site,
                ChainEnd::Head(head) => {
                    causes[head].or_else(|| heads.site_of(head, links[head], look, memory))
                }
                ChainEnd::Circle(circle) => heads.site_of_circle(circle, look, memory),
            };
            let JamMemory { waits, histories, sites, .. } = memory;
            // Where a gap has broken the chain, those behind it are still in the queue they were in.
            let or_remembered = |index: usize, ahead: Option<SiteId>| {
                let own = || histories[agents[index].id].site.map(|(site, _)| site);
                ahead.or_else(|| own().filter(|&site| sites[site].kind == JamKind::Queue))
            };
            let Some(site) = chains.settle(at_end, or_remembered) else { continue };

            let id = agents[index].id;
            let mut loss = match histories[id].site {
                Some((own, _)) if own == site => waits[id].loss.take(),
                _ => waits[id].take_loss_for(sites[site].kind, look.frame.tick),
            };
            if sites[site].kind == JamKind::Unreachable {
                // It cannot have been cut off before the walls were as they are.
                loss.first = loss.first.max(look.maze.walls_since(look.frame.tick)).min(loss.last);
            }
            if loss.ticks == 0.0
                && sites[site].kind == JamKind::SlowLeader
                && causes[index].is_none()
            {
                loss.add((1.0 - look.waiting.pace(id)) * look.stride as f32, look.frame.tick);
            }
            if loss.ticks > 0.0 {
                sites.charge(site, id, &mut histories[id], loss);
                sites[site].waiting += u32::from(look.waiting.includes(&agents[index]));
                sites[site].count(agents[index].position, look.maze.sheets());
            }
        }
    }
}
