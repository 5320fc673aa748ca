//! Gives paths to the agents that wait for one, only so many a tick.

use std::{sync::Arc, time::Instant};

use glam::DVec2;

use super::{
    Path, PathFailure, PathFinder, PathStatus,
    cache::Request,
    goals::Goals,
    layout::{GroupLayout, Layout},
    locator::MeshPoint,
    state::{FoundPath, State},
};
use crate::{
    maze::{Number, Settings, Target},
    sim::Role,
};

/// Answers the agents that have waited longest first, so that nobody starves.
pub(super) fn calculate(
    state: &mut State,
    finder: &mut PathFinder,
    layout: &Layout,
    settings: &Settings,
) {
    let waiting = state.agents.iter().enumerate().filter(|(_, agent)| {
        agent.role == Role::Walker && agent.status() == PathStatus::Calculating
    });
    let mut queue: Vec<_> = waiting.map(|(index, agent)| (agent.since, index)).collect();
    queue.sort_unstable();
    for (_, index) in queue.into_iter().take(settings.get(Number::PathsPerTick) as usize) {
        let (tick, result) = (state.roster.tick, answer(state, index, finder, layout, settings));
        let agent = &mut state.agents[index];
        agent.set_status(
            result.as_ref().map_or_else(|failure| failure.status(), |_| PathStatus::Active),
            tick,
        );
        agent.next = result.as_ref().map_or(0, |found| usize::from(found.path.nodes().len() > 1));
        (agent.failure, agent.found) = (result.as_ref().err().copied(), result.ok());
        agent.requests += 1;
        state.last_request = Some(tick);
    }
}

fn answer(
    state: &mut State,
    index: usize,
    finder: &mut PathFinder,
    layout: &Layout,
    settings: &Settings,
) -> Result<FoundPath, PathFailure> {
    let (agent, bits) = (&state.agents[index], |point: [f64; 2]| point.map(f64::to_bits));
    let start = agent.spot().ok_or(PathFailure::StartOffMesh)?;
    let request = Request {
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
    Ok(FoundPath { path, at: state.roster.tick, time })
}

pub(super) fn search(
    finder: &mut PathFinder,
    start: MeshPoint,
    target: Option<Target>,
    group: &GroupLayout,
) -> Result<Path, PathFailure> {
    let mut find = |goals: &Goals| finder.best(&group.mesh, start.point, &[start.polygon], goals);
    let Some(target) = target else { return find(&group.goals) };
    match Goals::at(&group.mesh, DVec2::from(target.at)) {
        goals if goals.patches().is_empty() => Err(PathFailure::GoalOffMesh),
        goals => Ok(find(&goals)?.ending_towards(target.heading)),
    }
}
