//! The map table: a line of figures for each known map, searched, filtered and sorted.

use std::cmp::{Ordering, Reverse};

use jamscope_engine::maze::Tick;

use crate::{Atlas, Finding, FindingKind, MapId, MapKind, RoomState, Route};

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
    /// Unreachable, a trap or a chokepoint, whichever is gravest, by the atlas's
    /// [check](Atlas::with_check).
    pub reach: Option<FindingKind>,
    /// The [faults](FindingKind::is_fault) that this check has found in it.
    pub faults: u32,
    /// The map that it leads to, if that is the only reason why a search has found it.
    pub found_through: Option<MapId>,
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
    /// Maps with no portal.
    Isolated,
    /// Maps that the atlas's check has found something about.
    Findings,
}

/// What a table is sorted by. Maps that tie stay in the order that they were made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    /// How grave [`MapEntry::reach`] is.
    Reach,
    /// The number of faults.
    Faults,
}

/// What to list, and in which order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TableQuery {
    /// Words that must each be part of a map's name, id, biome or kind, whatever their case, or of
    /// the name or id of one map that it leads to. Maps that have them all themselves come first.
    pub search: String,
    /// Which maps.
    pub filter: Filter,
    /// What the rows are sorted by.
    pub sort: SortKey,
    /// Whether the greatest come first.
    pub descending: bool,
}

impl<'a> Atlas<'a> {
    /// A map's figures.
    pub fn entry(self, map: MapId) -> MapEntry {
        let kinds = || self.findings(map).iter().map(|finding| finding.kind);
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
            reach: kinds().find(|kind| !kind.is_fault()),
            faults: kinds().filter(|kind| kind.is_fault()).count() as u32,
            found_through: None,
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

    /// What the atlas's check has found about a map, the gravest first.
    pub fn findings(self, map: MapId) -> &'a [Finding] {
        self.check.map_or(&[], |check| check.findings_of(map))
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
        let words: Vec<_> = search.split_whitespace().collect();
        let found = self.maps().filter_map(|map| self.entry_found_by(map, &words));
        let mut entries: Vec<_> = found.filter(|entry| self.passes(entry, query.filter)).collect();
        entries.sort_by(|a, b| {
            let order = self.compare(a, b, query.sort);
            let own_first = a.found_through.is_some().cmp(&b.found_through.is_some());
            own_first.then(if query.descending { order.reverse() } else { order })
        });
        entries
    }

    fn entry_found_by(self, id: MapId, words: &[&str]) -> Option<MapEntry> {
        let has = |facts: &[&str], word: &str| {
            facts.iter().any(|fact| fact.to_lowercase().contains(word))
        };
        let map = &self.world[id];
        let isolated = if map.portals().is_empty() { "isolated" } else { "" };
        let biome = if self.world.is_authored() { "" } else { map.biome().name() };
        let own = [map.name(), map.key(), biome, map.kind().name(), isolated];
        let lacking: Vec<_> = words.iter().filter(|word| !has(&own, word)).collect();
        if lacking.is_empty() {
            return Some(self.entry(id));
        }
        let has_the_rest = |&other: &MapId| {
            let names = [self.world[other].name(), self.world[other].key()];
            lacking.iter().all(|word| has(&names, word))
        };
        let found_through = Some(self.connections(id).into_iter().find(has_the_rest)?);
        Some(MapEntry { found_through, ..self.entry(id) })
    }

    fn passes(self, entry: &MapEntry, filter: Filter) -> bool {
        match filter {
            Filter::All => true,
            Filter::Incomplete => entry.discovery() != Discovery::Complete,
            Filter::Complete => entry.discovery() == Discovery::Complete,
            Filter::UnusedPortals => entry.unused_portals > 0,
            Filter::Kind(kind) => self.world[entry.map].kind() == kind,
            Filter::Isolated => entry.portals == 0,
            Filter::Findings => entry.reach.is_some() || entry.faults > 0,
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
            SortKey::Reach => a.reach.map(Reverse).cmp(&b.reach.map(Reverse)),
            SortKey::Faults => a.faults.cmp(&b.faults),
        }
    }
}
