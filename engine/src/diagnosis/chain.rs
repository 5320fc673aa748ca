//! Follows who waits on whom to the head of the chain.

use glam::Vec2;

use super::{Cause, JamKind, agent_history::AgentHistory, by_agent::ByAgent};
use crate::{
    grid::Cell,
    sim::{Frame, Status},
};

/// An agent no longer waits on one that has got this many cells away.
const MAX_LINK: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Head {
    /// The index in the frame of the agent at the head.
    pub agent: usize,
    pub kind: JamKind,
    pub cell: Cell,
    pub cause: Cause,
    /// For a queue, the cause of the one that its head was last known to be in.
    pub earlier: Option<Cell>,
}

/// All the agents whose waiting leads to one head, numbered within a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ChainId(pub u32);

impl ChainId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy)]
enum Visit {
    /// With the agent that it waits on.
    Unvisited(Option<u32>),
    /// The agent is on the chain being followed, at this depth.
    OnChain(u32),
    Resolved(ChainId),
}

/// Resolves heads within one frame, visiting each agent at most once.
#[derive(Default)]
pub(super) struct Chains {
    visits: Vec<Visit>,
    chain: Vec<usize>,
    heads: Vec<Head>,
}

/// A frame with what is remembered of its agents.
pub(super) struct Evidence<'a> {
    pub frame: &'a Frame,
    pub histories: &'a ByAgent<AgentHistory>,
    pub window: u32,
    /// A recording's blockers are guesses, so a circle counts only while all its links hold.
    pub is_inferred: bool,
}

impl Evidence<'_> {
    fn history(&self, index: usize) -> &AgentHistory {
        &self.histories[self.frame.agents[index].id]
    }

    /// Gaps travel back through a queue, so an agent that moves just now may still be part of it.
    fn was_held_lately(&self, index: usize) -> bool {
        self.history(index).hold.is_some_and(|hold| self.frame.tick - hold.tick <= 2 * self.window)
    }

    fn cannot_move(&self, index: usize) -> bool {
        matches!(
            self.frame.agents[index].status,
            Status::Frozen | Status::Parked | Status::Unreachable
        )
    }

    /// The agent that this one waits on, if that one is held up too.
    fn link(&self, index: usize) -> Option<u32> {
        let holder = self.history(index).hold.filter(|_| !self.cannot_move(index))?.by;
        let next = self.histories[holder].index as usize;
        let other = self.frame.agents.get(next).filter(|other| other.id == holder)?;
        let gap = Vec2::from(other.position).distance(self.frame.agents[index].position.into());
        let held = self.cannot_move(next) || self.was_held_lately(next);
        (gap <= MAX_LINK + 2.0 * other.radius && held).then_some(next as u32)
    }

    fn head_at(&self, index: usize) -> Head {
        let own_cell = self.frame.agents[index].cell();
        let (kind, cell) = match self.frame.agents[index].status {
            Status::Frozen | Status::Parked => (JamKind::Blocked, own_cell),
            Status::Unreachable => (JamKind::Unreachable, own_cell),
            _ => (JamKind::Queue, self.history(index).hold.map_or(own_cell, |hold| hold.at)),
        };
        let cause = if kind == JamKind::Blocked {
            Cause::Agent(self.frame.agents[index].id)
        } else {
            Cause::Crowd
        };
        // With no doorway to correct it, one wrong guess would be handed down a recorded queue for good.
        let is_apart =
            |other: &Cell| Vec2::from(other.centre()).distance(cell.centre().into()) > MAX_LINK;
        let earlier = self.history(index).hold.and_then(|hold| hold.queue);
        Head {
            agent: index,
            kind,
            cell,
            cause,
            earlier: earlier.filter(|cell| !self.is_inferred || is_apart(cell)),
        }
    }

    /// Links can be stale, so a circle is a deadlock only once none of it gets anywhere.
    fn head_of_circle(&self, circle: &[usize]) -> Head {
        let is_stuck = |&index: &usize| {
            let history = self.history(index);
            let is_borne_out = !self.is_inferred || self.frame.agents[index].blocker.is_some();
            is_borne_out && (history.still_for > self.window || history.is_oscillating())
        };
        let kind = if circle.iter().all(is_stuck) { JamKind::Deadlock } else { JamKind::Queue };
        let head = circle.iter().copied().min().unwrap_or_default();
        // Those of a circle that has broken up have walked on, away from where they were held.
        if self.is_inferred && kind == JamKind::Queue {
            return self.head_at(head);
        }
        let (agent, head) = (head, &self.frame.agents[head]);
        Head { agent, kind, cell: head.cell(), cause: Cause::Agent(head.id), earlier: None }
    }
}

impl Chains {
    /// Looks up every link at once: doing so while following a chain would stall on memory.
    pub fn start_frame(&mut self, evidence: &Evidence) {
        self.visits.clear();
        self.heads.clear();
        self.visits.extend(
            (0..evidence.frame.agents.len()).map(|index| Visit::Unvisited(evidence.link(index))),
        );
    }

    /// The agents that the chains followed so far have passed through, with the head of each.
    pub fn resolved(&self) -> impl Iterator<Item = (usize, Head)> {
        self.visits.iter().enumerate().filter_map(|(index, mark)| match *mark {
            Visit::Resolved(chain) => Some((index, self.head(chain))),
            _ => None,
        })
    }

    pub fn queues_mut(&mut self) -> impl Iterator<Item = &mut Head> {
        self.heads.iter_mut().filter(|head| head.kind == JamKind::Queue)
    }

    pub fn head(&self, chain: ChainId) -> Head {
        self.heads[chain.index()]
    }

    pub fn chain_of(&mut self, mut index: usize, evidence: &Evidence) -> ChainId {
        let chain = loop {
            let link = match self.visits[index] {
                Visit::Resolved(chain) => break chain,
                Visit::OnChain(depth) => {
                    break self.open(evidence.head_of_circle(&self.chain[depth as usize..]));
                }
                Visit::Unvisited(link) => link,
            };
            self.visits[index] = Visit::OnChain(self.chain.len() as u32);
            self.chain.push(index);
            match link {
                Some(next) => index = next as usize,
                None => break self.open(evidence.head_at(index)),
            }
        };
        for index in self.chain.drain(..) {
            self.visits[index] = Visit::Resolved(chain);
        }
        chain
    }

    fn open(&mut self, head: Head) -> ChainId {
        self.heads.push(head);
        ChainId(self.heads.len() as u32 - 1)
    }
}
