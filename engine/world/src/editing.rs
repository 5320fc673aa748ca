//! Adding, changing and removing maps. An edit that fails leaves the world as it was.

use std::collections::HashSet;
use std::sync::Arc;

use jamscope_engine::geometry::{Cell, Rect};
use jamscope_engine::maze::Maze;

use crate::links::mend_links;
use crate::map::check_limits;
use crate::rework::Removed;
use crate::{
    Item, Journey, Lock, MOST_MAPS, Map, MapId, MapSource, PortalId, RoomPlace, Start, World,
    WorldError, check_position,
};

/// The cells left clear between added maps and those that are there.
const GAP: i32 = 12;

impl World {
    /// A world of one map with no portals, which is a copy of a maze.
    pub fn of_maze(id: &str, mut maze: Maze) -> Result<Self, WorldError> {
        maze.unlink();
        let source = MapSource {
            key: id.into(),
            maze: Some(maze.into()),
            explored: true,
            ..Default::default()
        };
        let maps = vec![(Map::new(source)?, Some(Cell::new(0, 0)))];
        let mut world = Self::of_maps(0, maps, RoomPlace::default())?;
        world.starts_anywhere = true;
        Ok(world)
    }

    /// Adds another world's maps and the links between them, on the first free ground from a cell
    /// eastwards. An id that is taken gets a number, and so does a single map's name.
    /// It returns the first of the new maps.
    pub fn add_maps(&mut self, other: &Self, near: Cell) -> Result<MapId, WorldError> {
        if self.maps().len() + other.maps().len() > MOST_MAPS {
            return Err(WorldError::MapCount { limit: MOST_MAPS });
        }
        let block =
            other.maps().map(|(id, _)| other.bounds(id)).fold(other.bounds(MapId(0)), Rect::union);
        let corner = self.free_ground(block, near);
        let first = self.maps().len() as u32;
        let mut taken: HashSet<_> = self.maps().map(|(_, map)| map.key().to_owned()).collect();
        let mut rework = self.rework_layout();
        for (id, map) in other.maps() {
            let mut map = Map::clone(map);
            let numbered = (2..).map(|number| format!("{}-{number}", map.key()));
            let key =
                [map.key().into()].into_iter().chain(numbered).find(|key| !taken.contains(key));
            map.source_mut().key = key.unwrap_or_default();
            taken.insert(map.key().into());
            if other.maps().len() == 1
                && let Some(name) = self.name_in_place_of(map.name())
            {
                map.source_mut().name = name;
            }
            let links = map.portals.iter_mut().filter_map(|portal| portal.link.as_mut());
            links.for_each(|link| link.map.0 += first);

            let at = other.bounds(id).min;
            let position = Cell::new(at.x - block.min.x + corner.x, at.y - block.min.y + corner.y);
            check_position(map.key(), Some(position))?;
            rework.positions.iter_mut().for_each(|positions| positions.push(Some(position)));
            rework.maps.push(map.into());
        }
        mend_links(&mut rework.maps);
        self.adopt(rework);
        Ok(MapId(first))
    }

    /// A name with a number after it, if some map has the name itself.
    pub(crate) fn name_in_place_of(&self, name: &str) -> Option<String> {
        let is_taken = |name: &str| self.maps().any(|(_, map)| map.name() == name);
        let mut numbered = (2..).map(|number| format!("{name} {number}"));
        is_taken(name).then(|| numbered.find(|name| !is_taken(name)))?
    }

    /// The top-left corner for a block of maps.
    fn free_ground(&self, block: Rect, near: Cell) -> Cell {
        let [x, y] = [near.x, near.y].map(|value| value.clamp(-1 << 24, 1 << 24));
        let mut corner = Cell::new(x - block.width() / 2, y - block.height() / 2);
        loop {
            let wanted = Rect::new(corner, block.width(), block.height()).grown(GAP);
            let taken = self.maps_near(wanted).into_iter().map(|map| self.bounds(map));
            match taken.filter(|bounds| bounds.overlaps(wanted)).map(|bounds| bounds.max.x).max() {
                Some(east) => corner.x = east + GAP,
                None => return corner,
            }
        }
    }

    /// Removes a map and its pins. The portals that led to it stay, unlinked.
    pub fn remove_map(&mut self, id: MapId) -> Result<(), WorldError> {
        self.check_map(id)?;
        if self.maps().len() == 1 {
            return Err(WorldError::MapCount { limit: MOST_MAPS });
        }
        let mut rework = self.rework_layout();
        self.portals_of(id).for_each(|portal| rework.unlink(portal));
        rework.maps.remove(id.index());
        rework.positions.iter_mut().for_each(|positions| _ = positions.remove(id.index()));
        rework.note_removal(Removed::Map(id));
        self.adopt(rework);
        Ok(())
    }

    /// Puts a map's top-left corner at a cell of the mega map, even if it then overlaps another.
    pub fn move_map(&mut self, id: MapId, position: Cell) -> Result<(), WorldError> {
        check_position(self.check_map(id)?.key(), Some(position))?;
        if position != self.bounds(id).min {
            let mut rework = self.rework_layout();
            rework
                .positions
                .iter_mut()
                .for_each(|positions| positions[id.index()] = Some(position));
            self.adopt(rework);
        }
        Ok(())
    }

    /// Moves a map to another storey.
    pub fn set_floor(&mut self, id: MapId, floor: i32) -> Result<(), WorldError> {
        self.relabel(id, |source| source.floor = floor)
    }

    /// Changes what a map is called. Its id stays.
    pub fn rename_map(&mut self, id: MapId, name: &str) -> Result<(), WorldError> {
        self.relabel(id, |source| source.name = name.into())
    }

    pub fn set_items(&mut self, id: MapId, items: Vec<Item>) -> Result<(), WorldError> {
        self.relabel(id, |source| source.items = items)
    }

    pub fn set_lock(&mut self, portal: PortalId, lock: Lock) -> Result<(), WorldError> {
        self.check_portal(portal)?;
        let mut rework = self.rework();
        rework.maps[portal.map.index()] = self[portal.map]
            .rebuilt(|source| source.portals[portal.index as usize].lock = lock)?
            .into();
        self.adopt(rework);
        Ok(())
    }

    fn relabel(
        &mut self,
        id: MapId,
        change: impl FnOnce(&mut MapSource),
    ) -> Result<(), WorldError> {
        let key = self.check_map(id)?.key().to_owned();
        let mut rework = self.rework();
        let source = rework.map_mut(id).source_mut();
        change(source);
        check_limits(source).map_err(|fault| WorldError::BadMap { key, fault })?;
        self.adopt(rework);
        Ok(())
    }

    /// Stores a map as this maze. Its rooms and doors follow the walls at tick 0, and a new
    /// name renames it. A map that follows a file cannot be changed so.
    pub fn set_maze(&mut self, id: MapId, maze: Arc<Maze>) -> Result<(), WorldError> {
        let old = self.check_map(id)?;
        if let Some(file) = old.source_file() {
            return Err(WorldError::FollowsSource {
                key: old.key().into(),
                path: file.path.clone(),
            });
        }
        let is_renamed = maze.name() != old.maze().name();
        let name = if is_renamed { maze.name() } else { &old.source().name }.to_owned();
        let with = |maze| old.rebuilt(|source| (source.name, source.maze) = (name.clone(), maze));
        let new = match with(None).ok().filter(|generated| generated.maze() == maze) {
            Some(unedited) => unedited,
            None => with(Some(maze))?,
        };
        let mut rework =
            if new.size() == old.size() { self.rework() } else { self.rework_layout() };
        rework.maps[id.index()] = new.into();
        self.adopt(rework);
        Ok(())
    }

    /// Moves the start, and begins a new journey there.
    pub fn set_start(&mut self, start: Start) -> Result<(), WorldError> {
        self.check_start(start)?;
        match start {
            _ if start == self.start() => {}
            Start::Map(map) => self.start_anywhere_in(map),
            Start::Room(place) => {
                (self.journey, self.starts_anywhere) = (Journey::starting_in(place), false);
            }
        }
        Ok(())
    }

    pub(crate) fn check_start(&self, start: Start) -> Result<(), WorldError> {
        match start {
            Start::Map(map) => self.check_map(map).map(drop),
            Start::Room(place) => self.check_place(place),
        }
    }

    /// The explorer must stand in some room, and takes one that has a way out.
    pub fn start_anywhere_in(&mut self, map: MapId) {
        let way_out = self.portals_of(map).find(|&portal| self.arrival(portal).is_some());
        let portal = way_out.or(self.portals_of(map).next());
        let place = portal
            .map_or(RoomPlace { map, ..RoomPlace::default() }, |portal| self.place_of(portal));
        (self.journey, self.starts_anywhere) = (Journey::starting_in(place), true);
    }
}
