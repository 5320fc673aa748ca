//! New walls under everything else that a maze holds.

use std::mem::take;
use std::sync::Arc;

use glam::DVec2;

use super::mask::Mask;
use super::{Breakpoint, Change, Gauge, Maze, MazeError, Moved, Spawner, Tile};
use crate::geometry::{Cell, Grid, Rect};
use crate::level::Sheets;
use crate::level::mesh::PlacedMesh;

/// How far things move with their level. A storey's sheet also moves as those before it grow.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    by: Cell,
    sheets: [Sheets; 2],
}

impl From<Cell> for Shift {
    fn from(by: Cell) -> Self {
        Self { by, sheets: [Sheets::ONE; 2] }
    }
}

impl Shift {
    fn at(self, x: f64) -> Cell {
        let ([old, new], storey) = (self.sheets, self.sheets[0].storey_at(DVec2::new(x, 0.0)));
        match new.storeys().contains(&storey) {
            _ if storey == old.first() => self.by,
            true => {
                Cell::new(self.by.x + new.area(storey).min.x - old.area(storey).min.x, self.by.y)
            }
            // What stood on a storey that has gone is left without floor.
            false => Cell::new(i32::MAX / 2, 0),
        }
    }

    pub fn cell(self, cell: Cell) -> Cell {
        let by = self.at(cell.x.into());
        Cell::new(cell.x.saturating_add(by.x), cell.y.saturating_add(by.y))
    }
}

impl Maze {
    /// Takes these walls, in which the old top-left cell lies at `shift`, and the mesh that they are of. Redrawn
    /// cells stay as they are, and whatever is left without floor is dropped.
    pub fn replace_walls(
        &mut self,
        tiles: Grid<Tile>,
        shift: Cell,
        mesh: Option<PlacedMesh>,
    ) -> Result<(), MazeError> {
        let shift = Shift {
            by: shift,
            sheets: [self.sheets(), mesh.as_ref().map_or(Sheets::ONE, PlacedMesh::sheets)],
        };
        let drawn = self
            .origin
            .redrawn
            .areas()
            .flat_map(Rect::cells)
            .filter_map(|cell| Some((shift.cell(cell), self.level.tiles.get(cell)?)));
        let drawn = Vec::from_iter(
            drawn.filter(|&(cell, tile)| tiles.get(cell).is_some_and(|new| new != tile)),
        );
        self.shift_onto(tiles, shift, |maze| {
            drawn
                .iter()
                .for_each(|&(cell, tile)| Arc::make_mut(&mut maze.level.tiles).set(cell, tile));
            maze.origin.redrawn = Mask::default();
            maze.mark_redrawn(Vec::from_iter(drawn.into_iter().map(|(cell, _)| cell)));
        })?;
        self.level.placed_mesh = mesh;
        Ok(())
    }

    /// Moves everything by `shift` onto new walls, which `touch_up` may first change.
    pub(super) fn shift_onto(
        &mut self,
        tiles: Grid<Tile>,
        shift: Shift,
        touch_up: impl FnOnce(&mut Self),
    ) -> Result<(), MazeError> {
        let (size, limit) = (tiles.size(), Self::most_groups(tiles.size()));
        if self.scenario.groups.len() > limit {
            return Err(MazeError::TooMany { what: "groups at that size", limit });
        }
        self.level.tiles = tiles.into();
        self.move_masks(shift.by);
        touch_up(self);
        self.shift_positions(shift);
        self.renumbering(Moved::All(shift), |maze| {
            maze.shift_cells(shift);
            maze.drop_what_has_no_floor();
        });
        self.drop_edits_outside();
        self.annotations.region_names.retain(|&cell, _| size.contains(cell));
        Ok(())
    }

    fn shift_cells(&mut self, shift: Shift) {
        let moved = |cell| shift.cell(cell);
        for group in &mut self.scenario.groups {
            group.exits = take(&mut group.exits).into_iter().map(moved).collect();
        }
        self.scenario.agents = self.agents().map(|(at, occupant)| (moved(at), occupant)).collect();
        self.annotations.region_names = take(&mut self.annotations.region_names)
            .into_iter()
            .map(|(at, name)| (moved(at), name))
            .collect();
        self.scenario.towers.iter_mut().for_each(|tower| tower.at = moved(tower.at));
        self.map_features(|_, feature| Some(feature.placed(|area| moved(area.min))));
        let spawners = take(&mut self.scenario.spawners).into_iter();
        self.scenario.spawners = spawners
            .map(|(at, spawner)| (moved(at), Spawner { at: moved(at), ..spawner }))
            .collect();
        for breakpoint in &mut self.annotations.breakpoints {
            if let Breakpoint::Enters(_, cell) = breakpoint {
                *cell = moved(*cell);
            }
        }
        for edit in &mut self.level.edits {
            if let Change::Wall(cell) | Change::Floor(cell) | Change::Remove(_, cell) =
                &mut edit.change
            {
                *cell = moved(*cell);
            }
        }
    }

    fn shift_positions(&mut self, shift: Shift) {
        let corners = self.level.obstacles.iter_mut().flat_map(|obstacle| &mut obstacle.footprint);
        let ends = self
            .annotations
            .gauges
            .iter_mut()
            .flat_map(|(Gauge::Line(ends) | Gauge::Box(ends))| ends);
        let targets = self.level.edits.iter_mut().filter_map(|edit| match &mut edit.change {
            Change::Target(_, target) => Some(&mut target.at),
            _ => None,
        });
        let underlay = self.origin.underlay.iter_mut().flat_map(|underlay| &mut underlay.area);
        let recording = self.recording.iter_mut().map(|recorded| &mut recorded.placement.offset);
        for point in corners.chain(ends).chain(targets).chain(underlay).chain(recording) {
            let by = shift.at(point[0]);
            *point = [point[0] + f64::from(by.x), point[1] + f64::from(by.y)];
        }
    }
}
