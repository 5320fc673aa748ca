use glam::Vec2;

use super::{
    layout::Layout,
    state::{State, Unit},
};
use crate::{grid::Cell, maze::Maze, sim::Role};

/// The cells whose middle is too near a unit for another to appear there. It is clear between ticks.
#[derive(Clone)]
pub(super) struct SpawnRoom {
    is_taken: Vec<bool>,
}

impl SpawnRoom {
    pub fn new(layout: &Layout) -> Self {
        let cells = if layout.spawners.is_empty() { 0 } else { layout.arena.cells().len() };
        Self { is_taken: vec![false; cells] }
    }

    /// Puts the units that are due in the middle of free cells of their spawners.
    pub fn spawn_due(&mut self, state: &mut State, maze: &Maze, layout: &Layout) {
        if state.roster.tally(maze).queued == 0 {
            return;
        }
        state.units.iter().for_each(|unit| self.mark(unit, true, layout));
        state.roster.spawn_due(maze, |spawner, id, group| {
            let is_free = |&cell: &Cell| {
                layout.arena.is_open(cell) && !self.is_taken[layout.arena.index(cell)]
            };
            let free = layout.spawners[spawner].cells_for(maze.settings().seed, id.0).find(is_free);
            if let Some(cell) = free {
                let unit = Unit::new(id, group, Role::Walker, cell);
                self.mark(&unit, true, layout);
                state.units.push(unit);
            }
            free.is_some()
        });
        state.units.iter().for_each(|unit| self.mark(unit, false, layout));
    }

    fn mark(&mut self, unit: &Unit, is_taken: bool, layout: &Layout) {
        let reach = layout.groups[unit.group.index()].radius + layout.tuning.largest_radius;
        let [first, last] =
            [-reach, reach].map(|offset| Cell::containing((unit.position + offset).into()));
        for cell in
            (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Cell::new(x, y)))
        {
            if unit.position.distance(Vec2::from(cell.centre())) <= reach {
                self.is_taken[layout.arena.index(cell)] = is_taken;
            }
        }
    }
}
