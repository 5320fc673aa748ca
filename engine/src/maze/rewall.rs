//! New walls under everything else that a maze holds.

use std::mem::take;
use std::sync::Arc;

use super::{Breakpoint, Change, Gauge, Maze, MazeError, Moved, Spawner, Tile};
use crate::geometry::{Cell, Grid, Rect};

impl Maze {
    /// Takes these walls, in which the old top-left cell lies at `shift`. Redrawn cells stay as they
    /// are, and whatever is left without floor is dropped.
    pub fn replace_walls(&mut self, tiles: Grid<Tile>, shift: Cell) -> Result<(), MazeError> {
        self.shift_onto(tiles, shift, |maze, old| {
            let mut kept = Vec::new();
            for cell in take(&mut maze.redrawn).areas().flat_map(Rect::cells) {
                let drawn = old.get(Cell::new(cell.x - shift.x, cell.y - shift.y));
                if let Some(drawn) = drawn.filter(|&drawn| Some(drawn) != maze.tiles.get(cell)) {
                    Arc::make_mut(&mut maze.tiles).set(cell, drawn);
                    kept.push(cell);
                }
            }
            maze.mark_redrawn(kept);
        })
    }

    /// Moves everything by `shift` onto new walls, which `touch_up` may first change in view of the old.
    pub(super) fn shift_onto(
        &mut self,
        tiles: Grid<Tile>,
        shift: Cell,
        touch_up: impl FnOnce(&mut Self, &Grid<Tile>),
    ) -> Result<(), MazeError> {
        let (size, limit) = (tiles.size(), Self::most_groups(tiles.size()));
        if self.groups.len() > limit {
            return Err(MazeError::TooMany { what: "groups at that size", limit });
        }
        let old = std::mem::replace(&mut self.tiles, tiles.into());
        self.move_masks(shift);
        touch_up(self, &old);
        self.shift_positions([shift.x, shift.y].map(f64::from));
        self.renumbering(Moved::All(shift), |maze| {
            maze.shift_cells(shift);
            maze.drop_what_has_no_floor();
        });
        self.drop_edits_outside();
        self.region_names.retain(|&cell, _| size.contains(cell));
        Ok(())
    }

    fn shift_cells(&mut self, by: Cell) {
        let moved =
            |cell: Cell| Cell::new(cell.x.saturating_add(by.x), cell.y.saturating_add(by.y));
        for group in &mut self.groups {
            group.exits = take(&mut group.exits).into_iter().map(moved).collect();
        }
        self.agents = self.agents().map(|(at, occupant)| (moved(at), occupant)).collect();
        self.region_names =
            take(&mut self.region_names).into_iter().map(|(at, name)| (moved(at), name)).collect();
        self.towers.iter_mut().for_each(|tower| tower.at = moved(tower.at));
        self.map_features(|_, feature| Some(feature.placed(|area| moved(area.min))));
        let spawners = take(&mut self.spawners).into_iter();
        self.spawners = spawners
            .map(|(at, spawner)| (moved(at), Spawner { at: moved(at), ..spawner }))
            .collect();
        for breakpoint in &mut self.breakpoints {
            if let Breakpoint::Enters(_, cell) = breakpoint {
                *cell = moved(*cell);
            }
        }
        for edit in &mut self.edits {
            if let Change::Wall(cell) | Change::Floor(cell) | Change::Remove(_, cell) =
                &mut edit.change
            {
                *cell = moved(*cell);
            }
        }
    }

    fn shift_positions(&mut self, by: [f64; 2]) {
        let corners = self.obstacles.iter_mut().flat_map(|obstacle| &mut obstacle.footprint);
        let ends = self.gauges.iter_mut().flat_map(|(Gauge::Line(ends) | Gauge::Box(ends))| ends);
        let targets = self.edits.iter_mut().filter_map(|edit| match &mut edit.change {
            Change::Target(_, target) => Some(&mut target.at),
            _ => None,
        });
        let underlay = self.underlay.iter_mut().flat_map(|underlay| &mut underlay.area);
        let recording = self.recording.iter_mut().map(|recorded| &mut recorded.placement.offset);
        for point in corners.chain(ends).chain(targets).chain(underlay).chain(recording) {
            *point = [point[0] + by[0], point[1] + by[1]];
        }
    }
}
