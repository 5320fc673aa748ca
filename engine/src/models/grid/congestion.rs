//! Counts in the ledger the cells that each agent would cross within its lookahead.
//!
//! The counts are kept up by differences, so an agent that stays costs nothing.

use super::agent::Agent;
use super::layout::Layout;
use super::ledger::Ledger;
use crate::sim::Role;

pub(super) fn measure(agents: &[Agent], ledger: &mut Ledger, layout: &Layout) {
    ledger.clear_crossings();
    agents.iter().for_each(|agent| add(agent, ledger, layout));
}

#[inline]
pub(super) fn add(agent: &Agent, ledger: &mut Ledger, layout: &Layout) {
    if agent.role == Role::Walker {
        ledger.cross(layout.field_of(agent).descent(agent.place, layout.lookahead), 1);
    }
}

pub(super) fn remove(agent: &Agent, ledger: &mut Ledger, layout: &Layout) {
    ledger.cross(layout.field_of(agent).descent(agent.place, layout.lookahead), -1);
}
