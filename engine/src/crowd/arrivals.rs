use super::{
    layout::Layout,
    ledger::{Claim, Ledger},
    state::State,
};
use crate::sim::Role;

/// Lets out the agents that stand on one of their exits, which frees the cell for the next tick.
pub(super) fn mark_arrivals(state: &mut State, ledger: &mut Ledger, layout: &Layout) {
    for agent in &mut state.agents {
        if agent.role == Role::Walker && layout.field_of(agent).is_exit(agent.place) {
            agent.role = Role::Leaver;
            ledger.set(agent.place, Claim::Free);
            state.roster.exited += 1;
        }
    }
}
