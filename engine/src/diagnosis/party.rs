//! One tick's waiting agents, grouped by the chain that they wait in.

use super::{chain::ChainId, site::SiteId, track::AgentHistory};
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
    /// By chain, then by manner.
    parties: Vec<[Option<WaitingGroup>; 2]>,
    members: Vec<(AgentId, ChainId, Manner)>,
}

impl WaitingGroups {
    pub fn clear(&mut self) {
        self.parties.clear();
        self.members.clear();
    }

    pub fn add(&mut self, chain: ChainId, agent: &AgentView, track: &AgentHistory) {
        if self.parties.len() <= chain.index() {
            self.parties.resize_with(chain.index() + 1, Default::default);
        }
        let manner = if track.is_oscillating() { Manner::Oscillating } else { Manner::Standing };
        let party = self.parties[chain.index()][manner as usize].get_or_insert_with(|| {
            WaitingGroup { manner, first_cell: agent.cell(), ticks_lost: 0.0, site: None, lead: 0 }
        });
        party.ticks_lost += (1.0 - agent.progress).max(0.0);
        if track.site.is_some() {
            if party.lead == 0 || party.site == track.site {
                (party.site, party.lead) = (track.site, party.lead + 1);
            } else {
                party.lead -= 1;
            }
        }
        self.members.push((agent.id, chain, manner));
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (ChainId, &mut WaitingGroup)> {
        let chains = (0..).map(ChainId).zip(&mut self.parties);
        chains.flat_map(|(chain, parties)| {
            parties.iter_mut().flatten().map(move |party| (chain, party))
        })
    }

    /// Each agent with its party's site.
    pub fn members(&self) -> impl Iterator<Item = (AgentId, SiteId)> {
        self.members.iter().filter_map(|&(agent, chain, manner)| {
            Some((agent, self.parties[chain.index()][manner as usize].as_ref()?.site?))
        })
    }
}
