use super::agent_history::{AgentHistory, Wait};
use super::by_agent::ByAgent;
use super::queues::is_flowing;
use super::site::Sites;
use crate::maze::{Maze, Tick};
use crate::sim::{AgentView, Frame};

/// An agent no longer waits on one that has got this many cells away.
const MAX_LINK: f32 = 4.0;
/// Gaps travel back through a queue, so an agent that was held this lately is still part of it.
const HOLD_WINDOWS: u32 = 2;

/// A frame, with what is remembered of its agents.
pub(super) struct Situation<'a> {
    pub maze: &'a Maze,
    pub frame: &'a Frame,
    pub waits: &'a ByAgent<Wait>,
    pub histories: &'a ByAgent<AgentHistory>,
    pub sites: &'a Sites,
    pub troubled: &'a [u32],
    /// The waiting window, and the time since the last look, in ticks.
    pub window: u32,
    pub stride: u32,
}

impl Situation<'_> {
    /// The agents that have lost time or trail another, with their indices.
    pub fn troubled(&self) -> impl Iterator<Item = (usize, &AgentView)> {
        self.troubled.iter().map(|&index| (index as usize, &self.frame.agents[index as usize]))
    }

    pub fn is_recorded(&self) -> bool {
        self.maze.recording().is_some()
    }

    pub fn is_on_grid(&self) -> bool {
        !self.is_recorded() && !self.maze.settings().model.has_discs()
    }

    /// The index of the agent that has lately been in this one's way, if that is still near.
    #[inline]
    pub fn holder_of(&self, agent: &AgentView) -> Option<usize> {
        let holder = self.waits[agent.id].hold.since(self.lately())?;
        let index = self.histories[holder].index as usize;
        let other = self.frame.agents.get(index).filter(|other| other.id == holder)?;
        let reach = MAX_LINK + 2.0 * other.radius;
        (self.maze.sheets().distance_squared(other.position, agent.position) <= reach * reach)
            .then_some(index)
    }

    pub fn is_in_moving_queue(&self, agent: &AgentView) -> bool {
        let is_moving = |(site, _)| is_flowing(self.sites, site, self.frame.tick, self.window);
        self.waits[agent.id].hold.since(0).is_some()
            && self.histories[agent.id].site.is_some_and(is_moving)
    }

    fn lately(&self) -> Tick {
        self.frame.tick.saturating_sub(HOLD_WINDOWS * self.window)
    }
}
