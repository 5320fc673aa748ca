//! One tick's waiting agents, grouped by the chain that they wait in.

use super::{agent_history::AgentHistory, chain::ChainId, site::SiteId};
use crate::{
    grid::Cell,
    sim::{AgentId, AgentView},
};

/// Agents that oscillate are a jam of their own, beside the one that they fail to get round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Manner {
    Standing,
    Oscillating,
}

/// Agents that wait in the same manner for the same cause.
pub(super) struct WaitingGroup {
    pub manner: Manner,
    pub first_cell: Cell,
    pub ticks_lost: f32,
    /// The site that most of them were last in, by Boyer and Moore's vote.
    pub site: Option<SiteId>,
    lead: u32,
}

#[derive(Default)]
pub(super) struct WaitingGroups {
    /// Each chain has a group for each manner of waiting.
    groups: Vec<[Option<WaitingGroup>; 2]>,
    members: Vec<(AgentId, ChainId, Manner)>,
}

impl WaitingGroups {
    pub fn clear(&mut self) {
        self.groups.clear();
        self.members.clear();
    }

    pub fn add(&mut self, chain: ChainId, agent: &AgentView, history: &AgentHistory) {
        if self.groups.len() <= chain.index() {
            self.groups.resize_with(chain.index() + 1, Default::default);
        }
        let manner = if history.is_oscillating() { Manner::Oscillating } else { Manner::Standing };
        let group = self.groups[chain.index()][manner as usize].get_or_insert_with(|| {
            WaitingGroup { manner, first_cell: agent.cell(), ticks_lost: 0.0, site: None, lead: 0 }
        });
        group.ticks_lost += (1.0 - agent.progress).max(0.0);
        if history.site.is_some() {
            if group.lead == 0 || group.site == history.site {
                (group.site, group.lead) = (history.site, group.lead + 1);
            } else {
                group.lead -= 1;
            }
        }
        self.members.push((agent.id, chain, manner));
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (ChainId, &mut WaitingGroup)> {
        let chains = (0..).map(ChainId).zip(&mut self.groups);
        chains.flat_map(|(chain, groups)| {
            groups.iter_mut().flatten().map(move |group| (chain, group))
        })
    }

    /// Each agent with its group's site.
    pub fn members(&self) -> impl Iterator<Item = (AgentId, SiteId)> {
        self.members.iter().filter_map(|&(agent, chain, manner)| {
            Some((agent, self.groups[chain.index()][manner as usize].as_ref()?.site?))
        })
    }
}
