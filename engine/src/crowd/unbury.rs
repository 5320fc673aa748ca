use super::{
    layout::Layout,
    ledger::{Claim, Ledger},
    route::Route,
    state::State,
};
use crate::{grid::Grid, maze::Tile, sim::nearest_refuge};

/// Moves each agent that stands in a wall to the nearest free cell.
pub(super) fn unbury(state: &mut State, ledger: &mut Ledger, before: &Grid<Tile>, layout: &Layout) {
    let lattice = &layout.lattice;
    state.anyone_buried = false;
    for agent in &mut state.agents {
        let cell = lattice.cell(agent.place);
        if layout.walls.get(cell) != Some(Tile::Wall) {
            continue;
        }
        let is_free = |cell| ledger.is_free(lattice.place(cell));
        let Some(refuge) = nearest_refuge(cell, before, &layout.walls, is_free) else {
            state.anyone_buried = true;
            return;
        };
        ledger.set(agent.place, Claim::Free);
        agent.place = lattice.place(refuge);
        agent.last_places = [agent.place; 2];
        agent.detour = Route::EMPTY;
        ledger.set(agent.place, Claim::Occupied(agent.id));
    }
}
