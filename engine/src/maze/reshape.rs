//! Changes that take other things with them: walls over what stood there, a new size, a group less.

use std::sync::Arc;

use super::{Change, Gauge, GroupId, Maze, MazeError, Obstacle, Occupant, Tile};
use crate::grid::{Cell, Grid, Size};

impl Maze {
    /// Draws walls or floor; cells outside the maze are passed over. A wall replaces the exits and
    /// the agent on its cell, and any spawner that it leaves no floor for.
    pub fn paint(&mut self, cells: impl IntoIterator<Item = Cell>, tile: Tile) {
        let mut is_changed = false;
        for cell in cells {
            if self.tiles.get(cell).is_some_and(|old| old != tile) {
                Arc::make_mut(&mut self.tiles).set(cell, tile);
                is_changed = true;
            }
        }
        if is_changed && tile == Tile::Wall {
            self.drop_what_has_no_floor();
        }
    }

    /// Keeps the top left corner where it is. New cells are floor, and what no longer fits is dropped.
    pub fn resize(&mut self, size: Size) -> Result<(), MazeError> {
        let limit = Self::most_groups(size);
        if self.groups.len() > limit {
            return Err(MazeError::TooMany { what: "groups at that size", limit });
        }
        self.tiles = Grid::from_fn(size, |cell| self.tiles.get(cell).unwrap_or(Tile::Floor)).into();
        self.set_locks(Grid::from_fn(size, |cell| self.is_locked(cell)));
        self.drop_what_has_no_floor();
        self.edits.retain(|edit| edit.change.tile().is_none_or(|(cell, _)| size.contains(cell)));
        self.region_names.retain(|&cell, _| size.contains(cell));
        Ok(())
    }

    pub(super) fn drop_what_has_no_floor(&mut self) {
        let tiles = &self.tiles;
        self.agents.retain(|&cell, _| tiles.is_floor(cell));
        self.groups.iter_mut().for_each(|group| group.exits.retain(|&cell| tiles.is_floor(cell)));
        let misfits: Vec<_> =
            self.spawners().filter(|it| self.check_place_of(it).is_err()).map(|it| it.at).collect();
        misfits.into_iter().for_each(|at| _ = self.remove_spawner(at));
    }

    /// Removes a group with its exits, agents and waves. The later groups' ids go down by one.
    pub fn remove_group(&mut self, id: GroupId) -> Result<(), MazeError> {
        self.group(id)?;
        if self.groups.len() == 1 {
            return Err(MazeError::LastGroup);
        }
        self.groups.remove(id.index());
        let is_kept = |group: &mut GroupId| {
            let was = *group;
            group.0 -= u16::from(was > id);
            was != id
        };
        self.agents.retain(|_, occupant| match occupant {
            Occupant::Agent(group) => is_kept(group),
            Occupant::Frozen => true,
        });
        self.spawners.retain(|_, spawner| {
            let had_waves = !spawner.waves.is_empty();
            spawner.waves.retain_mut(|wave| is_kept(&mut wave.group));
            !(had_waves && spawner.waves.is_empty())
        });
        self.to_spawn = self.spawners().map(|spawner| spawner.total() as usize).sum();
        Ok(())
    }

    /// Removes an obstacle, and the timed edits that are about it.
    pub fn remove_obstacle(&mut self, id: &str) -> Option<Obstacle> {
        let index = self.obstacles.iter().position(|it| it.id == id)?;
        self.edits.retain(|edit| edit.change.obstacle() != Some(id));
        Some(self.obstacles.remove(index))
    }

    /// Puts another obstacle in the place of one. Its timed edits follow, even to a new id.
    pub fn replace_obstacle(&mut self, id: &str, obstacle: Obstacle) -> Result<(), MazeError> {
        let index = self.obstacles.iter().position(|it| it.id == id);
        let index = index
            .ok_or_else(|| MazeError::BadObstacle { id: id.into(), fault: "does not exist" })?;
        self.check_obstacle(&obstacle, Some(id))?;
        for edit in &mut self.edits {
            if let Change::Appear(named) | Change::Vanish(named) | Change::Move(named, _) =
                &mut edit.change
                && named == id
            {
                named.clone_from(&obstacle.id);
            }
        }
        self.obstacles[index] = obstacle;
        Ok(())
    }

    /// Puts another gauge in the place of the one with this index.
    pub fn replace_gauge(&mut self, index: usize, gauge: Gauge) -> Result<(), MazeError> {
        gauge.check()?;
        self.gauges.get_mut(index).into_iter().for_each(|old| *old = gauge);
        Ok(())
    }
}
