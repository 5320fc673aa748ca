//! Whole levels from a seed.

use super::{caves, corridors, rooms};
use crate::fields::DistanceField;
use crate::geometry::{Grid, Random, Rect, Size};
use crate::maze::{GroupId, Maze, Spawner, Tile, Wave};

const CROWD: u32 = 120;
const CROWD_INTERVAL_MS: u32 = 100;

/// A kind of level to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// One walled room with nothing in it.
    Empty,
    /// Winding corridors, one cell wide, with a few loops.
    Maze,
    /// Rectangular rooms, joined by doors.
    Rooms,
    /// Rounded caverns.
    Caves,
}

/// A level with a wall round it, whose floor is all of one piece. Unless it is empty, it has a spawner
/// and, far from that, an exit.
pub fn generate(layout: Layout, size: Size, seed: u64) -> Maze {
    let (mut tiles, random) = (Grid::filled(size, Tile::Wall), &mut Random::new(seed, 0));
    let inside = Rect::of(size).grown(if size.width().min(size.height()) < 3 { 0 } else { -1 });
    match layout {
        Layout::Empty => inside.cells().for_each(|cell| tiles.set(cell, Tile::Floor)),
        Layout::Maze => corridors::carve(&mut tiles, inside, random),
        Layout::Rooms => rooms::carve(&mut tiles, inside, random),
        Layout::Caves => caves::carve(&mut tiles, inside, random),
    }
    let mut maze = Maze::new(tiles);
    maze.settings_mut().seed = seed;
    if layout != Layout::Empty {
        furnish(&mut maze);
    }
    maze
}

fn furnish(maze: &mut Maze) -> Option<()> {
    let exit = maze
        .size()
        .cells()
        .filter(|&cell| maze.tiles().is_floor(cell))
        .max_by_key(|cell| cell.x + cell.y)?;
    maze.add_exit(GroupId::FIRST, exit).ok()?;
    let field = DistanceField::of(maze, GroupId::FIRST, 0).ok()?;
    let start = maze.size().cells().max_by_key(|&cell| field.get(cell))?;
    let wave = Wave { interval_ms: CROWD_INTERVAL_MS, ..Wave::new(GroupId::FIRST, CROWD) };
    maze.add_spawner(Spawner::new(start, vec![wave])).ok()
}
