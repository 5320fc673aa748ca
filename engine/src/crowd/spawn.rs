use super::{
    agent::Role,
    layout::Layout,
    ledger::{Claim, Ledger},
    state::State,
};
use crate::{grid::Random, maze::Maze};

/// Puts the agents that are due on free cells of their spawners.
pub(super) fn spawn_due(state: &mut State, ledger: &mut Ledger, maze: &Maze, layout: &Layout) {
    let now_ms = u64::from(state.tick) * u64::from(layout.tick_ms);
    let mut waves = std::mem::take(&mut state.waves);
    waves.release(maze, now_ms, |spawner, group| {
        let area = spawner.size.area();
        let first = Random::new(maze.settings().seed, state.next_id.0.into()).below(area);
        let free = ((first..area).chain(0..first).map(|index| spawner.cell(index)))
            .filter(|&cell| layout.walls.is_floor(cell))
            .map(|cell| layout.lattice.place(cell))
            .find(|&place| ledger.is_free(place));
        if let Some(place) = free {
            ledger.set(place, Claim::Occupied(state.admit(group, Role::Walker, place)));
        }
        free.is_some()
    });
    state.waves = waves;
}
