//! Gives paths to the agents that wait for one, only so many a tick.

use std::sync::Arc;
use std::time::Instant;

use glam::DVec2;

use super::cache::PathKey;
use super::goals::Goals;
use super::layout::{MeshGroup, MeshLayout};
use super::locator::MeshPoint;
use super::routes::{Guide, path_down};
use super::state::{FoundPath, MeshAgent, NavigationState, PathKind};
use super::surface::MeshWalk;
use super::{Invalidation, Path, PathFailure, PathFinder, PathStatus};
use crate::maze::{Number, Settings, Target};
use crate::models::routing::TravelField;
use crate::sim::AgentRole;

/// An agent keeps a path for this long before it asks for one that goes its new way.
const KEPT_FOR_MS: u32 = 1000;
/// Agents that only change their way get one part in this many of what is left of a tick's paths.
const REROUTING_PART: usize = 8;
/// A field whose way is more than so many times the shortest, and so many cells more, misses a gap.
const FIELD_EXCESS: (f64, f64) = (1.4, 2.0);

/// Answers the agents that have waited longest first, so that nobody starves.
pub(super) fn calculate(
    state: &mut NavigationState,
    finder: &mut PathFinder,
    fields: &[Arc<TravelField>],
    layout: &MeshLayout,
    settings: &Settings,
) {
    let waiting = state.agents.iter().enumerate().filter(|(_, agent)| {
        agent.role == AgentRole::Walker && agent.status() == PathStatus::Calculating
    });
    let mut queue: Vec<_> = waiting.map(|(index, agent)| (agent.since, index)).collect();
    queue.sort_unstable();
    let (tick, budget) = (state.roster.tick, settings.get(Number::PathsPerTick) as usize);
    for &(_, index) in queue.iter().take(budget) {
        let mut result = answer(state, index, finder, layout, settings);
        if let Ok(found) = &mut result {
            guide(found, &state.agents[index], finder, fields, layout);
        }
        let agent = &mut state.agents[index];
        agent.set_status(
            result.as_ref().map_or_else(|failure| failure.status(), |_| PathStatus::Active),
            tick,
        );
        agent.next = result.as_ref().map_or(0, |found| usize::from(found.path.nodes().len() > 1));
        (agent.failure, agent.found) = (result.as_ref().err().copied(), result.ok());
        (agent.requests, agent.is_astray) = (agent.requests + 1, false);
        state.last_request = Some(tick);
    }
    if !fields.is_empty() {
        reroute(
            state,
            budget.saturating_sub(queue.len()).div_ceil(REROUTING_PART),
            finder,
            fields,
            layout,
        );
    }
}

/// Puts a new path under its group's field, and round the crowd if there is one ahead.
fn guide(
    found: &mut FoundPath,
    agent: &MeshAgent,
    finder: &mut PathFinder,
    fields: &[Arc<TravelField>],
    layout: &MeshLayout,
) {
    let guide = Guide::of(agent.group, fields, layout).filter(|_| agent.target.is_none());
    let Some((guide, start)) = guide.zip(agent.spot()) else { return };
    let reading = guide.read(start, &mut MeshWalk::default());
    let longest = found.path.length() * FIELD_EXCESS.0 + FIELD_EXCESS.1;
    if reading.always_leads && reading.cost.is_finite()
        || f64::from(reading.cost - reading.delay) <= longest
    {
        found.kind = PathKind::Shortest;
        let group = &layout.groups[agent.group.index()];
        if let Some(path) =
            reading.is_delayed().then(|| path_down(guide, start, group, finder)).flatten()
        {
            (found.path, found.kind) = (path.into(), PathKind::RoundCrowd);
        }
    }
}

/// Gives the agents that the field has led another way a path that goes there, oldest path first.
/// They need not stop for it.
fn reroute(
    state: &mut NavigationState,
    budget: usize,
    finder: &mut PathFinder,
    fields: &[Arc<TravelField>],
    layout: &MeshLayout,
) {
    let (tick, kept_for) = (state.roster.tick, KEPT_FOR_MS.div_ceil(layout.tuning.tick_ms));
    let astray = state
        .agents
        .iter()
        .enumerate()
        .filter(|(_, agent)| agent.is_astray && agent.active_path().is_some());
    let ages = astray.filter_map(|(index, agent)| Some((agent.found.as_ref()?.at, index)));
    let mut queue: Vec<_> = ages.filter(|&(found_at, _)| tick - found_at >= kept_for).collect();
    if queue.len() > budget {
        queue.select_nth_unstable(budget);
        queue.truncate(budget);
    }
    for (_, index) in queue {
        let (agent, clock) = (&mut state.agents[index], Instant::now());
        let group = &layout.groups[agent.group.index()];
        let Some((guide, start)) = Guide::of(agent.group, fields, layout).zip(agent.spot()) else {
            continue;
        };
        let is_delayed = guide.read(start, &mut MeshWalk::default()).is_delayed();
        let round_crowd = is_delayed.then(|| path_down(guide, start, group, finder)).flatten();
        let kind = if round_crowd.is_some() { PathKind::RoundCrowd } else { PathKind::Shortest };
        let Some(path) = round_crowd.or_else(|| search(finder, start, None, group).ok()) else {
            continue;
        };
        (agent.next, agent.invalidation) =
            (usize::from(path.nodes().len() > 1), Some(Invalidation::CrowdChanged));
        agent.found =
            Some(FoundPath { path: path.into(), at: tick, time: Some(clock.elapsed()), kind });
        (agent.requests, agent.is_astray) = (agent.requests + 1, false);
        state.metrics.calculated += 1;
        state.metrics.time += clock.elapsed();
        state.last_request = Some(tick);
    }
}

fn answer(
    state: &mut NavigationState,
    index: usize,
    finder: &mut PathFinder,
    layout: &MeshLayout,
    settings: &Settings,
) -> Result<FoundPath, PathFailure> {
    let (agent, bits) = (&state.agents[index], |point: [f64; 2]| point.map(f64::to_bits));
    let start = agent.spot().ok_or(PathFailure::StartOffMesh)?;
    let request = PathKey {
        group: agent.group,
        start: (bits(start.point.into()), start.polygon),
        target: agent.target.map(|target| (bits(target.at), target.heading.map(f64::to_bits))),
    };
    let (path, time) = if let Some(path) = state.cache.get(&request) {
        state.metrics.cache_hits += 1;
        (path, None)
    } else {
        let clock = Instant::now();
        let result = search(finder, start, agent.target, &layout.groups[agent.group.index()]);
        state.metrics.calculated += 1;
        state.metrics.time += clock.elapsed();
        (Arc::new(result?), Some(clock.elapsed()))
    };
    Arc::make_mut(&mut state.cache).keep(
        request,
        Arc::clone(&path),
        settings.get(Number::PathCache) as usize,
    );
    Ok(FoundPath { path, at: state.roster.tick, time, kind: PathKind::Unguided })
}

pub(super) fn search(
    finder: &mut PathFinder,
    start: MeshPoint,
    target: Option<Target>,
    group: &MeshGroup,
) -> Result<Path, PathFailure> {
    let mut find = |goals: &Goals| finder.best(&group.mesh, start.point, &[start.polygon], goals);
    let Some(target) = target else { return find(&group.goals) };
    match Goals::at(&group.mesh, DVec2::from(target.at)) {
        goals if goals.patches().is_empty() => Err(PathFailure::GoalOffMesh),
        goals => Ok(find(&goals)?.ending_towards(target.heading)),
    }
}
