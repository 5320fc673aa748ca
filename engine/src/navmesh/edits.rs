//! What a timed edit does to the agents and their paths.

use std::sync::Arc;

use super::{
    Invalidation, PathStatus,
    layout::Layout,
    state::{Agent, State},
    surface::Walk,
};
use crate::{
    maze::{Maze, Tick},
    spatial::Patience,
};

/// Puts everyone on the new mesh. A path that is still clear stays, even if a shorter one has opened.
pub(super) fn change_mesh(state: &mut State, layout: &Layout) {
    let (tick, mut walk) = (state.roster.tick, Walk::default());
    state.cache = Arc::default();
    for agent in &mut state.agents {
        agent.find_footing(layout);
        if !carry_over(agent, layout, &mut walk) {
            agent.patience = Patience::FRESH;
            agent.invalidate(Invalidation::MeshChanged, tick);
        }
    }
}

fn carry_over(agent: &mut Agent, layout: &Layout, walk: &mut Walk) -> bool {
    let (mesh, spot) = (&layout.groups[agent.group.index()].mesh, agent.spot());
    let is_kept = matches!(agent.status(), PathStatus::Active | PathStatus::Completed);
    let Some((found, spot)) = agent.found.as_mut().zip(spot).filter(|_| is_kept) else {
        return false;
    };
    let Some(path) = found.path.carried_over(agent.next, spot, mesh, walk) else { return false };
    agent.next = usize::from(path.nodes().len() > 1);
    found.path = Arc::new(path);
    true
}

pub(super) fn change_targets(agents: &mut [Agent], maze: &Maze, tick: Tick) {
    for id in maze.edits_at(tick).iter().filter_map(|edit| edit.change.agent()) {
        let Ok(index) = agents.binary_search_by_key(&id, |agent| agent.id.0) else { continue };
        let (agent, target) = (&mut agents[index], maze.target_at(id, tick));
        if std::mem::replace(&mut agent.target, target) != target {
            agent.patience = Patience::FRESH;
            agent.invalidate(Invalidation::TargetChanged, tick);
        }
    }
}
