use super::congestion;
use super::layout::GridLayout;
use super::ledger::Ledger;
use super::route::PackedSteps;
use super::state::CrowdState;
use crate::geometry::Grid;
use crate::maze::Tile;
use crate::sim::nearest_free_cell;

/// Moves each agent that stands in a wall to the nearest free cell. As the fields have changed
/// with the walls, congestion is then measured anew.
pub(super) fn move_out_of_walls(
    state: &mut CrowdState,
    ledger: &mut Ledger,
    before: &Grid<Tile>,
    layout: &GridLayout,
) {
    let lattice = &layout.lattice;
    state.anyone_buried = false;
    for agent in &mut state.agents {
        let cell = lattice.cell(agent.place);
        if !layout.walls.is_wall(cell) {
            continue;
        }
        let is_ground = |cell| before.is_floor(cell) || layout.walls.is_floor(cell);
        let is_free = |cell| layout.walls.is_floor(cell) && ledger.is_free(lattice.place(cell));
        let Some(refuge) =
            nearest_free_cell(cell, is_ground, |cell| before.size().contains(cell), is_free)
        else {
            state.anyone_buried = true;
            break;
        };
        ledger.free(agent.place);
        agent.place = lattice.place(refuge);
        agent.last_places = [agent.place; 2];
        agent.detour = PackedSteps::EMPTY;
        ledger.occupy(agent.place, agent.id);
    }
    congestion::measure(&state.agents, ledger, layout);
}
