//! Routes, found room by room so that they respect what is connected inside a map.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap};

use crate::{Atlas, MapId, Passage, Place, PortalId, Step, WorldError};

/// Where a route leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    /// Any room of a map.
    Map(MapId),
    /// One room.
    Room(Place),
    /// The room that a portal is in.
    Portal(PortalId),
}

impl Destination {
    /// The map that it is in.
    pub fn map(self) -> MapId {
        match self {
            Self::Map(map) | Self::Room(Place { map, .. }) | Self::Portal(PortalId { map, .. }) => {
                map
            }
        }
    }
}

/// What a route has least of. The other measure breaks ties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Metric {
    /// Portals.
    #[default]
    FewestPortals,
    /// Cells walked, from anchor to anchor of each room.
    ShortestWalk,
}

/// A route's way from one map to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crossing {
    /// The portal to take.
    pub portal: PortalId,
    /// The map that it leads to.
    pub next_map: MapId,
    /// The index in the route of the room that it is in.
    pub index: usize,
}

/// The rooms from a start to a destination.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    destination: Destination,
    metric: Metric,
    way: Way,
    indices: BTreeMap<Place, usize>,
    crossings: Vec<Crossing>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Way {
    pub places: Vec<Place>,
    pub steps: Vec<Step>,
    length: u64,
}

impl Route {
    fn new(destination: Destination, metric: Metric, way: Way) -> Self {
        let crossing = |(index, step): (usize, &Step)| {
            let Step::Portal(portal) = *step else { return None };
            let (portal, next_map) =
                (way.places[index].map.portal(portal), way.places[index + 1].map);
            Some(Crossing { portal, next_map, index })
        };
        let crossings = way.steps.iter().enumerate().filter_map(crossing).collect();
        let indices = way.places.iter().copied().zip(0..).collect();
        Self { destination, metric, way, indices, crossings }
    }

    /// Where it leads.
    pub fn destination(&self) -> Destination {
        self.destination
    }

    /// What it has least of.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// Its rooms, the first and last included.
    pub fn places(&self) -> &[Place] {
        &self.way.places
    }

    /// The step from each of its rooms to the next.
    pub fn steps(&self) -> &[Step] {
        &self.way.steps
    }

    /// Its portals, in order.
    pub fn crossings(&self) -> &[Crossing] {
        &self.crossings
    }

    /// The cells walked.
    pub fn length(&self) -> u64 {
        self.way.length
    }

    /// Where a room comes in [`Self::places`].
    pub fn index_of(&self, place: Place) -> Option<usize> {
        self.indices.get(&place).copied()
    }

    /// Its rooms in one map, each with its index.
    pub fn places_in(&self, map: MapId) -> impl Iterator<Item = (Place, usize)> {
        let from_first = self.indices.range(Place { map, ..Place::default() }..);
        from_first
            .take_while(move |(place, _)| place.map == map)
            .map(|(&place, &index)| (place, index))
    }
}

/// Portals and cells, with the one that matters more first.
type Cost = [u64; 2];

impl Atlas<'_> {
    /// The best route by the rooms and portals that are known.
    pub fn route(self, from: Place, to: Destination, metric: Metric) -> Result<Route, WorldError> {
        self.world.check_place(from)?;
        self.route_from_any(from.map, [from], to, metric)
    }

    /// The best route from whichever known room of a map suits it best.
    pub fn route_from_map(
        self,
        from: MapId,
        to: Destination,
        metric: Metric,
    ) -> Result<Route, WorldError> {
        let rooms = self.world.map(from).ok_or(WorldError::Unknown("map"))?.rooms_with_ids();
        self.route_from_any(from, rooms.map(|(room, _)| from.room(room)), to, metric)
    }

    fn route_from_any(
        self,
        map: MapId,
        rooms: impl IntoIterator<Item = Place>,
        to: Destination,
        metric: Metric,
    ) -> Result<Route, WorldError> {
        self.world.check_destination(to)?;
        let starts: Vec<_> = rooms.into_iter().filter(|&place| self.shows_inside(place)).collect();
        let is_known = match to {
            Destination::Map(map) => self.shows_map(map),
            Destination::Room(place) => self.shows_room(place),
            Destination::Portal(portal) => self.shows_inside(self.world.place_of(portal)),
        };
        if !is_known || starts.is_empty() {
            return Err(WorldError::Unexplored);
        }
        let way = self.search(&starts, metric, |place| self.has_arrived(place, to));
        way.map(|way| Route::new(to, metric, way)).ok_or_else(|| WorldError::NoRoute {
            from: self.world[map].name().into(),
            to: match (self.world[to.map()].name(), to.map() == map) {
                (_, true) => "that part of it".into(),
                (name, false) => name.into(),
            },
        })
    }

    /// The nearest portal that the explorer has seen and not used.
    pub fn nearest_unused_portal(self, metric: Metric) -> Option<PortalId> {
        let unused_in = |place: Place| {
            let mut portals = self.world.portals_of(place.map).filter(|_| self.shows_inside(place));
            portals.find(|&portal| self.world[portal].room == place.room && self.is_untried(portal))
        };
        let way = self.search(&[self.place()], metric, |place| unused_in(place).is_some())?;
        unused_in(*way.places.last()?)
    }

    pub(crate) fn has_arrived(self, place: Place, destination: Destination) -> bool {
        match destination {
            Destination::Map(map) => place.map == map,
            Destination::Room(room) => place == room,
            Destination::Portal(portal) => {
                place == self.world.place_of(portal) && !self.world[portal].is_in_wall
            }
        }
    }

    /// Dijkstra's search for the nearest room of some kind. A room that has only been seen can end
    /// a way, but none leads through it.
    pub(crate) fn search(
        self,
        starts: &[Place],
        metric: Metric,
        is_goal: impl Fn(Place) -> bool,
    ) -> Option<Way> {
        let walk = usize::from(metric == Metric::FewestPortals);
        let mut best: HashMap<Place, (Cost, Option<(Place, Step)>)> =
            starts.iter().map(|&start| (start, ([0; 2], None))).collect();
        let mut open: BinaryHeap<_> =
            starts.iter().map(|&start| Reverse(([0; 2], start))).collect();
        while let Some(Reverse((cost, place))) = open.pop() {
            if is_goal(place) {
                let back = std::iter::successors(best[&place].1, |(earlier, _)| best[earlier].1);
                let (mut places, mut steps): (Vec<_>, Vec<_>) = back.unzip();
                places.reverse();
                steps.reverse();
                places.push(place);
                return Some(Way { places, steps, length: cost[walk] });
            }
            if cost > best[&place].0 || !self.shows_inside(place) {
                continue;
            }
            for passage in &self.world[place].passages {
                let Some((next, back)) = self.across(place, passage.step) else { continue };
                let mut total = cost;
                total[walk] += u64::from(passage.length());
                total[walk] += u64::from(self.world[next].passage(back).map_or(0, Passage::length));
                total[1 - walk] += u64::from(matches!(passage.step, Step::Portal(_)));
                if best.get(&next).is_none_or(|(known, _)| total < *known) {
                    best.insert(next, (total, Some((place, passage.step))));
                    open.push(Reverse((total, next)));
                }
            }
        }
        None
    }
}
