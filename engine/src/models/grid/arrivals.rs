use super::layout::GridLayout;
use super::ledger::Ledger;
use super::state::CrowdState;
use crate::sim::AgentRole;

/// Lets out the agents that stand on one of their exits, which frees the cell for the next tick.
///
/// It looks at the exits, of which there are far fewer than agents.
pub(super) fn mark_arrivals(state: &mut CrowdState, ledger: &mut Ledger, layout: &GridLayout) {
    for (index, group) in layout.groups.iter().enumerate().filter(|(_, group)| group.leaves) {
        for &exit in group.field.exits() {
            let Some(id) = ledger.holder(exit) else { continue };
            let Some(agent) = state.index_of(id).map(|index| &mut state.agents[index]) else {
                continue;
            };
            if agent.role == AgentRole::Walker && agent.group.index() == index {
                agent.role = AgentRole::Leaver;
                ledger.free(exit);
                let walker = agent.walker(layout);
                layout.rules.let_out(&mut state.roster, walker);
            }
        }
    }
}
