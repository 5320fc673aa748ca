//! A map as a maze, with a crowd that crosses it.

use std::sync::Arc;

use jamscope_engine::geometry::{Grid, Rect, Size};
use jamscope_engine::maze::{GroupId, Maze, MazeError, Spawner, Wave};

use crate::{Map, Portal, PortalDirection};

/// The test crowd is large and fast enough that a corridor one cell wide cannot keep up.
const CROWD: Wave = Wave { count: 120, interval_ms: 125, ..Wave::new(GroupId::FIRST, 0) };

impl Map {
    /// The map as a maze. Unless it is stored with a crowd or exits of its own, agents come in at
    /// its first portal that has a way to another, and leave by the farthest such. With none, they start
    /// in the farthest room and leave by the first portal.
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

    /// The portals that a walker can leave by, having come in at one.
    fn ways_on<'a>(&'a self, from: &'a Portal) -> impl Iterator<Item = &'a Portal> {
        self.portals().iter().filter(move |&other| {
            other.leads_out()
                && !other.is_in_wall
                && other.kind.door().is_none()
                && !std::ptr::eq(other, from)
                && self.open_part_of(other.room) == self.open_part_of(from.room)
        })
    }

    fn add_crowd(&self, maze: &mut Maze) -> Result<(), MazeError> {
        let leads_on = |portal: &&Portal| {
            portal.direction != PortalDirection::Out && self.ways_on(portal).next().is_some()
        };
        let mut on_floor = self
            .portals()
            .iter()
            .filter(|portal| !portal.is_in_wall && portal.kind.door().is_none());
        let Some(start) = on_floor.clone().find(leads_on).or(on_floor.next()) else {
            return Ok(());
        };
        let first = start.area;
        let distance = |area: &Rect| area.middle().steps_to(first.middle());
        let other_portals = self.ways_on(start).map(|portal| portal.area);
        let rooms = (self.rooms_with_ids())
            .filter(|&(id, _)| self.open_part_of(id) == self.open_part_of(start.room))
            .map(|(_, room)| Rect::new(room.anchor, 1, 1).grown(1));
        let (entrance, exit) = match other_portals.max_by_key(distance) {
            Some(farthest) => (first, farthest),
            None if !start.leads_out() => (first, rooms.max_by_key(distance).unwrap_or(first)),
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
