//! Turn-by-turn guidance. It follows from the orders and the steps since, and so can be scrubbed.

use std::sync::{Arc, OnceLock};

use jamscope_engine::maze::Tick;

use crate::{
    Atlas, Crossing, Destination, Fog, Metric, PortalId, RoomPlace, Route, World, WorldError,
};

/// Something that guidance is told at a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Plot a route from where the explorer is. To recalculate is to give this again.
    Navigate {
        /// Where to.
        to: Destination,
        /// What to have least of.
        by: Metric,
        /// What the route may use. One plotted with the fog lifted is hidden while it is on.
        fog: Fog,
    },
    /// Keep the route, but say nothing.
    Pause,
    /// Guide again.
    Resume,
    /// Drop the route.
    Stop,
}

/// What guidance has to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GuidanceStatus {
    /// The explorer is on the route, or one room off it.
    Active,
    /// It has been told to keep quiet.
    Paused,
    /// The explorer is two or more rooms from the route.
    OffRoute,
    /// The explorer has reached the destination, which ends the guidance.
    Arrived,
}

/// A route, and how far along it the explorer is.
#[derive(Clone, Debug, PartialEq)]
pub struct Guidance {
    /// The route as it was plotted.
    pub route: Arc<Route>,
    /// What guidance has to say.
    pub status: GuidanceStatus,
    /// The index in the route of the room where the explorer was last on it.
    pub reached: usize,
}

/// Guidance at the start of a route.
impl From<Route> for Guidance {
    fn from(route: Route) -> Self {
        Self { route: Arc::new(route), status: GuidanceStatus::Active, reached: 0 }
    }
}

impl Guidance {
    /// The portals still to take.
    pub fn crossings_left(&self) -> &[Crossing] {
        let crossings = self.route.crossings();
        &crossings[crossings.partition_point(|crossing| crossing.index < self.reached)..]
    }

    /// The portal to head for: the next on the route, or else the one that it leads to.
    pub fn next_portal(&self) -> Option<PortalId> {
        match (self.crossings_left().first(), self.route.destination()) {
            (Some(crossing), _) => Some(crossing.portal),
            (None, Destination::Portal(portal)) => Some(portal),
            _ => None,
        }
    }

    /// The rooms still to enter.
    pub fn rooms_left(&self) -> usize {
        self.route.steps().len() - self.reached
    }

    /// The share of the route's rooms that lie behind, from 0 to 1.
    pub fn progress(&self) -> f32 {
        1.0 - self.rooms_left() as f32 / self.route.steps().len().max(1) as f32
    }
}

#[derive(Clone, Debug)]
pub(crate) struct GivenOrder {
    pub tick: Tick,
    pub order: Order,
    /// Plotted when first looked at, so that opening a long journey costs no searches.
    route: OnceLock<Option<Arc<Route>>>,
}

impl GivenOrder {
    pub fn new(tick: Tick, order: Order) -> Self {
        Self { tick, order, route: OnceLock::new() }
    }
}

impl PartialEq for GivenOrder {
    fn eq(&self, other: &Self) -> bool {
        (self.tick, self.order) == (other.tick, other.order)
    }
}

impl World {
    /// Gives an order at a tick, after any others there. It moves nobody and explores nothing.
    pub fn order(&mut self, tick: Tick, order: Order) -> Result<(), WorldError> {
        let mut given = GivenOrder::new(tick.min(self.journey.last_tick()), order);
        if let Order::Navigate { to, by, fog } = order {
            let atlas = self.at(tick, fog);
            given.route = Some(Arc::new(atlas.route(atlas.place(), to, by)?)).into();
        }
        let position = self.journey.orders.partition_point(|other| other.tick <= given.tick);
        self.journey.orders.insert(position, given);
        Ok(())
    }

    /// Takes over the orders of an earlier or later state of this world, if that has the same maps,
    /// portals and journey for them to be about.
    pub fn take_orders_of(&mut self, other: &Self) {
        let is_still_there = |(_, order)| {
            let Order::Navigate { to, .. } = order else { return true };
            self.check_destination(to).is_ok()
                && self[to.map()].key() == other[to.map()].key()
                && !matches!(to, Destination::Portal(id) if self[id].area != other[id].area)
        };
        if self.journey.steps() == other.journey.steps()
            && other.journey.orders().all(is_still_there)
        {
            let orders = other.journey.orders().map(|(tick, order)| GivenOrder::new(tick, order));
            self.journey.orders = orders.collect();
        }
    }

    /// Adds an order at the end of the journey, whether or not its route still exists.
    pub fn record_order(&mut self, order: Order) -> Result<(), WorldError> {
        if let Order::Navigate { to, .. } = order {
            self.check_destination(to)?;
        }
        self.journey.orders.push(GivenOrder::new(self.journey.last_tick(), order));
        Ok(())
    }

    pub(crate) fn check_destination(&self, destination: Destination) -> Result<(), WorldError> {
        match destination {
            Destination::Map(map) => self.check_place(RoomPlace { map, ..RoomPlace::default() }),
            Destination::Room(place) => self.check_place(place),
            Destination::Portal(portal) => self.check_portal(portal).map(drop),
        }
    }
}

impl Atlas<'_> {
    /// The guidance in force, if there is any.
    pub fn guidance(self) -> Option<Guidance> {
        let journey = &self.world.journey;
        let given =
            &journey.orders[..journey.orders.partition_point(|given| given.tick <= self.tick)];
        let latest =
            given.iter().rposition(|given| !matches!(given.order, Order::Pause | Order::Resume))?;
        let route = self.route_of(&given[latest])?;

        let mut pauses = given[latest + 1..].iter().peekable();
        let mut guidance = Guidance { route, status: GuidanceStatus::Active, reached: 0 };
        for tick in given[latest].tick..=self.tick {
            let place = journey.place(tick);
            let was_active = guidance.status == GuidanceStatus::Active;
            while let Some(next) = pauses.next_if(|next| next.tick <= tick) {
                let is_pause = next.order == Order::Pause;
                guidance.status =
                    if is_pause { GuidanceStatus::Paused } else { GuidanceStatus::Active };
            }
            guidance.reached = guidance.route.index_after(guidance.reached, place);
            let is_listening = was_active || guidance.status == GuidanceStatus::Active;
            if is_listening && self.has_arrived(place, guidance.route.destination()) {
                let reached = guidance.route.steps().len();
                return Some(Guidance { status: GuidanceStatus::Arrived, reached, ..guidance });
            }
        }
        if guidance.status == GuidanceStatus::Active && !self.is_beside(&guidance.route) {
            guidance.status = GuidanceStatus::OffRoute;
        }
        Some(guidance)
    }

    fn route_of(self, given: &GivenOrder) -> Option<Arc<Route>> {
        let Order::Navigate { to, by, fog } = given.order else { return None };
        if (fog, self.fog) == (Fog::Lifted, Fog::On) {
            return None;
        }
        let then = self.world.at(given.tick, fog);
        given.route.get_or_init(|| then.route(then.place(), to, by).ok().map(Arc::new)).clone()
    }

    /// Whether the explorer is on a route or one step from it.
    fn is_beside(self, route: &Route) -> bool {
        let here = self.place();
        let ways = self.world[here].passages.iter().filter_map(|way| self.across(here, way.step));
        ways.map(|(place, _)| place).chain([here]).any(|place| route.index_of(place).is_some())
    }
}
