//! One agent's decision, as a list of rules in order of preference.

use super::agent::GridAgent;
use super::decision::{Decision, Rule};
use super::detour::{DetourSearch, SearchWindow};
use super::layout::GridLayout;
use super::neighbours::{AgentContext, Surroundings, Verdict};
use super::route::PackedSteps;
use crate::fields::{DistanceField, Sides};
use crate::maze::Planner;
use crate::sim::AgentRole;

#[inline(always)]
pub(super) fn decide(
    context: &AgentContext,
    layout: &GridLayout,
    search: &mut DetourSearch,
) -> Decision {
    if let Some(rule) = reason_not_to_plan(context, layout) {
        return Decision::stay(rule);
    }
    let around = context.around(context.agent.place);
    let downhill = around.slopes.downhill();
    let (rule, route) = if is_on_detour(context.agent, around) {
        (Rule::Detour, context.agent.detour)
    } else if let Some(side) = context.best(downhill & around.free) {
        return Decision::new(Rule::Progress, PackedSteps::single(side), None);
    } else if let Some(side) = context.best(side_steps(around, context)) {
        (Rule::SideStep, PackedSteps::single(side))
    } else if let Some(side) = context.best(leads(around, layout)) {
        return Decision::new(Rule::Follow, PackedSteps::single(side), None);
    } else {
        seek_detour(around, context, layout, search).unwrap_or((Rule::Stall, PackedSteps::EMPTY))
    };
    Decision::new(rule, route, context.best(downhill).and_then(|side| context.holder(side)))
}

#[inline]
pub(super) fn reason_not_to_plan(context: &AgentContext, layout: &GridLayout) -> Option<Rule> {
    let is_cut_off = || context.field.slopes(context.agent.place).downhill().is_empty();
    match context.agent.role {
        AgentRole::Frozen => Some(Rule::Frozen),
        AgentRole::Leaver => Some(Rule::Exit),
        AgentRole::Walker if is_cut_off() => Some(match context.field.at(context.agent.place) {
            0 => Rule::AtGoal,
            DistanceField::CLOSED => Rule::Unreachable,
            _ => Rule::Barricaded,
        }),
        AgentRole::Walker if !layout.is_ready(context.agent) => Some(Rule::NotReady),
        AgentRole::Walker => None,
    }
}

#[inline]
pub(super) fn is_on_detour(agent: &GridAgent, around: Surroundings) -> bool {
    agent.detour.first().is_some_and(|side| (around.free | around.vacating).contains(side))
}

#[inline(always)]
fn side_steps(around: Surroundings, context: &AgentContext) -> Sides {
    let level = around.slopes.level() & around.free;
    if level.is_empty() {
        level
    } else {
        Sides::such_that(|side| context.verdict(side) == Verdict::Level)
    }
}

/// Where it can follow another agent. That is a detour of one step, so a radius of 0 rules it out.
#[inline]
fn leads(around: Surroundings, layout: &GridLayout) -> Sides {
    if layout.detour_radius > 0 { around.slopes.downhill() & around.vacating } else { Sides::NONE }
}

#[inline(always)]
fn seek_detour(
    around: Surroundings,
    context: &AgentContext,
    layout: &GridLayout,
    search: &mut DetourSearch,
) -> Option<(Rule, PackedSteps)> {
    let depth = search_depth(context.agent, layout);
    let detour = |route| (Rule::Detour, route);
    match layout.planner {
        // Most agents in a jam are boxed in, and a search would only confirm it.
        _ if around.free.is_empty() => None,
        _ if !would_search(context.agent, layout) => None,
        Planner::Settled => {
            search.find_progress(context, depth, SearchWindow::Promising).map(detour)
        }
        Planner::Literal => (search.find_progress(context, depth, SearchWindow::Whole).map(detour))
            .or_else(|| Some((Rule::BackOff, search.best_reached(context)?))),
    }
}

/// Whether an agent with no way on would look for a way round, if any cell beside it were free.
#[inline(always)]
pub(super) fn would_search(agent: &GridAgent, layout: &GridLayout) -> bool {
    (layout.planner == Planner::Literal) | ((agent.stalled_for > 0) & (layout.detour_radius > 1))
}

/// Most blocks clear by themselves, so the settled planner waits a tick before it looks further
/// than one step.
#[inline(always)]
pub(super) fn search_depth(agent: &GridAgent, layout: &GridLayout) -> u32 {
    let patient = layout.planner == Planner::Settled && agent.stalled_for == 0;
    if patient { layout.detour_radius.min(1) } else { layout.detour_radius }
}
