use std::{ops::Index, sync::Arc};

use super::{
    Journey, Map, MapId, Place, Portal, PortalId, Room, RoomId, WorldError, growth::MapNames,
    layout::MapLayout, plot::PLOT,
};
use crate::{grid::Rect, maze::Maze};

pub(crate) const MOST_MAPS: usize = 100_000;

/// A room marked to come back to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pin {
    /// What the designer calls it.
    pub name: String,
    /// The room.
    pub place: Place,
}

/// Maps joined by portals, and one explorer's journey through them.
///
/// Index it by a [`MapId`], [`Place`] or [`PortalId`]; as with a slice, one that it lacks panics.
#[derive(Clone, Debug, PartialEq)]
pub struct World {
    name: String,
    seed: u64,
    pub(super) journey: Journey,
    pins: Vec<Pin>,
    /// The maps are shared between copies, most of which differ only in their journeys, and
    /// compared last.
    pub(super) map_set: Arc<MapSet>,
}

/// The maps, and what is worked out from all of them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct MapSet {
    pub maps: Vec<Arc<Map>>,
    pub layout: MapLayout,
    pub names: MapNames,
    /// The maps with a link so long that it can cross a view with neither end near it.
    far_linked: Vec<MapId>,
    floors: (i32, i32),
}

impl MapSet {
    fn of(maps: Vec<Arc<Map>>) -> Self {
        let mut map_set = Self { layout: MapLayout::of(&maps), maps, ..Self::default() };
        (0..map_set.maps.len() as u32).for_each(|id| map_set.note(MapId(id)));
        map_set
    }

    /// Adds a map at the end, with its first portals linked to these.
    pub fn add(&mut self, mut map: Map, links: &[PortalId]) -> Result<MapId, WorldError> {
        if self.maps.len() >= MOST_MAPS {
            return Err(WorldError::MapCount { limit: MOST_MAPS });
        }
        let id = MapId(self.maps.len() as u32);
        for (index, &link) in (0..).zip(links) {
            map.portals[index as usize].link = Some(link);
            let other = Arc::make_mut(&mut self.maps[link.map.index()]);
            other.portals[link.index as usize].link = Some(id.portal(index));
        }
        self.maps.push(Arc::new(map));
        self.layout.place(id, &self.maps);
        self.note(id);
        Ok(id)
    }

    fn note(&mut self, id: MapId) {
        let map = &self.maps[id.index()];
        self.names.note(map);
        self.floors = (self.floors.0.min(map.floor()), self.floors.1.max(map.floor()));
        let near = self.bounds(id).grown(PLOT);
        for link in map.portals().iter().filter_map(|portal| portal.link) {
            if link.map < id && !near.overlaps(self.bounds(link.map)) {
                self.far_linked.extend([link.map, id]);
            }
        }
    }

    fn bounds(&self, map: MapId) -> Rect {
        self.layout.bounds(map).expect("every map of a world is placed")
    }
}

impl World {
    /// A world of maps whose links have been checked to go both ways.
    pub(crate) fn of_maps(
        seed: u64,
        maps: Vec<(Map, Vec<Option<PortalId>>)>,
        start: Place,
    ) -> Result<Self, WorldError> {
        if !(1..=MOST_MAPS).contains(&maps.len()) {
            return Err(WorldError::MapCount { limit: MOST_MAPS });
        }
        let linked = maps.into_iter().map(|(mut map, links)| {
            map.portals.iter_mut().zip(links).for_each(|(portal, link)| portal.link = link);
            Arc::new(map)
        });
        let map_set = Arc::new(MapSet::of(linked.collect()));
        let journey = Journey::starting_in(start);
        let world = Self { name: String::new(), seed, map_set, journey, pins: Vec::new() };
        world.check_place(start)?;
        Ok(world)
    }

    /// What the designer calls the world. It may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Renames the world.
    pub fn set_name(&mut self, name: impl Into<String>) {
        self.name = name.into();
    }

    /// What new maps are generated from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Every map that exists so far, explored or not.
    pub fn maps(&self) -> impl ExactSizeIterator<Item = (MapId, &Arc<Map>)> {
        self.map_set.maps.iter().enumerate().map(|(index, map)| (MapId(index as u32), map))
    }

    /// A map, if the world has it.
    pub fn map(&self, id: MapId) -> Option<&Arc<Map>> {
        self.map_set.maps.get(id.index())
    }

    /// The map with this id in files.
    pub fn find(&self, key: &str) -> Option<MapId> {
        self.maps().find(|(_, map)| map.key() == key).map(|(id, _)| id)
    }

    /// Where a map lies on the mega map, in cells. It panics for one that the world lacks.
    pub fn bounds(&self, map: MapId) -> Rect {
        self.map_set.bounds(map)
    }

    /// The lowest and highest floor, with the ground among them.
    pub fn floors(&self) -> (i32, i32) {
        self.map_set.floors
    }

    /// In order, the maps that lie in an area or have a link across it, and a few more. The cost
    /// follows the area, not the world.
    pub fn maps_near(&self, area: Rect) -> Vec<MapId> {
        let near = self.map_set.layout.maps_near(area.grown(PLOT));
        let mut maps: Vec<_> = near.chain(self.map_set.far_linked.iter().copied()).collect();
        maps.sort_unstable();
        maps.dedup();
        maps
    }

    /// The explorer's steps and orders.
    pub fn journey(&self) -> &Journey {
        &self.journey
    }

    /// The pins, whether or not their rooms have been explored.
    pub fn pins(&self) -> &[Pin] {
        &self.pins
    }

    /// Pins a room, or renames its pin.
    pub fn add_pin(&mut self, place: Place, name: impl Into<String>) -> Result<(), WorldError> {
        self.check_place(place)?;
        let name = name.into();
        match self.pins.iter_mut().find(|pin| pin.place == place) {
            Some(pin) => pin.name = name,
            None => self.pins.push(Pin { name, place }),
        }
        Ok(())
    }

    /// Removes a room's pin, and says whether it had one.
    pub fn remove_pin(&mut self, place: Place) -> bool {
        self.pins.extract_if(.., |pin| pin.place == place).count() > 0
    }

    /// Stores a map as this maze. Its rooms and doors follow the walls at tick 0, and a new
    /// name renames it.
    pub fn set_maze(&mut self, id: MapId, maze: Arc<Maze>) -> Result<(), WorldError> {
        let old = Arc::clone(self.map(id).ok_or(WorldError::Unknown("map"))?);
        let is_renamed = maze.name() != old.maze().name();
        let name = if is_renamed { maze.name() } else { &old.source().name }.to_owned();
        let generated = old.with_maze(&name, None).ok();
        let new = match generated.filter(|map| map.maze() == maze) {
            Some(unedited) => unedited,
            None => old.with_maze(&name, Some(maze))?,
        };
        // Rooms that a wall has split or a door has joined are found again by their anchors.
        let moved = |place: &mut Place| {
            if place.map == id {
                let anchor = old.rooms()[place.room.0 as usize].anchor;
                let same = Some(place.room).filter(|room| (room.0 as usize) < new.rooms().len());
                place.room = new.room_at(anchor).or(same).unwrap_or(RoomId(0));
            }
        };
        self.pins.iter_mut().for_each(|pin| moved(&mut pin.place));
        let journey = self.journey.clone();

        let map_set = Arc::make_mut(&mut self.map_set);
        map_set.maps[id.index()] = Arc::new(new.clone());
        if is_renamed || new.size() != old.size() {
            *map_set = MapSet::of(std::mem::take(&mut map_set.maps));
        }
        self.retrace(&journey, moved);
        Ok(())
    }

    pub(super) fn check_place(&self, place: Place) -> Result<(), WorldError> {
        let map = self.map(place.map).ok_or(WorldError::Unknown("map"))?;
        map.rooms().get(place.room.0 as usize).map(drop).ok_or(WorldError::Unknown("room"))
    }

    pub(super) fn check_portal(&self, portal: PortalId) -> Result<&Portal, WorldError> {
        let map = self.map(portal.map).ok_or(WorldError::Unknown("map"))?;
        map.portals().get(portal.index as usize).ok_or(WorldError::Unknown("portal"))
    }

    /// The room that a portal is in. It panics for one that the world lacks.
    pub fn place_of(&self, portal: PortalId) -> Place {
        portal.map.room(self[portal].room)
    }
}

impl Index<MapId> for World {
    type Output = Map;

    fn index(&self, id: MapId) -> &Map {
        &self.map_set.maps[id.index()]
    }
}

impl Index<Place> for World {
    type Output = Room;

    fn index(&self, place: Place) -> &Room {
        &self[place.map].rooms()[place.room.0 as usize]
    }
}

impl Index<PortalId> for World {
    type Output = Portal;

    fn index(&self, portal: PortalId) -> &Portal {
        &self[portal.map].portals()[portal.index as usize]
    }
}

impl World {
    /// About how much memory it holds that a clone of it, changed into `other`, no longer shares.
    pub fn bytes_apart_from(&self, other: &Self) -> usize {
        /// What the journey's lists and indexes take for a tick, and the layout's for a map.
        const ENTRY_BYTES: usize = 64;
        let journey = self.journey.last_tick() as usize * ENTRY_BYTES;
        if Arc::ptr_eq(&self.map_set, &other.map_set) {
            return journey;
        }
        let mazes = self.maps().filter_map(|(id, map)| {
            let own = map.stored_maze()?;
            let theirs = other.map(id).and_then(|map| map.stored_maze());
            Some(theirs.map_or(own.size().area(), |theirs| {
                if Arc::ptr_eq(own, theirs) { 0 } else { own.bytes_apart_from(theirs) }
            }))
        });
        journey + self.maps().len() * ENTRY_BYTES + mazes.sum::<usize>()
    }
}
