//! Resolves a plan's reservations as one batch.

use super::agent::Agent;
use super::congestion::Congestion;
use super::decision::Decision;
use super::layout::Layout;
use super::ledger::{Claim, Ledger};
use super::plan::Plan;
use super::route::PackedSteps;
use crate::maze::Planner;
use crate::sim::Role;

/// Carries out the plan in id order, and drops the agents that have left.
///
/// No step can fail: a cell is reserved only if it is free, or if its agent steps off in this tick.
pub(super) fn apply_moves(agents: &mut Vec<Agent>, plan: &mut Plan, layout: &Layout) {
    for (agent, decision) in agents.iter_mut().zip(&plan.decisions) {
        if agent.role == Role::Walker {
            apply(agent, decision, &mut plan.ledger, &mut plan.congestion, layout);
        }
    }
    agents.retain(|agent| agent.role != Role::Leaver);
    plan.congestion.catch_up(agents, layout);
}

#[inline]
fn apply(
    agent: &mut Agent,
    decision: &Decision,
    ledger: &mut Ledger,
    congestion: &mut Congestion,
    layout: &Layout,
) {
    if !layout.is_ready(agent) {
        agent.accumulated_ms += layout.tick_ms;
        return;
    }
    agent.last_places = [agent.place, agent.last_places[0]];
    agent.detour = match layout.planner {
        Planner::Settled => decision.route.rest(),
        Planner::Literal => PackedSteps::EMPTY,
    };
    if let Some(direction) = decision.route.first() {
        congestion.note_step(agent, direction);
        if ledger.get(agent.place).holder() == Some(agent.id) {
            ledger.set(agent.place, Claim::FREE);
        }
        agent.place = layout.lattice.step(agent.place, direction);
        ledger.occupy(agent);
        agent.accumulated_ms = 0;
        agent.stalled_for = 0;
    } else {
        // It stays ready, so it takes the first gap that opens.
        agent.accumulated_ms = layout.step_ms_of(agent);
        agent.stalled_for = agent.stalled_for.saturating_add(1);
        agent.stalled_on_leg = agent.stalled_on_leg.saturating_add(1);
    }
}
