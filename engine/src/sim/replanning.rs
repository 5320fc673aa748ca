//! Which wall edits the planners of spread steering put off.
//!
//! Solving a large maze's fields or building its mesh takes as long as many ticks. So in a stream of edits
//! they take in the small ones together, as a game's planner does. Bodies meet every wall from its tick.

use std::{collections::BTreeSet, ops::Range, sync::Arc};

use crate::{
    grid::{Cell, Direction, Grid, Rect},
    maze::{Edit, Group, Maze, Number, Steering, Tick, Tile},
};

/// A maze's plan stands for at most a tick for each so many cells, so a small one puts nothing off.
const CELLS_A_TICK: usize = 4096;
/// More changes than this in one tick are not small.
const MOST_CELLS: usize = 4;
/// A small change has a way round within so many cells.
const WAY_ROUND: i32 = 2;

/// Ticks on which the planners go by the walls of an earlier one.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Lag {
    pub planned_at: Tick,
    pub ticks: Range<Tick>,
}

/// They are in order. Whether a tick lags depends on no later edit.
pub(super) fn lags(maze: &Maze) -> Vec<Lag> {
    let settings = maze.settings();
    let longest = settings.get(Number::ReplanMs) as Tick / settings.tick_ms();
    let interval = longest.min((maze.size().area() / CELLS_A_TICK) as Tick);
    // Which ways are open must show in the cells.
    let fits_cells =
        maze.groups().iter().all(|group| maze.radius_of(group) <= 0.5) && !maze.has_shapes();
    let spreads = settings.model.has_discs() && settings.steering == Steering::Spread;
    if !spreads || !fits_cells || interval < 2 || maze.edits().is_empty() || maze.has_legs() {
        return Vec::new();
    }
    let (start, mut walls) = (maze.as_at(0), Arc::unwrap_or_clone(maze.walls_at(0)));
    let exits = BTreeSet::from_iter(start.groups().iter().flat_map(Group::exits));
    let is_special = |cell: Cell| {
        let covers = |area: Rect| area.contains(cell);
        exits.contains(&cell)
            || settings.exit_row && cell.y + 1 == maze.size().height() as i32
            || maze.spawners().any(|spawner| {
                covers(Rect::new(
                    spawner.at,
                    spawner.size.width() as i32,
                    spawner.size.height() as i32,
                ))
            })
            || start
                .barricades()
                .iter()
                .copied()
                .chain(start.towers().iter().map(|tower| tower.area()))
                .any(covers)
    };

    let (mut lags, mut planned_at) = (Vec::<Lag>::new(), None);
    let timed = Vec::from_iter(
        maze.edits().iter().filter(|edit| edit.tick > 0 && edit.change.agent().is_none()),
    );
    for edits in timed.chunk_by(|a, b| a.tick == b.tick) {
        let tick = edits[0].tick;
        let mut is_small = edits.len() <= MOST_CELLS;
        for (cell, tile) in edits.iter().filter_map(|edit| edit.change.tile()) {
            is_small = is_small
                && (walls.get(cell) == Some(tile)
                    || !is_special(cell) && has_way_round(cell, &walls));
            walls.set(cell, tile);
        }
        let is_of_walls = edits.iter().all(|Edit { change, .. }| change.tile().is_some());
        planned_at =
            planned_at.max(lags.last().map(|lag| lag.ticks.end).filter(|&end| end <= tick));
        let standing =
            planned_at.filter(|&at| at < tick && tick - at < interval && is_small && is_of_walls);
        match (standing, lags.last_mut().filter(|lag| lag.ticks.contains(&tick))) {
            (Some(_), Some(_)) => {}
            (Some(at), None) => {
                lags.push(Lag { planned_at: at, ticks: tick..at.saturating_add(interval) })
            }
            (None, open) => {
                open.into_iter().for_each(|lag| lag.ticks.end = tick);
                planned_at = Some(tick);
            }
        }
        if !is_of_walls {
            break;
        }
    }
    lags
}

/// Whether a cell has floor beside it, all of which is joined nearby without it. Closing or opening it
/// then cuts nobody off and opens no new way.
fn has_way_round(cell: Cell, walls: &Grid<Tile>) -> bool {
    let window = Rect::new(cell, 1, 1).grown(WAY_ROUND);
    let floor_beside = |of: Cell| {
        let beside = Direction::ALL.map(|side| of.neighbour(side)).into_iter();
        beside
            .filter(move |&other| other != cell && window.contains(other) && walls.is_floor(other))
    };
    let (mut open, mut reached) = (Vec::from_iter(floor_beside(cell).take(1)), Vec::new());
    while let Some(next) = open.pop() {
        if !reached.contains(&next) {
            reached.push(next);
            open.extend(floor_beside(next));
        }
    }
    !reached.is_empty() && floor_beside(cell).all(|beside| reached.contains(&beside))
}
