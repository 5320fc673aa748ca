//! One agent's decision, as a list of rules in order of preference.

use super::{
    agent::Agent,
    decision::{Decision, Rule},
    detour::DetourSearch,
    layout::Layout,
    neighbours::{Neighbour, Outlook, Verdict, best},
    route::Route,
};
use crate::{fields::DistanceField, maze::Planner, sim::Role};

#[inline]
pub(super) fn decide(outlook: &Outlook, layout: &Layout, search: &mut DetourSearch) -> Decision {
    if let Some(rule) = reason_not_to_plan(outlook, layout) {
        return Decision::stay(rule);
    }
    let around = &outlook.look_around();
    let free_step = |wanted, rule| {
        let neighbour = best(around, |neighbour| neighbour.verdict == wanted)?;
        Some(Decision::new(rule, Route::single(neighbour.direction)))
    };
    let mut decision = continue_detour(outlook.agent.detour, around)
        .or_else(|| free_step(Verdict::Downhill, Rule::Progress))
        .or_else(|| free_step(Verdict::Level, Rule::SideStep))
        .or_else(|| seek_detour(outlook, around, layout, search))
        .unwrap_or(Decision::stay(Rule::Stall));

    if !matches!(decision.rule, Rule::Progress | Rule::Follow) {
        let wanted = best(around, |neighbour| neighbour.distance < outlook.distance);
        decision.blocker = wanted.and_then(|neighbour| neighbour.verdict.holder());
    }
    decision
}

#[inline]
pub(super) fn reason_not_to_plan(outlook: &Outlook, layout: &Layout) -> Option<Rule> {
    match outlook.agent.role {
        Role::Frozen => Some(Rule::Frozen),
        Role::Leaver => Some(Rule::Exit),
        Role::Walker if outlook.distance == DistanceField::CLOSED => Some(Rule::Unreachable),
        Role::Walker if !layout.is_ready(outlook.agent) => Some(Rule::NotReady),
        Role::Walker => None,
    }
}

#[inline]
fn continue_detour(route: Route, around: &[Neighbour; 4]) -> Option<Decision> {
    let next = around[route.first()? as usize];
    (!next.is_shut()).then_some(Decision::new(Rule::Detour, route))
}

#[inline]
fn seek_detour(
    outlook: &Outlook,
    around: &[Neighbour; 4],
    layout: &Layout,
    search: &mut DetourSearch,
) -> Option<Decision> {
    // Most agents in a jam are boxed in, and a search would only confirm it.
    if around.iter().all(Neighbour::is_shut) {
        return None;
    }
    match search.find_progress(outlook, search_depth(outlook.agent, layout)) {
        Some(route) if route.rest() == Route::EMPTY => Some(Decision::new(Rule::Follow, route)),
        Some(route) => Some(Decision::new(Rule::Detour, route)),
        None if layout.planner == Planner::Literal => {
            search.best_reached(outlook).map(|route| Decision::new(Rule::BackOff, route))
        }
        None => None,
    }
}

/// Most blocks clear by themselves, so the settled planner waits a tick before it looks further
/// than one step.
pub(super) fn search_depth(agent: &Agent, layout: &Layout) -> u32 {
    let patient = layout.planner == Planner::Settled && agent.stalled_for == 0;
    if patient { layout.detour_radius.min(1) } else { layout.detour_radius }
}
