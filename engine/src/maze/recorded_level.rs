//! The walls and exits that a game sends with its recording, as cells and timed edits.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Change, Edit, GroupId, Maze, MazeError, Tick, Tile};
use crate::geometry::{Cell, Grid, Size, polygon};
use crate::recording::{Patch, Placement, Recorded, Surface};

/// The cells that a level's shapes may cover, counting each as often as it is covered.
const MOST_COVERED: usize = 200_000_000;
const MOST_CHANGES: usize = 1_000_000;

impl Maze {
    /// Attaches, replaces or removes a recording as [`Self::set_recording`] does. What its game changed
    /// of the walls after the first tick becomes timed edits, in place of those of the recording before.
    pub fn play(&mut self, recorded: Option<Recorded>) -> Result<(), MazeError> {
        let level = |recorded: &Recorded| {
            (recorded.recording.extras.patches.clone(), recorded.placement, recorded.clock())
        };
        if self.recording().map(level) == recorded.as_ref().map(level) {
            return self.set_recording(recorded);
        }
        let new = recorded.as_ref().map_or(Ok(Vec::new()), |new| self.wall_changes_in(new))?;
        let old = self.recording().map_or(Ok(Vec::new()), |old| self.wall_changes_in(old))?;
        self.set_recording(recorded)?;
        let key = |edit: &Edit| edit.change.tile().map(|(cell, _)| (edit.tick, cell));
        let stale: BTreeSet<_> = old.iter().chain(&new).filter_map(key).collect();
        self.level.edits.retain(|edit| key(edit).is_none_or(|key| !stale.contains(&key)));
        self.level.edits.extend(new);
        self.level.edits.sort_by_key(|edit| edit.tick);
        if let Some(recorded) = self.recording.clone().filter(|_| !self.has_way_out()) {
            self.add_recorded_exits(&recorded)?;
        }
        Ok(())
    }

    /// Draws the walls of a recording's first tick, and takes its game's name.
    pub(super) fn lay_recorded_level(&mut self, recorded: &Recorded) -> Result<(), MazeError> {
        let (size, start) = (self.size(), recorded.recording.times()[0]);
        let tiles = Arc::make_mut(&mut self.level.tiles);
        for_each_cell(
            recorded,
            size,
            |time| time <= start,
            |_, surface, cell| {
                tiles.set(cell, tile_of(surface));
            },
        )?;
        self.set_name(recorded.recording.extras.name.as_deref().unwrap_or_default());
        Ok(())
    }

    /// Whether it plays a recording on a mesh, or on shapes that the game sent.
    pub fn is_game_level(&self) -> bool {
        self.recording().is_some_and(|recorded| {
            self.placed_mesh().is_some() || !recorded.recording.extras.patches.is_empty()
        })
    }

    /// Whether its walls are just those that its recording's game sent.
    pub(crate) fn is_recorded_level(&self) -> bool {
        let has_walls = |recorded: &&Recorded| {
            let patches = recorded.recording.extras.patches.read();
            patches.iter().any(|patch| patch.1.surface == Surface::Wall)
        };
        self.recording().filter(has_walls).is_some_and(|recorded| {
            let mut bare = Self::new(Grid::filled(self.size(), Tile::Floor));
            bare.lay_recorded_level(recorded).is_ok()
                && bare.level.tiles == self.level.tiles
                && !self.has_shapes()
                && self.wall_changes_in(recorded).is_ok_and(|edits| edits == self.level.edits)
        })
    }

    fn add_recorded_exits(&mut self, recorded: &Recorded) -> Result<(), MazeError> {
        let mut exits = BTreeSet::new();
        for_each_cell(
            recorded,
            self.size(),
            |_| true,
            |_, surface, cell| {
                exits.extend((surface == Surface::Exit).then_some(cell));
            },
        )?;
        exits.retain(|&cell| self.level.tiles.is_floor(cell));
        exits.into_iter().try_for_each(|cell| self.add_exit(GroupId::FIRST, cell))
    }

    fn wall_changes_in(&self, recorded: &Recorded) -> Result<Vec<Edit>, MazeError> {
        // Shapes have no height, so they cannot say what is in the way on a mesh that the game also sent.
        if recorded.recording.extras.has_mesh() {
            return Ok(Vec::new());
        }
        let (start, clock) = (recorded.recording.times()[0], recorded.clock());
        let (mut tiles, mut edits) = (Arc::clone(&self.level.tiles), Vec::new());
        for_each_cell(
            recorded,
            self.size(),
            |time| time > start,
            |time, surface, cell| {
                let tile = tile_of(surface);
                if tiles.get(cell) != Some(tile) && edits.len() <= MOST_CHANGES {
                    Arc::make_mut(&mut tiles).set(cell, tile);
                    let change = if tile == Tile::Wall { Change::Wall } else { Change::Floor };
                    edits.push(Edit::new(clock.tick_of(time).round() as Tick, change(cell)));
                }
            },
        )?;
        let too_many = MazeError::TooMany { what: "wall changes from a game", limit: MOST_CHANGES };
        Some(edits).filter(|edits| edits.len() <= MOST_CHANGES).ok_or(too_many)
    }
}

fn tile_of(surface: Surface) -> Tile {
    if surface == Surface::Wall { Tile::Wall } else { Tile::Floor }
}

/// Goes through the patches of the times that are wanted, in order.
fn for_each_cell(
    recorded: &Recorded,
    size: Size,
    is_wanted: impl Fn(f64) -> bool,
    mut visit: impl FnMut(f64, Surface, Cell),
) -> Result<(), MazeError> {
    let mut covered = 0;
    for (time, patch) in recorded.recording.extras.patches.read().iter() {
        if is_wanted(*time) {
            let cells = cells_of(patch, recorded.placement, size);
            covered += cells.len();
            cells.into_iter().for_each(|cell| visit(*time, patch.surface, cell));
        }
        if covered > MOST_COVERED {
            return Err(MazeError::TooMany {
                what: "cells under a game's shapes",
                limit: MOST_COVERED,
            });
        }
    }
    Ok(())
}

/// Those whose centres it covers. A shape that is thinner than a cell still takes the cells that it
/// passes through.
fn cells_of(patch: &Patch, placement: Placement, size: Size) -> Vec<Cell> {
    let corners: Vec<_> = patch.outline().into_iter().map(|at| placement.to_cells(at)).collect();
    let mut cells: Vec<_> = polygon::covered_cells(&corners, size).collect();
    cells.extend(polygon::cells_between_centres(&corners, size));
    let mean = |axis: usize| corners.iter().map(|at| at[axis]).sum::<f64>() / corners.len() as f64;
    let middle = Cell::containing([0, 1].map(|axis| mean(axis) as f32).into());
    cells.extend((cells.is_empty() && size.contains(middle)).then_some(middle));
    cells
}
