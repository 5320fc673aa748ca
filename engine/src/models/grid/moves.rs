//! Resolves a plan's reservations as one batch.

use std::hint::select_unpredictable;

use super::agent::GridAgent;
use super::layout::GridLayout;
use super::plan::GridPlan;
use super::route::PackedSteps;
use crate::fields::side_numbered;
use crate::maze::Planner;
use crate::sim::AgentRole;

/// Carries out the plan, and drops the agents that have left.
///
/// No step can fail: a cell is reserved only if it is free, or if its agent steps off in this tick.
#[inline(never)]
pub(super) fn apply_moves(agents: &mut Vec<GridAgent>, plan: &mut GridPlan, layout: &GridLayout) {
    plan.steps.take(&mut plan.ledger, layout);
    let (all, mut kept) = (&mut agents[..], 0);
    for (index, decision) in (0..all.len()).zip(&plan.decisions) {
        all[kept] = all[index];
        let agent = &mut all[kept];
        if agent.role == AgentRole::Walker {
            apply(agent, decision.route, layout);
        }
        kept += usize::from(agent.role != AgentRole::Leaver);
    }
    agents.truncate(kept);
}

/// Whether an agent steps cannot be predicted, so nothing here branches on it.
#[inline(always)]
fn apply(agent: &mut GridAgent, route: PackedSteps, layout: &GridLayout) {
    if !layout.is_ready(agent) {
        agent.accumulated_ms += layout.tick_ms;
        return;
    }
    let stalls = route == PackedSteps::EMPTY;
    // One that stalls stays ready, so it takes the first gap that opens.
    agent.accumulated_ms = select_unpredictable(stalls, layout.step_ms_of(agent), 0);
    agent.stalled_for = select_unpredictable(stalls, agent.stalled_for.saturating_add(1), 0);
    agent.stalled_on_leg = agent.stalled_on_leg.saturating_add(stalls.into());
    agent.last_places = [agent.place, agent.last_places[0]];
    let next = layout.lattice.step(agent.place, side_numbered(route.bits() as usize));
    agent.place = select_unpredictable(stalls, agent.place, next);
    agent.detour = match layout.planner {
        Planner::Settled => route.rest(),
        Planner::Literal => PackedSteps::EMPTY,
    };
}
