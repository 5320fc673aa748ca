//! Routes, found room by room so that they respect what is connected inside a map.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashMap};

use crate::locks::{BestInventories, Inventory, each_bit};
use crate::{Atlas, MapId, Passage, PortalId, RoomPlace, Step, World, WorldError};

/// Where a route leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    /// Any room of a map.
    Map(MapId),
    /// One room.
    Room(RoomPlace),
    /// The room that a portal is in.
    Portal(PortalId),
}

impl Destination {
    /// The map that it is in.
    pub fn map(self) -> MapId {
        match self {
            Self::Map(map)
            | Self::Room(RoomPlace { map, .. })
            | Self::Portal(PortalId { map, .. }) => map,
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
    indices: BTreeSet<(RoomPlace, usize)>,
    crossings: Vec<Crossing>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Way {
    pub places: Vec<RoomPlace>,
    pub steps: Vec<Step>,
    length: u64,
    /// The index of a room, and the number of a key that is picked up there.
    keys: Vec<(usize, usize)>,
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
    pub fn places(&self) -> &[RoomPlace] {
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

    /// Where a room first comes in [`Self::places`].
    pub fn index_of(&self, place: RoomPlace) -> Option<usize> {
        self.indices_of(place).next()
    }

    /// A route that fetches a key may come to a room more than once.
    pub(crate) fn indices_of(&self, place: RoomPlace) -> impl DoubleEndedIterator<Item = usize> {
        self.indices.range((place, 0)..=(place, usize::MAX)).map(|&(_, index)| index)
    }

    /// How far along it one is who had reached an index, and is now in a room.
    pub(crate) fn index_after(&self, reached: usize, place: RoomPlace) -> usize {
        let behind = self.indices_of(place).rfind(|&index| index <= reached + 1);
        behind.or(self.index_of(place)).unwrap_or(reached)
    }

    /// The keys that are picked up on it, each with the index of its room.
    pub fn keys<'a>(&self, world: &'a World) -> impl Iterator<Item = (usize, &'a str)> {
        self.way
            .keys
            .iter()
            .map(|&(index, item)| (index, world.map_set.locks.items[item].id.as_str()))
    }

    /// Its rooms in one map, each with its index.
    pub fn places_in(&self, map: MapId) -> impl Iterator<Item = (RoomPlace, usize)> {
        let from_first = self.indices.range((RoomPlace { map, ..RoomPlace::default() }, 0)..);
        from_first.take_while(move |(place, _)| place.map == map).copied()
    }
}

/// Portals and cells, with the one that matters more first.
type RouteCost = [u64; 2];

impl Atlas<'_> {
    /// The best route by the rooms and portals that are known.
    pub fn route(
        self,
        from: RoomPlace,
        to: Destination,
        metric: Metric,
    ) -> Result<Route, WorldError> {
        self.world.check_place(from)?;
        self.route_from_any(from.map, [from], to, metric)
    }

    /// The best route from whichever known room of a map suits it best. If a door parts the map
    /// that the explorer is in, the route starts on the explorer's side.
    pub fn route_from_map(
        self,
        from: MapId,
        to: Destination,
        metric: Metric,
    ) -> Result<Route, WorldError> {
        let map = self.world.check_map(from)?;
        if from == self.place().map && map.is_parted_by_doors() {
            return self.route(self.place(), to, metric);
        }
        self.route_from_any(from, map.rooms_with_ids().map(|(room, _)| from.room(room)), to, metric)
    }

    fn route_from_any(
        self,
        map: MapId,
        rooms: impl IntoIterator<Item = RoomPlace>,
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
        let unused_in = |place: RoomPlace| {
            let mut portals = self.world.portals_of(place.map).filter(|_| self.shows_inside(place));
            portals.find(|&portal| self.world[portal].room == place.room && self.is_untried(portal))
        };
        let way = self.search(&[self.place()], metric, |place| unused_in(place).is_some())?;
        unused_in(*way.places.last()?)
    }

    pub(crate) fn has_arrived(self, place: RoomPlace, destination: Destination) -> bool {
        match destination {
            Destination::Map(map) => place.map == map,
            Destination::Room(room) => place == room,
            Destination::Portal(portal) => {
                place == self.world.place_of(portal) && !self.world[portal].is_in_wall
            }
        }
    }

    /// The way to the nearest room of some kind, with what the explorer carries and the keys that it finds. A
    /// room that has only been seen can end a way, but none leads through it.
    pub(crate) fn search(
        self,
        starts: &[RoomPlace],
        metric: Metric,
        is_goal: impl Fn(RoomPlace) -> bool,
    ) -> Option<Way> {
        [Strategy::Cheapest, Strategy::KeysFirst]
            .into_iter()
            .find_map(|strategy| self.dijkstra(starts, (metric, strategy), &is_goal).ok())
            .flatten()
    }

    fn dijkstra(
        self,
        starts: &[RoomPlace],
        (metric, strategy): (Metric, Strategy),
        is_goal: impl Fn(RoomPlace) -> bool,
    ) -> Result<Option<Way>, TooManyInventories> {
        let (walk, locks, carried) = (
            usize::from(metric == Metric::FewestPortals),
            &self.world.map_set.locks,
            self.inventory(),
        );
        let (mut visits, mut settled) =
            (Vec::<RouteVisit>::new(), HashMap::<RoomPlace, (BestInventories, usize)>::new());
        let mut open = BinaryHeap::new();
        let mut next = Vec::from_iter(starts.iter().map(|&place| RouteVisit {
            place,
            held: carried,
            cost: [0; 2],
            from: None,
        }));
        loop {
            for mut visit in next.drain(..) {
                visit.held = visit.held.with(locks.items_in(visit.place) & locks.keys);
                let keys =
                    if strategy == Strategy::KeysFirst { visit.held.taken.count_ones() } else { 0 };
                open.push((keys, Reverse((visit.cost, visit.place, visits.len()))));
                visits.push(visit);
            }
            let Some((_, Reverse((cost, place, index)))) = open.pop() else { return Ok(None) };
            let (held, (best, arrivals)) = (visits[index].held, settled.entry(place).or_default());
            if is_goal(place) {
                return Ok(Some(way_to(&visits, index, cost[walk], carried)));
            }
            if !self.shows_inside(place) || !best.add(held) {
                continue;
            }
            *arrivals += 1;
            if *arrivals > MOST_INVENTORIES {
                return Err(TooManyInventories);
            }
            for passage in &self.world[place].passages {
                let held = match passage.step {
                    Step::Portal(portal) => locks.pass(place.map.portal(portal), held),
                    Step::Room(_) => Some(held),
                };
                let Some(((beyond, back), held)) = self.across(place, passage.step).zip(held)
                else {
                    continue;
                };
                let mut cost = cost;
                cost[walk] += u64::from(passage.length());
                cost[walk] +=
                    u64::from(self.world[beyond].passage(back).map_or(0, Passage::length));
                cost[1 - walk] += u64::from(matches!(passage.step, Step::Portal(_)));
                next.push(RouteVisit {
                    place: beyond,
                    held,
                    cost,
                    from: Some((index, passage.step)),
                });
            }
        }
    }
}

/// A search gives up once it has come to one room with so many different sets of keys.
const MOST_INVENTORIES: usize = 500;

struct TooManyInventories;

#[derive(Clone, Copy, PartialEq)]
enum Strategy {
    Cheapest,
    /// It always goes on to the nearest key. That finds a way among many keys, though seldom the best.
    KeysFirst,
}

#[derive(Clone, Copy)]
struct RouteVisit {
    place: RoomPlace,
    held: Inventory,
    cost: RouteCost,
    from: Option<(usize, Step)>,
}

fn way_to(visits: &[RouteVisit], last: usize, length: u64, carried: Inventory) -> Way {
    let mut own = Vec::from_iter(std::iter::successors(Some(visits[last]), |visit| {
        Some(visits[visit.from?.0])
    }));
    own.reverse();
    let (mut keys, mut had) = (Vec::new(), carried.taken);
    for (index, visit) in own.iter().enumerate() {
        keys.extend(each_bit(visit.held.taken & !had).map(|key| (index, key)));
        had = visit.held.taken;
    }
    let steps = own.iter().filter_map(|visit| Some(visit.from?.1)).collect();
    Way { places: own.iter().map(|visit| visit.place).collect(), steps, length, keys }
}
