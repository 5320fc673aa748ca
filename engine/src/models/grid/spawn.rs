use super::agent::GridAgent;
use super::congestion;
use super::layout::GridLayout;
use super::ledger::Ledger;
use super::state::CrowdState;
use crate::geometry::{Cell, Grid};
use crate::maze::{Maze, Spawner, Tile};
use crate::sim::{AgentRole, nearest_free_cell};

/// Puts the agents that are due on free cells of their spawners.
pub(super) fn spawn_due(
    state: &mut CrowdState,
    ledger: &mut Ledger,
    maze: &Maze,
    layout: &GridLayout,
) {
    state.roster.spawn_due(maze, |spawner, id, group| {
        let free = (layout.spawners[spawner].cells_for(maze.settings().seed, id.0))
            .filter(|&cell| layout.walls.is_floor(cell))
            .map(|cell| layout.lattice.place(cell))
            .find(|&place| ledger.is_free(place));
        if let Some(place) = free {
            let agent = GridAgent::new(id, group, AgentRole::Walker, place);
            ledger.occupy(place, id);
            congestion::add(&agent, ledger, layout);
            state.agents.push(agent);
        }
        free.is_some()
    });
}

/// The grid has no spawn margin, so a spawner with floor only there moves to the nearest on the map.
pub(super) fn on_map(spawner: &Spawner, maze: &Maze, walls: &Grid<Tile>) -> Spawner {
    if spawner.cells().any(|cell| maze.tiles().is_floor(cell)) {
        return spawner.clone();
    }
    let (size, middle) = (maze.size(), spawner.cell(spawner.size.area() / 2));
    let edge = Cell::new(
        middle.x.clamp(0, size.width() as i32 - 1),
        middle.y.clamp(0, size.height() as i32 - 1),
    );
    let floor =
        nearest_free_cell(edge, |_| false, |cell| size.contains(cell), |cell| walls.is_floor(cell));
    Spawner::new(floor.unwrap_or(edge), spawner.waves.clone())
}
