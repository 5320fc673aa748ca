use std::collections::BTreeSet;
use std::ops::Index;
use std::sync::Arc;

use jamscope_engine::geometry::{Cell, Rect};

use crate::growth::MapNames;
use crate::layout::MapLayout;
use crate::links::mend_links;
use crate::locks::LockTable;
use crate::plot::PLOT;
use crate::{
    Biome, Journey, Map, MapId, Portal, PortalDirection, PortalId, Room, RoomPlace, WorldError,
    check_position,
};

pub const MOST_MAPS: usize = 100_000;

/// A room marked to come back to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pin {
    /// What the designer calls it.
    pub name: String,
    /// The room.
    pub place: RoomPlace,
}

/// Where a world is entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// Anywhere in a map, on whichever side of its walls.
    Map(MapId),
    /// In one room.
    Room(RoomPlace),
}

impl Start {
    /// The map that it is in.
    pub fn map(self) -> MapId {
        match self {
            Self::Map(map) | Self::Room(RoomPlace { map, .. }) => map,
        }
    }
}

/// Maps joined by portals, and one explorer's journey through them.
///
/// Index it by a [`MapId`], [`RoomPlace`] or [`PortalId`]; as with a slice, one that it lacks panics.
#[derive(Clone, Debug, PartialEq)]
pub struct World {
    name: String,
    seed: u64,
    pub(crate) journey: Journey,
    /// Whether the start is all of the map that the journey begins in, and not just that room.
    pub starts_anywhere: bool,
    pub(crate) pins: Vec<Pin>,
    /// The maps are shared between copies, most of which differ only in their journeys, and
    /// compared last.
    pub(crate) map_set: Arc<MapSet>,
}

/// The maps, and what is worked out from all of them.
#[derive(Clone, Debug, Default)]
pub(crate) struct MapSet {
    pub maps: Vec<Arc<Map>>,
    pub layout: MapLayout,
    pub names: MapNames,
    pub locks: LockTable,
    /// The maps with a link so long that it can cross a view with neither end near it.
    far_linked: Vec<MapId>,
    floors: (i32, i32),
    /// Whether any map is generated, or has a biome of its own.
    has_wilds: bool,
    has_unexplored: bool,
    has_layouts: bool,
    property_names: BTreeSet<String>,
}

/// An edit leaves most maps shared, and those need no look inside. The other fields follow from these.
impl PartialEq for MapSet {
    fn eq(&self, other: &Self) -> bool {
        let mut pairs = self.maps.iter().zip(&other.maps);
        self.maps.len() == other.maps.len()
            && pairs.all(|(own, theirs)| Arc::ptr_eq(own, theirs) || own == theirs)
            && self.layout == other.layout
    }
}

impl MapSet {
    pub fn of(maps: Vec<Arc<Map>>, layout: MapLayout) -> Self {
        let mut map_set = Self { locks: LockTable::of(&maps), maps, layout, ..Self::default() };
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
            map.set_link(index, Some(link), PortalDirection::BothWays);
            let other = Arc::make_mut(&mut self.maps[link.map.index()]);
            other.set_link(link.index, Some(id.portal(index)), PortalDirection::BothWays);
        }
        self.maps.push(Arc::new(map));
        self.layout.place(id, &self.maps);
        self.note(id);
        Ok(id)
    }

    fn note(&mut self, id: MapId) {
        let map = &self.maps[id.index()];
        self.names.note(map);
        self.has_wilds |= map.seed().is_some() || map.biome() != Biome::default();
        self.has_unexplored |= !map.source().explored;
        self.has_layouts |= map.source().layout.is_some();
        self.property_names.extend(map.source().properties.keys().cloned());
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
    /// A world of maps, each perhaps with a position. Portals that name each other become linked.
    pub fn of_maps(
        seed: u64,
        maps: Vec<(Map, Option<Cell>)>,
        start: RoomPlace,
    ) -> Result<Self, WorldError> {
        if !(1..=MOST_MAPS).contains(&maps.len()) {
            return Err(WorldError::MapCount { limit: MOST_MAPS });
        }
        maps.iter().try_for_each(|(map, position)| check_position(map.key(), *position))?;
        let (mut maps, positions): (Vec<_>, Vec<_>) =
            maps.into_iter().map(|(map, position)| (Arc::new(map), position)).unzip();
        mend_links(&mut maps);
        let layout = MapLayout::of(&maps, &positions);
        let world = Self {
            name: String::new(),
            seed,
            journey: Journey::starting_in(start),
            starts_anywhere: false,
            pins: Vec::new(),
            map_set: MapSet::of(maps, layout).into(),
        };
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

    pub fn given_position(&self, map: MapId) -> Option<Cell> {
        self.map_set.layout.given_position(map)
    }

    /// The maps on the same floor that a map lies across. It panics for one that the world lacks.
    pub fn overlapping(&self, map: MapId) -> Vec<MapId> {
        let mut maps = self.maps_near(self.bounds(map));
        maps.retain(|&other| {
            other != map
                && self[other].floor() == self[map].floor()
                && self.bounds(other).overlaps(self.bounds(map))
        });
        maps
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

    /// Where the journey begins, and what a check sets out from.
    pub fn start(&self) -> Start {
        let place = self.journey.place(0);
        if self.starts_anywhere { Start::Map(place.map) } else { Start::Room(place) }
    }

    pub fn has_locks(&self) -> bool {
        !self.map_set.locks.gates.is_empty() || self.map_set.locks.is_overfull
    }

    /// Whether it was imported or built, and so has no biomes and no generated map.
    pub fn is_authored(&self) -> bool {
        !self.map_set.has_wilds
    }

    /// Whether there is anything for the explorer to discover.
    pub fn has_fog(&self) -> bool {
        self.map_set.has_wilds || self.map_set.has_unexplored
    }

    /// Whether visits and a timeline mean anything in it. In an authored world they do once the explorer moves.
    pub fn has_journey(&self) -> bool {
        self.map_set.has_wilds || self.journey.last_tick() > 0
    }

    /// Whether any map was placed by a layout file.
    pub fn has_layouts(&self) -> bool {
        self.map_set.has_layouts
    }

    /// The names of its maps' properties, in order.
    pub fn property_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.map_set.property_names.iter().map(String::as_str)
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
    pub fn add_pin(&mut self, place: RoomPlace, name: impl Into<String>) -> Result<(), WorldError> {
        self.check_place(place)?;
        let name = name.into();
        match self.pins.iter_mut().find(|pin| pin.place == place) {
            Some(pin) => pin.name = name,
            None => self.pins.push(Pin { name, place }),
        }
        Ok(())
    }

    /// Removes a room's pin, and says whether it had one.
    pub fn remove_pin(&mut self, place: RoomPlace) -> bool {
        self.pins.extract_if(.., |pin| pin.place == place).count() > 0
    }

    /// Whether it is a copy of another world that has at most been given other orders since.
    pub fn differs_only_in_orders(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.map_set, &other.map_set)
            && (&self.name, self.seed, &self.pins) == (&other.name, other.seed, &other.pins)
            && self.start() == other.start()
            && self.journey.steps() == other.journey.steps()
    }

    pub(crate) fn check_map(&self, id: MapId) -> Result<&Arc<Map>, WorldError> {
        self.map(id).ok_or(WorldError::Unknown("map"))
    }

    pub(crate) fn check_place(&self, place: RoomPlace) -> Result<(), WorldError> {
        self.check_map(place.map)?
            .rooms()
            .get(place.room.0 as usize)
            .map(drop)
            .ok_or(WorldError::Unknown("room"))
    }

    pub(crate) fn check_portal(&self, portal: PortalId) -> Result<&Portal, WorldError> {
        self.check_map(portal.map)?
            .portals()
            .get(portal.index as usize)
            .ok_or(WorldError::Unknown("portal"))
    }

    /// Where a portal takes a walker: nowhere if it only arrives, or either end is in a wall.
    pub(crate) fn arrival(&self, portal: PortalId) -> Option<PortalId> {
        let own = &self[portal];
        own.link.filter(|&link| own.leads_out() && !own.is_in_wall && !self[link].is_in_wall)
    }

    /// The room that a portal is in. It panics for one that the world lacks.
    pub fn place_of(&self, portal: PortalId) -> RoomPlace {
        portal.map.room(self[portal].room)
    }
}

impl Index<MapId> for World {
    type Output = Map;

    fn index(&self, id: MapId) -> &Map {
        &self.map_set.maps[id.index()]
    }
}

impl Index<RoomPlace> for World {
    type Output = Room;

    fn index(&self, place: RoomPlace) -> &Room {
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
