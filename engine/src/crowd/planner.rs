//! One agent's decision, as a list of rules in order of preference.

use super::{
    agent::Agent,
    decision::{Decision, Rule},
    detour::{DetourSearch, Extent},
    layout::Layout,
    ledger::Claim,
    neighbours::{Outlook, Surroundings, Verdict},
    route::Route,
};
use crate::{fields::Sides, maze::Planner, sim::Role};

#[inline(always)]
pub(super) fn decide(outlook: &Outlook, layout: &Layout, search: &mut DetourSearch) -> Decision {
    if let Some(rule) = reason_not_to_plan(outlook, layout) {
        return Decision::stay(rule);
    }
    let around = outlook.around(outlook.agent.place);
    let downhill = around.slopes.downhill();
    let (rule, route) = if is_on_detour(outlook.agent, around) {
        (Rule::Detour, outlook.agent.detour)
    } else if let Some(side) = outlook.best(downhill & around.free) {
        return Decision::new(Rule::Progress, Route::single(side));
    } else if let Some(side) = outlook.best(side_steps(around, outlook)) {
        (Rule::SideStep, Route::single(side))
    } else if let Some(side) = outlook.best(leads(around, layout)) {
        return Decision::new(Rule::Follow, Route::single(side));
    } else {
        seek_detour(around, outlook, layout, search).unwrap_or((Rule::Stall, Route::EMPTY))
    };
    let obstruction = outlook.best(downhill).map_or(Claim::FREE, |side| outlook.claim(side));
    Decision { rule, route, obstruction }
}

#[inline]
pub(super) fn reason_not_to_plan(outlook: &Outlook, layout: &Layout) -> Option<Rule> {
    let is_cut_off = || outlook.field.slopes(outlook.agent.place).downhill().is_empty();
    match outlook.agent.role {
        Role::Frozen => Some(Rule::Frozen),
        Role::Leaver => Some(Rule::Exit),
        Role::Walker if is_cut_off() => Some(Rule::Unreachable),
        Role::Walker if !layout.is_ready(outlook.agent) => Some(Rule::NotReady),
        Role::Walker => None,
    }
}

#[inline]
pub(super) fn is_on_detour(agent: &Agent, around: Surroundings) -> bool {
    agent.detour.first().is_some_and(|side| (around.free | around.vacating).contains(side))
}

#[inline(always)]
fn side_steps(around: Surroundings, outlook: &Outlook) -> Sides {
    let level = around.slopes.level() & around.free;
    if level.is_empty() {
        level
    } else {
        Sides::such_that(|side| outlook.verdict(side) == Verdict::Level)
    }
}

/// Where it can follow another agent. That is a detour of one step, so a radius of 0 rules it out.
#[inline]
fn leads(around: Surroundings, layout: &Layout) -> Sides {
    if layout.detour_radius > 0 { around.slopes.downhill() & around.vacating } else { Sides::NONE }
}

#[inline(always)]
fn seek_detour(
    around: Surroundings,
    outlook: &Outlook,
    layout: &Layout,
    search: &mut DetourSearch,
) -> Option<(Rule, Route)> {
    let depth = search_depth(outlook.agent, layout);
    let detour = |route| (Rule::Detour, route);
    match layout.planner {
        // Most agents in a jam are boxed in, and a search would only confirm it.
        _ if around.free.is_empty() => None,
        Planner::Settled if depth <= 1 => None,
        Planner::Settled => search.find_progress(outlook, depth, Extent::Promising).map(detour),
        Planner::Literal => (search.find_progress(outlook, depth, Extent::Whole).map(detour))
            .or_else(|| Some((Rule::BackOff, search.best_reached(outlook)?))),
    }
}

/// Most blocks clear by themselves, so the settled planner waits a tick before it looks further
/// than one step.
pub(super) fn search_depth(agent: &Agent, layout: &Layout) -> u32 {
    let patient = layout.planner == Planner::Settled && agent.stalled_for == 0;
    if patient { layout.detour_radius.min(1) } else { layout.detour_radius }
}
