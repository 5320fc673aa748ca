//! Counts in the ledger the cells that each agent would cross within its lookahead.
//!
//! The counts are kept up by differences, so an agent that stays costs nothing.

use super::agent::GridAgent;
use super::layout::GridLayout;
use super::ledger::Ledger;
use crate::sim::AgentRole;

pub(super) fn measure(agents: &[GridAgent], ledger: &mut Ledger, layout: &GridLayout) {
    ledger.clear_crossings();
    agents.iter().for_each(|agent| add(agent, ledger, layout));
}

#[inline]
pub(super) fn add(agent: &GridAgent, ledger: &mut Ledger, layout: &GridLayout) {
    if agent.role == AgentRole::Walker {
        ledger.cross(layout.field_of(agent).descent(agent.place, layout.lookahead), 1);
    }
}

pub(super) fn remove(agent: &GridAgent, ledger: &mut Ledger, layout: &GridLayout) {
    ledger.cross(layout.field_of(agent).descent(agent.place, layout.lookahead), -1);
}
