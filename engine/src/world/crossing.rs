//! A map as a maze, with a crowd that crosses it.

use std::sync::Arc;

use super::Map;
use crate::{
    grid::{Grid, Rect, Size},
    maze::{GroupId, Maze, MazeError, Spawner, Wave},
};

/// Enough, and fast enough, that a corridor one cell wide cannot keep up.
const CROWD: Wave = Wave { count: 120, interval_ms: 125, ..Wave::new(GroupId::FIRST, 0) };

impl Map {
    /// The map as a maze. Unless it is stored with a crowd or exits of its own, agents come in at
    /// its first portal and leave by the one farthest from there. With one portal, they start in the
    /// farthest room and leave by it.
    pub fn maze(&self) -> Arc<Maze> {
        let mut maze = match self.stored_maze() {
            Some(stored) if self.seed().is_some() || stored.has_crowd() || stored.has_way_out() => {
                return Arc::clone(stored);
            }
            Some(stored) => Maze::clone(stored),
            None => Maze::new(Grid::clone(&self.cells())),
        };
        maze.set_name(self.name());
        // A room that is all wall has nowhere to spawn; its map still opens.
        _ = self.add_crowd(&mut maze);
        Arc::new(maze)
    }

    fn add_crowd(&self, maze: &mut Maze) -> Result<(), MazeError> {
        let Some(first) = self.portals().first().map(|portal| portal.area) else { return Ok(()) };
        let distance = |area: &Rect| area.middle().steps_to(first.middle());
        let other_portals = self.portals()[1..].iter().map(|portal| portal.area);
        let rooms = self.rooms().iter().map(|room| Rect::new(room.anchor, 1, 1).grown(1));
        let (entrance, exit) = match other_portals.max_by_key(distance) {
            Some(farthest) => (first, farthest),
            None => (rooms.max_by_key(distance).unwrap_or(first), first),
        };
        for cell in exit.cells() {
            if maze.tiles().is_floor(cell) {
                maze.add_exit(GroupId::FIRST, cell)?;
            }
        }
        let size = Size::new(entrance.width() as u64, entrance.height() as u64).ok();
        maze.add_spawner(match size.filter(|_| entrance.fits_in(maze.size())) {
            Some(size) => Spawner { size, ..Spawner::new(entrance.min, vec![CROWD]) },
            None => Spawner::new(entrance.middle(), vec![CROWD]),
        })
    }
}
