//! The grid's agents, as the rules handle them.

use super::agent::GridAgent;
use super::congestion;
use super::layout::GridLayout;
use super::ledger::Ledger;
use super::route::PackedSteps;
use crate::geometry::Cell;
use crate::maze::GroupId;
use crate::sim::{AgentId, AgentRole, Bodies, Walker, remove_at};

pub(super) struct OnGrid<'a> {
    pub agents: &'a mut Vec<GridAgent>,
    pub ledger: &'a mut Ledger,
    pub layout: &'a GridLayout,
}

impl Bodies for OnGrid<'_> {
    fn len(&self) -> usize {
        self.agents.len()
    }

    #[inline]
    fn walker(&self, index: usize) -> Option<Walker> {
        let agent = &self.agents[index];
        (agent.role == AgentRole::Walker).then(|| agent.walker(self.layout))
    }

    fn redirect(&mut self, index: usize, leg: GroupId) {
        let agent = &mut self.agents[index];
        congestion::remove(agent, self.ledger, self.layout);
        (agent.group, agent.detour, agent.last_places) =
            (leg, PackedSteps::EMPTY, [agent.place; 2]);
        agent.stalled_on_leg = 0;
        congestion::add(agent, self.ledger, self.layout);
    }

    const ARE_IN_CELLS: bool = true;

    #[inline]
    fn index_on(&self, cell: Cell) -> Option<usize> {
        let id = self.ledger.holder(self.layout.lattice.checked_place(cell)?)?;
        // Ids are in order, so one is no further from either end than its id is from that end's.
        let (ends, last) =
            ([self.agents.first()?.id, self.agents.last()?.id], self.agents.len() - 1);
        let from = last.saturating_sub(ends[1].0.checked_sub(id.0)? as usize);
        let within = self.agents.get(from..=last.min(id.0.checked_sub(ends[0].0)? as usize))?;
        Some(from + within.binary_search_by_key(&id, |agent| agent.id).ok()?)
    }

    fn remove(&mut self, indices: &[usize]) {
        for agent in indices.iter().map(|&index| &self.agents[index]) {
            congestion::remove(agent, self.ledger, self.layout);
            self.ledger.free(agent.place);
        }
        remove_at(self.agents, indices);
    }

    fn land(&mut self, id: AgentId, leg: GroupId, cell: Cell) -> bool {
        let place = self.layout.walls.is_floor(cell).then(|| self.layout.lattice.place(cell));
        let Some(place) = place.filter(|&place| self.ledger.is_free(place)) else {
            return false;
        };
        let agent = GridAgent::new(id, leg, AgentRole::Walker, place);
        self.ledger.occupy(place, id);
        congestion::add(&agent, self.ledger, self.layout);
        self.agents.insert(self.agents.partition_point(|other| other.id < id), agent);
        true
    }
}
