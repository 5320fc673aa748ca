//! Changes that take other things with them: walls over what stood there, a new size, a group less.

use std::sync::Arc;

use super::{Change, Gauge, GroupId, Maze, MazeError, Moved, Obstacle, Occupant, Tile};
use crate::geometry::{Cell, Grid, Size};

impl Maze {
    /// Draws walls or floor; cells outside the maze are passed over. A wall replaces the exits and
    /// the agent on its cell, and any spawner that it leaves no floor for.
    pub fn paint(&mut self, cells: impl IntoIterator<Item = Cell>, tile: Tile) {
        let mut changed = Vec::new();
        for cell in cells {
            if self.level.tiles.get(cell).is_some_and(|old| old != tile) {
                Arc::make_mut(&mut self.level.tiles).set(cell, tile);
                changed.push(cell);
            }
        }
        if tile == Tile::Wall && !changed.is_empty() {
            self.renumbering(Moved::Nothing, |maze| {
                changed.iter().for_each(|&cell| _ = maze.scenario.agents.remove(cell));
                maze.drop_places_without_floor();
            });
        }
        if self.origin.source.is_some() {
            self.origin.redrawn.change(self.size(), changed, |was_redrawn| !was_redrawn);
        }
        if tile == Tile::Floor {
            let ruins: Vec<_> =
                self.take_broken_towers().iter().flat_map(|tower| tower.area().cells()).collect();
            if !ruins.is_empty() {
                self.paint(ruins, Tile::Floor);
            }
        }
    }

    /// Keeps the top left corner where it is. New cells are floor, and what no longer fits is dropped.
    pub fn resize(&mut self, size: Size) -> Result<(), MazeError> {
        self.resize_shifted(size, Cell::new(0, 0))
    }

    /// The same, but all that it holds moves so that the old top-left cell lies at `shift`.
    pub fn resize_shifted(&mut self, size: Size, shift: Cell) -> Result<(), MazeError> {
        if self.sheets().are_several() {
            return Err(MazeError::bad_value(
                "size",
                "left as it is on a level with storeys",
                size,
            ));
        } else if self.level.placed_mesh.is_some() && shift != Cell::new(0, 0) {
            return Err(MazeError::bad_value(
                "anchor",
                "the top left, where a mesh's cells start",
                shift,
            ));
        }
        let old = |cell: Cell| {
            self.level
                .tiles
                .get(Cell::new(cell.x.checked_sub(shift.x)?, cell.y.checked_sub(shift.y)?))
        };
        let tiles = Grid::from_fn(size, |cell| old(cell).unwrap_or(Tile::Floor));
        self.shift_onto(tiles, shift.into(), |_| ())?;
        if let Some(source) = &mut self.origin.source {
            source.origin = source.to_units([-shift.x, -shift.y].map(f64::from));
        }
        Ok(())
    }

    pub(super) fn drop_edits_outside(&mut self) {
        let size = self.size();
        self.level.edits.retain(|edit| match edit.change {
            Change::Wall(cell) | Change::Floor(cell) | Change::Remove(_, cell) => {
                size.contains(cell)
            }
            _ => true,
        });
    }

    /// Fits them to the walls' new size.
    pub(super) fn move_masks(&mut self, shift: Cell) {
        self.annotations.locks = self.annotations.locks.moved(self.size(), shift);
        self.origin.redrawn = self.origin.redrawn.moved(self.size(), shift);
    }

    pub(super) fn drop_what_has_no_floor(&mut self) {
        self.scenario.agents =
            self.agents().filter(|agent| self.level.tiles.is_floor(agent.0)).collect();
        self.drop_places_without_floor();
        self.take_broken_towers();
    }

    fn drop_places_without_floor(&mut self) {
        let tiles = &self.level.tiles;
        self.scenario
            .groups
            .iter_mut()
            .for_each(|group| group.exits.retain(|&cell| tiles.is_floor(cell)));
        self.drop_features_without_floor();
        let misfits: Vec<_> = self
            .spawners()
            .filter(|spawner| self.check_place_of(spawner).is_err())
            .map(|spawner| spawner.at)
            .collect();
        misfits.into_iter().for_each(|at| _ = self.take_spawner(at));
    }

    /// Removes a group with its exits, agents and waves. The later groups' ids go down by one.
    pub fn remove_group(&mut self, id: GroupId) -> Result<(), MazeError> {
        self.group(id)?;
        if self.scenario.groups.len() == 1 {
            return Err(MazeError::LastGroup);
        }
        self.renumbering(Moved::Nothing, |maze| maze.drop_group(id));
        Ok(())
    }

    fn drop_group(&mut self, id: GroupId) {
        let is_kept = |group: &mut GroupId| {
            let was = *group;
            group.0 -= u16::from(was > id);
            was != id
        };
        self.map_features(|_, mut feature| {
            feature.group_mut().is_none_or(is_kept).then_some(feature)
        });
        // The checkpoints have gone to their groups' new places, which the groups have yet to take.
        let mut checkpoints: Vec<_> = self
            .scenario
            .groups
            .iter_mut()
            .map(|own| std::mem::take(&mut own.checkpoints))
            .collect();
        self.scenario.groups.remove(id.index());
        self.scenario
            .groups
            .iter_mut()
            .zip(&mut checkpoints)
            .for_each(|(own, cells)| own.checkpoints.append(cells));
        let renumbered = |(cell, occupant)| match occupant {
            Occupant::Agent(mut group) => {
                is_kept(&mut group).then_some((cell, Occupant::Agent(group)))
            }
            Occupant::Frozen => Some((cell, occupant)),
        };
        self.scenario.agents = self.agents().filter_map(renumbered).collect();
        self.scenario.spawners.retain(|_, spawner| {
            let had_waves = !spawner.waves.is_empty();
            spawner.waves.retain_mut(|wave| is_kept(&mut wave.group));
            !(had_waves && spawner.waves.is_empty())
        });
        self.scenario.to_spawn = self.spawners().map(|spawner| spawner.total() as usize).sum();
    }

    /// Removes an obstacle, and the timed edits that are about it.
    pub fn remove_obstacle(&mut self, id: &str) -> Option<Obstacle> {
        let index = self.level.obstacles.iter().position(|obstacle| obstacle.id == id)?;
        self.level.edits.retain(|edit| edit.change.obstacle() != Some(id));
        Arc::make_mut(&mut self.level.obstacle_ids).remove(id);
        Some(self.level.obstacles.remove(index))
    }

    /// Puts another obstacle in the place of one. Its timed edits follow, even to a new id.
    pub fn replace_obstacle(&mut self, id: &str, obstacle: Obstacle) -> Result<(), MazeError> {
        let index = self.level.obstacles.iter().position(|other| other.id == id);
        let index = index
            .ok_or_else(|| MazeError::BadObstacle { id: id.into(), fault: "does not exist" })?;
        self.check_obstacle(&obstacle, Some(id))?;
        for edit in &mut self.level.edits {
            if let Change::Appear(named) | Change::Vanish(named) | Change::Move(named, _) =
                &mut edit.change
                && named == id
            {
                named.clone_from(&obstacle.id);
            }
        }
        if obstacle.id != id {
            let ids = Arc::make_mut(&mut self.level.obstacle_ids);
            ids.remove(id);
            ids.insert(obstacle.id.clone());
        }
        self.level.obstacles[index] = obstacle;
        Ok(())
    }

    /// Puts another gauge in the place of the one with this index.
    pub fn replace_gauge(&mut self, index: usize, gauge: Gauge) -> Result<(), MazeError> {
        gauge.check()?;
        self.annotations.gauges.get_mut(index).into_iter().for_each(|old| *old = gauge);
        Ok(())
    }
}
