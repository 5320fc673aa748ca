//! The map table: a line of figures for each known map, searched, filtered and sorted.

use std::cmp::Ordering;

use super::{Atlas, MapId, MapKind, RoomState, Route};
use crate::maze::Tick;

/// How much of a map has been explored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Discovery {
    /// No room; only a lifted fog shows such a map.
    Unvisited,
    /// One room of several.
    JustDiscovered,
    /// More than one room, but not all.
    Partial,
    /// Every room.
    Complete,
}

impl Discovery {
    /// The name in lower case, with underscores.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Unvisited => "unvisited",
            Self::JustDiscovered => "just_discovered",
            Self::Partial => "partly_explored",
            Self::Complete => "fully_explored",
        }
    }
}

/// A map's figures at one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapEntry {
    /// The map.
    pub map: MapId,
    /// All its rooms.
    pub rooms: u32,
    /// Those that the explorer has been in.
    pub explored_rooms: u32,
    /// Those that it has seen and not been in.
    pub discovered_rooms: u32,
    /// All its portals.
    pub portals: u32,
    /// Those that the explorer has not been through.
    pub unused_portals: u32,
    /// When the explorer first came, unless that was before the journey or never.
    pub first_visit: Option<Tick>,
    /// When it was last there during the journey.
    pub last_visit: Option<Tick>,
    /// Its jam score, if the atlas has been [given one](Atlas::with_scores).
    pub jam_score: Option<u32>,
}

impl MapEntry {
    /// How much of it has been explored.
    pub fn discovery(&self) -> Discovery {
        match self.explored_rooms {
            0 => Discovery::Unvisited,
            all if all == self.rooms => Discovery::Complete,
            1 => Discovery::JustDiscovered,
            _ => Discovery::Partial,
        }
    }
}

/// Which maps a table lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// All that are known.
    #[default]
    All,
    /// Maps with a room left to explore.
    Incomplete,
    /// Maps with no room left to explore.
    Complete,
    /// Maps with a portal left to try.
    UnusedPortals,
    /// Maps of one kind.
    Kind(MapKind),
}

/// What a table is sorted by. Maps that tie stay in the order that they were made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SortKey {
    /// The order of first visits.
    #[default]
    Discovery,
    /// The name, whatever its case.
    Name,
    /// The number of rooms.
    Rooms,
    /// The share of rooms explored.
    Completion,
    /// The number of portals.
    Portals,
    /// The latest visit.
    LastVisit,
    /// The jam score; a map with none comes before all.
    JamScore,
}

/// What to list, and in which order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableQuery {
    /// Words that must each be part of a map's name, id, biome or kind, whatever their case.
    pub search: String,
    /// Which maps.
    pub filter: Filter,
    /// What the rows are sorted by.
    pub sort: SortKey,
    /// Whether the greatest come first.
    pub descending: bool,
}

impl Atlas<'_> {
    /// A map's figures.
    pub fn entry(self, map: MapId) -> MapEntry {
        let mut entry = MapEntry {
            map,
            rooms: self.world[map].rooms().len() as u32,
            explored_rooms: 0,
            discovered_rooms: 0,
            portals: self.world[map].portals().len() as u32,
            unused_portals: self
                .world
                .portals_of(map)
                .filter(|&portal| self.is_untried(portal))
                .count() as u32,
            first_visit: self.world.journey.visits(map, self.tick).next(),
            last_visit: self.world.journey.visits(map, self.tick).next_back(),
            jam_score: self.jam_score(map),
        };
        if self.was_charted(map) {
            return MapEntry { explored_rooms: entry.rooms, first_visit: None, ..entry };
        }
        for (room, _) in self.world[map].rooms_with_ids() {
            let state = self.room_state(map.room(room));
            entry.explored_rooms += u32::from(state == RoomState::Explored);
            entry.discovered_rooms += u32::from(state == RoomState::Discovered);
        }
        entry
    }

    /// A map's jam score, if the atlas has been given one.
    pub fn jam_score(self, map: MapId) -> Option<u32> {
        self.scores?.get(&map).copied()
    }

    /// The map on a route with the highest jam score above 0, and that score.
    pub fn worst_on(self, route: &Route) -> Option<(MapId, u32)> {
        let maps = route
            .crossings()
            .iter()
            .map(|crossing| crossing.portal.map)
            .chain([route.destination().map()]);
        maps.filter_map(|map| Some((map, self.jam_score(map).filter(|&score| score > 0)?)))
            .max_by_key(|scored| scored.1)
    }

    /// The maps that a map's portals are known to lead to, each once.
    pub fn connections(self, map: MapId) -> Vec<MapId> {
        let links = self.world.portals_of(map).filter(|&portal| self.world[portal].leads_out());
        let links = links.filter_map(|portal| self.link(portal));
        let mut maps: Vec<_> = links.map(|link| link.map).collect();
        maps.sort_unstable();
        maps.dedup();
        maps
    }

    /// The known maps that a query asks for.
    pub fn table(self, query: &TableQuery) -> Vec<MapEntry> {
        let search = query.search.to_lowercase();
        let found = self.maps().filter(|&map| self.matches(map, &search));
        let mut entries: Vec<_> = found
            .map(|map| self.entry(map))
            .filter(|entry| self.passes(entry, query.filter))
            .collect();
        entries.sort_by(|a, b| {
            let order = self.compare(a, b, query.sort);
            if query.descending { order.reverse() } else { order }
        });
        entries
    }

    fn matches(self, map: MapId, search: &str) -> bool {
        let map = &self.world[map];
        let facts = [map.name(), map.key(), map.biome().name(), map.kind().name()];
        search
            .split_whitespace()
            .all(|word| facts.iter().any(|fact| fact.to_lowercase().contains(word)))
    }

    fn passes(self, entry: &MapEntry, filter: Filter) -> bool {
        match filter {
            Filter::All => true,
            Filter::Incomplete => entry.discovery() != Discovery::Complete,
            Filter::Complete => entry.discovery() == Discovery::Complete,
            Filter::UnusedPortals => entry.unused_portals > 0,
            Filter::Kind(kind) => self.world[entry.map].kind() == kind,
        }
    }

    fn compare(self, a: &MapEntry, b: &MapEntry, key: SortKey) -> Ordering {
        let found = |entry: &MapEntry| (entry.explored_rooms == 0, entry.first_visit, entry.map);
        let name =
            |entry: &MapEntry| self.world[entry.map].name().chars().flat_map(char::to_lowercase);
        let scaled =
            |entry: &MapEntry, by: &MapEntry| u64::from(entry.explored_rooms) * u64::from(by.rooms);
        match key {
            SortKey::Discovery => found(a).cmp(&found(b)),
            SortKey::Name => name(a).cmp(name(b)),
            SortKey::Rooms => a.rooms.cmp(&b.rooms),
            SortKey::Completion => scaled(a, b).cmp(&scaled(b, a)),
            SortKey::Portals => a.portals.cmp(&b.portals),
            SortKey::LastVisit => a.last_visit.cmp(&b.last_visit),
            SortKey::JamScore => a.jam_score.cmp(&b.jam_score),
        }
    }
}
