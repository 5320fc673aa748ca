//! The explorer's timeline. It is stored as steps and indexed by when each thing was first seen, so
//! looking at any tick costs the same and needs no replay.

use std::collections::{BTreeMap, BTreeSet};

use jamscope_engine::maze::Tick;

use crate::guidance::GivenOrder;
use crate::{MapId, Order, PortalId, RoomPlace, Step};

/// What the explorer has found since its journey began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Finds {
    /// Maps entered for the first time.
    pub maps: u32,
    /// Rooms entered for the first time.
    pub rooms: u32,
}

/// The rest of a file's journey, from a step through a broken link. It cannot be played, and is kept
/// for the next save until the explorer goes another way.
#[derive(Clone, Debug, PartialEq)]
pub struct Stranded {
    pub portal: PortalId,
    /// What follows that step, in the file's own words.
    pub acts: Vec<String>,
}

/// Where the explorer is at each tick, and the orders given to its guidance.
#[derive(Clone, Debug, PartialEq)]
pub struct Journey {
    /// Where the explorer is at each tick, and what it has found by then.
    stops: Vec<(RoomPlace, Finds)>,
    /// Step `t` leads from tick `t` to the next.
    steps: Vec<Step>,
    pub(crate) orders: Vec<GivenOrder>,
    pub stranded: Option<Stranded>,
    first_in_room: BTreeMap<RoomPlace, Tick>,
    first_through: BTreeMap<PortalId, Tick>,
    first_left_by: BTreeMap<PortalId, Tick>,
    visits: BTreeSet<(MapId, Tick)>,
}

impl Journey {
    /// The time that a step takes.
    pub const TICK_MS: u32 = 500;

    pub(crate) fn starting_in(start: RoomPlace) -> Self {
        Self {
            stops: vec![(start, Finds::default())],
            steps: Vec::new(),
            orders: Vec::new(),
            stranded: None,
            first_in_room: BTreeMap::from([(start, 0)]),
            first_through: BTreeMap::new(),
            first_left_by: BTreeMap::new(),
            visits: BTreeSet::from([(start.map, 0)]),
        }
    }

    /// The tick at which the journey ends so far.
    pub fn last_tick(&self) -> Tick {
        self.steps.len() as Tick
    }

    /// Where the explorer is at a tick. After the end, it stays where it was.
    pub fn place(&self, tick: Tick) -> RoomPlace {
        self.stops[tick.min(self.last_tick()) as usize].0
    }

    /// What it has found by a tick.
    pub fn finds(&self, tick: Tick) -> Finds {
        self.stops[tick.min(self.last_tick()) as usize].1
    }

    /// The steps; the one at index `t` leads from tick `t` to the next.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The orders, each with its tick, in the order that they apply.
    pub fn orders(&self) -> impl Iterator<Item = (Tick, Order)> {
        self.orders.iter().map(|given| (given.tick, given.order))
    }

    pub(crate) fn has_been_in(&self, place: RoomPlace, by: Tick) -> bool {
        self.first_in_room.get(&place).is_some_and(|&first| first <= by)
    }

    pub(crate) fn has_been_through(&self, portal: PortalId, by: Tick) -> bool {
        self.first_through.get(&portal).is_some_and(|&first| first <= by)
    }

    pub(crate) fn first_left_by(&self, portal: PortalId) -> Option<Tick> {
        self.first_left_by.get(&portal).copied()
    }

    /// The ticks up to `by` that were spent in a map.
    pub(crate) fn visits(&self, map: MapId, by: Tick) -> impl DoubleEndedIterator<Item = Tick> {
        self.visits.range((map, 0)..=(map, by)).map(|&(_, tick)| tick)
    }

    /// Adds a step. `was_charted` says whether its map was explored before the journey.
    pub(crate) fn push(
        &mut self,
        step: Step,
        to: RoomPlace,
        through: &[PortalId],
        was_charted: bool,
    ) {
        let (now, mut finds) = (self.last_tick(), self.finds(self.last_tick()));
        finds.maps += u32::from(!was_charted && self.visits(to.map, now).next().is_none());
        finds.rooms += u32::from(!was_charted && !self.has_been_in(to, now));
        self.stranded = None;
        self.steps.push(step);
        self.stops.push((to, finds));
        self.first_in_room.entry(to).or_insert(now + 1);
        self.visits.insert((to.map, now + 1));
        if let Some(&portal) = through.first() {
            self.first_left_by.entry(portal).or_insert(now + 1);
        }
        for &portal in through {
            self.first_through.entry(portal).or_insert(now + 1);
        }
    }

    /// Forgets all that comes after a tick.
    pub(crate) fn end_at(&mut self, last: Tick) {
        if last < self.last_tick() {
            self.steps.truncate(last as usize);
            self.stops.truncate(last as usize + 1);
            self.orders.retain(|given| given.tick <= last);
            self.first_in_room.retain(|_, first| *first <= last);
            self.first_through.retain(|_, first| *first <= last);
            self.first_left_by.retain(|_, first| *first <= last);
            self.visits.retain(|&(_, tick)| tick <= last);
        }
    }
}
