//! A map as a maze, with a crowd that crosses it.

use std::{collections::BTreeSet, sync::Arc};

use super::PortalDirection;
use super::{Map, Portal, RoomId};
use crate::{
    grid::{Grid, Rect, Size},
    maze::{GroupId, Maze, MazeError, Spawner, Wave},
};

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

    fn rooms_reached_from(&self, start: RoomId) -> BTreeSet<RoomId> {
        let (mut reached, mut ahead) = (BTreeSet::from([start]), vec![start]);
        while let Some(room) = ahead.pop() {
            ahead.extend(
                self.rooms()[room.0 as usize].neighbours().filter(|&next| reached.insert(next)),
            );
        }
        reached
    }

    fn add_crowd(&self, maze: &mut Maze) -> Result<(), MazeError> {
        let leads_on = |portal: &&Portal| {
            let reached = self.rooms_reached_from(portal.room);
            let is_way_out = |other: &Portal| {
                other.leads_out() && !std::ptr::eq(other, *portal) && reached.contains(&other.room)
            };
            portal.direction != PortalDirection::Out && self.portals().iter().any(is_way_out)
        };
        let Some(start) = self.portals().iter().find(leads_on).or(self.portals().first()) else {
            return Ok(());
        };
        let (first, reached) = (start.area, self.rooms_reached_from(start.room));
        let distance = |area: &Rect| area.middle().steps_to(first.middle());
        let others = self.portals().iter().filter(|other| {
            other.leads_out() && !std::ptr::eq(*other, start) && reached.contains(&other.room)
        });
        let other_portals = others.map(|portal| portal.area);
        let rooms = reached
            .iter()
            .map(|room| Rect::new(self.rooms()[room.0 as usize].anchor, 1, 1).grown(1));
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
