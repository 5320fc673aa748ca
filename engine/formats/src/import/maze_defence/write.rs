//! From a maze back to a line. A line holds only towers, so every wall must be a part of one.

use jamscope_engine::geometry::{Cell, Rect};
use jamscope_engine::maze::Maze;

use super::board::{Board, TOWER_SIDE};
use super::line::DefenceLine;

/// Why a maze cannot be written as a Maze Defence line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LineError(String);

/// The Maze Defence line of a maze that came from one. Any block of 4 × 4 walls counts as a tower.
///
/// It fails unless the game would make the same walls of it. Exits and spawners are the game's own.
pub fn maze_defence_line(maze: &Maze) -> Result<String, LineError> {
    line(maze).map(|line| line.to_string()).map_err(LineError)
}

fn line(maze: &Maze) -> Result<DefenceLine, String> {
    let tiles = maze.defence_tiles.ok_or("the maze is not from Maze Defence")?;
    let (size, side) = (maze.size(), tiles.cells_per_tile);
    let extent = [size.width().saturating_sub(2), size.height().saturating_sub(3)]
        .map(|cells| (cells / side).max(1));
    if Board::size(extent, side) != Ok(size) {
        return Err(format!(
            "the maze is {size}, and the game's is a multiple of {side} cells with 2 more columns and 3 more rows"
        ));
    }
    let (mut board, mut towers, walls) = (Board::new(size, side), Vec::new(), maze.walls_at(0));
    if let Some(cell) = size.cells().find(|&cell| walls.is_floor(cell) && board.tiles.is_wall(cell))
    {
        return Err(format!("{cell} is floor, and in the game it is always a wall"));
    }
    // The first cell of a block in reading order is its top-left one.
    let known = maze
        .towers()
        .iter()
        .filter(|tower| tower.area() == Rect::new(tower.at, TOWER_SIDE, TOWER_SIDE));
    for at in known.map(|tower| tower.at).chain(size.cells()) {
        if walls.is_floor(at) || board.tiles.is_wall(at) {
            continue;
        } else if !Rect::new(at, TOWER_SIDE, TOWER_SIDE)
            .cells()
            .all(|cell: Cell| walls.is_wall(cell))
        {
            return Err(format!(
                "the wall at {at} does not start a block of {TOWER_SIDE} × {TOWER_SIDE} cells, which a tower is"
            ));
        }
        match board.build(at).map_err(|cause| cause.to_string())? {
            Some(misfit) => return Err(format!("the game would skip the tower at {at}: {misfit}")),
            None => towers.push(at),
        }
    }
    Ok(DefenceLine { extent, tiles, towers })
}
