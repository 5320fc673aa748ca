//! The spawn margin: open ground round the map. It is not among the [`Settings`](super::Settings)
//! because it cannot shrink from under a spawner.

use super::{Maze, MazeError, NumberSpec, Spawner};
use crate::geometry::Cell;

impl Maze {
    /// The unit, range and default of the spawn margin.
    pub const SPAWN_MARGIN: NumberSpec = NumberSpec {
        name: "spawn_margin",
        label: "Spawn margin",
        unit: "cells",
        help: "Open ground round the map, where horde and navmesh agents can spawn and walk. With none, the map's \
               edge is a wall.",
        min: 0.0,
        max: 64.0,
        whole: true,
        default: 0.0,
    };

    /// The width of the open ground round the map, in cells.
    pub fn spawn_margin(&self) -> u32 {
        self.level.spawn_margin
    }

    /// Changes the margin, unless that would leave a spawner outside it.
    pub fn set_spawn_margin(&mut self, cells: u32) -> Result<(), MazeError> {
        Self::SPAWN_MARGIN.check(cells.into())?;
        if let Some(spawner) =
            self.spawners().find(|spawner| self.corner_beyond(spawner, cells).is_some())
        {
            return Err(MazeError::SpawnerInMargin(spawner.at));
        }
        self.level.spawn_margin = cells;
        Ok(())
    }

    /// A corner of a spawner that is outside the map and a margin of this width.
    pub(super) fn corner_beyond(&self, spawner: &Spawner, margin: u32) -> Option<Cell> {
        let within = |at: i32, side: u32| (-(margin as i32)..(side + margin) as i32).contains(&at);
        let (size, corners) = (self.size(), [spawner.at, spawner.cell(spawner.size.area() - 1)]);
        corners
            .into_iter()
            .find(|cell| !(within(cell.x, size.width()) && within(cell.y, size.height())))
    }
}
