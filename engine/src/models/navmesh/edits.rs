//! What a timed edit does to the agents and their paths.

use std::sync::Arc;

use glam::DVec2;
use rayon::prelude::*;

use super::layout::MeshLayout;
use super::locator::{MeshPoint, SLACK};
use super::state::{MeshAgent, NavigationState, PathKind};
use super::surface::MeshWalk;
use super::traced_legs::TracedLegs;
use super::{Invalidation, Mesh, PathStatus};
use crate::maze::{Maze, Tick};
use crate::models::avoidance::Patience;

/// Fewer agents than this are not worth handing to another thread.
const FEWEST_FOR_A_THREAD: usize = 256;

/// Puts everyone on the new mesh. A path that is still clear stays, even if a shorter one has opened.
pub(super) fn change_mesh(state: &mut NavigationState, before: &MeshLayout, layout: &MeshLayout) {
    let tick = state.roster.tick;
    state.cache = Arc::default();
    let share = state.agents.len().div_ceil(rayon::current_num_threads()).max(FEWEST_FOR_A_THREAD);
    state.agents.par_chunks_mut(share).for_each(|agents| move_over(agents, before, layout, tick));
}

fn move_over(agents: &mut [MeshAgent], before: &MeshLayout, layout: &MeshLayout, tick: Tick) {
    let mut legs = Vec::from_iter(layout.groups.iter().map(|_| TracedLegs::default()));
    let mut walk = MeshWalk::default();
    for agent in agents {
        let [old, new] = [before, layout].map(|layout| &layout.groups[agent.group.index()]);
        if let Some(from) =
            agent.spot().filter(|spot| new.standing_point(spot.point + agent.sheet).is_none())
        {
            agent.position =
                nearest_free_point(from, &old.mesh, &new.mesh, &mut walk).unwrap_or(from.point);
        }
        agent.step_onto_mesh(layout);
        if !carry_over(agent, layout, &mut legs[agent.group.index()]) {
            agent.patience = Patience::FRESH;
            agent.invalidate(Invalidation::MeshChanged, tick);
        }
    }
}

/// The nearest new ground that a buried agent could have walked to, so that it passes no old wall.
fn nearest_free_point(
    from: MeshPoint,
    old: &Mesh,
    new: &Mesh,
    walk: &mut MeshWalk,
) -> Option<DVec2> {
    let old_spot = |point| old.nearest_within(point, SLACK);
    let island = |spot: MeshPoint| old.topology.island(spot.polygon);
    let in_sight = new.nearest_where(old.on_sheet(from), |point| {
        old_spot(point).is_some_and(|spot| walk.sees(old, from, spot.point))
    });
    let joined = || {
        new.nearest_where(old.on_sheet(from), |point| {
            old_spot(point).map(island) == Some(island(from))
        })
    };
    in_sight.or_else(joined).map(|spot| spot.point)
}

fn carry_over(agent: &mut MeshAgent, layout: &MeshLayout, legs: &mut TracedLegs) -> bool {
    let (mesh, spot) = (&layout.groups[agent.group.index()].mesh, agent.spot());
    let is_kept = matches!(agent.status(), PathStatus::Active | PathStatus::Completed);
    let Some((found, spot)) = agent.found.as_mut().zip(spot).filter(|_| is_kept) else {
        return false;
    };
    let Some(path) = legs.carry_over(&found.path, agent.next, spot, mesh) else { return false };
    agent.next = usize::from(path.nodes().len() > 1);
    found.path = Arc::new(path);
    true
}

/// An agent that steers by its field walks on, and gets its new path in its turn.
pub(super) fn change_goals(state: &mut NavigationState, before: &MeshLayout, layout: &MeshLayout) {
    let pairs = before.groups.iter().zip(&layout.groups);
    let has_changed: Vec<_> = pairs.map(|(old, new)| old.exits != new.exits).collect();
    let has_other_costs = before.rules.maze().zones() != layout.rules.maze().zones();
    state.cache = Arc::default();
    for agent in state.agents.iter_mut().filter(|agent| agent.target.is_none()) {
        let is_guided = agent
            .active_path()
            .and(agent.found.as_ref())
            .is_some_and(|found| found.kind != PathKind::Unguided);
        match (has_changed[agent.group.index()], layout.groups[agent.group.index()].is_led_by_field)
        {
            (true, true) if is_guided => agent.is_astray = true,
            (true, _) => agent.invalidate(Invalidation::TargetChanged, state.roster.tick),
            (false, _) if has_other_costs => {
                agent.invalidate(Invalidation::MeshChanged, state.roster.tick)
            }
            (false, _) => {}
        }
    }
}

pub(super) fn change_targets(agents: &mut [MeshAgent], maze: &Maze, tick: Tick) {
    for id in maze.edits_at(tick).iter().filter_map(|edit| edit.change.agent()) {
        let Ok(index) = agents.binary_search_by_key(&id, |agent| agent.id.0) else { continue };
        let (agent, target) = (&mut agents[index], maze.target_at(id, tick));
        if std::mem::replace(&mut agent.target, target) != target {
            agent.patience = Patience::FRESH;
            agent.invalidate(Invalidation::TargetChanged, tick);
        }
    }
}
