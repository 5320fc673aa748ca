use std::collections::BTreeMap;

use jamscope_engine::geometry::{StableHasher, StateHash};
use jamscope_engine::maze::Tick;

use crate::{Check, MapId, Pin, PortalId, RoomPlace, Step, World};

/// For the maps that have one, [their jam score](crate::jam_score).
pub type JamScores = BTreeMap<MapId, u32>;

/// Whether what the explorer has not found stays hidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Fog {
    /// Only what the explorer knows is shown, and routes keep to it.
    #[default]
    On,
    /// The designer's view: every map that exists.
    Lifted,
}

/// What the explorer knows of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RoomState {
    /// Nothing.
    Unknown,
    /// It has seen it from a neighbouring room.
    Discovered,
    /// It has been in it.
    Explored,
}

/// A world as it is known at one tick. It is cheap to make, and changes nothing.
///
/// Methods whose names start with `shows` say what may be shown; the others panic for an id that
/// the world lacks.
#[derive(Clone, Copy, Debug)]
pub struct Atlas<'a> {
    pub(crate) world: &'a World,
    pub(crate) tick: Tick,
    pub(crate) fog: Fog,
    pub(crate) scores: Option<&'a JamScores>,
    pub(crate) check: Option<&'a Check>,
}

impl World {
    /// The world as known at a tick, or at the journey's end if that is earlier.
    pub fn at(&self, tick: Tick, fog: Fog) -> Atlas<'_> {
        let tick = tick.min(self.journey.last_tick());
        Atlas { world: self, tick, fog, scores: None, check: None }
    }
}

impl<'a> Atlas<'a> {
    /// The world, with no fog over it.
    pub fn world(self) -> &'a World {
        self.world
    }

    /// The same, with jam scores for its entries and its table.
    pub fn with_scores(self, scores: &'a JamScores) -> Self {
        Self { scores: Some(scores), ..self }
    }

    /// The same, with the findings of a check of this world for its entries and its table.
    pub fn with_check(self, check: &'a Check) -> Self {
        Self { check: Some(check), ..self }
    }

    /// The check that it has been given.
    pub fn check(self) -> Option<&'a Check> {
        self.check
    }

    /// A fingerprint of every map's place and rooms, and of the journey up to this tick.
    pub fn hash(self) -> StateHash {
        let mut hasher = StableHasher::new();
        for (id, map) in self.world.maps() {
            let rects =
                map.rooms().iter().flat_map(|room| room.ground()).chain([self.world.bounds(id)]);
            rects.flat_map(|rect| [rect.min, rect.max]).for_each(|cell| hasher.add_cell(cell));
        }
        let places = (0..=self.tick).map(|tick| self.world.journey.place(tick));
        places.flat_map(|place| [place.map.0, place.room.0]).for_each(|number| hasher.add(number));
        hasher.finish()
    }

    /// The tick.
    pub fn tick(self) -> Tick {
        self.tick
    }

    /// Where the explorer is.
    pub fn place(self) -> RoomPlace {
        self.world.journey.place(self.tick)
    }

    /// Where the explorer was before it came into this map.
    pub fn last_location(self) -> Option<RoomPlace> {
        let earlier = (0..self.tick).rev().map(|tick| self.world.journey.place(tick));
        earlier.into_iter().find(|place| place.map != self.place().map)
    }

    /// Whether a map may be shown.
    pub fn shows_map(self, map: MapId) -> bool {
        self.world.map(map).is_some()
            && (self.fog == Fog::Lifted
                || self.was_charted(map)
                || self.world.journey.visits(map, self.tick).next().is_some())
    }

    /// Whether a room's outline may be shown.
    pub fn shows_room(self, place: RoomPlace) -> bool {
        self.world.check_place(place).is_ok()
            && (self.fog == Fog::Lifted || self.room_state(place) != RoomState::Unknown)
    }

    /// Whether what is in a room may be shown: its cells and its portals.
    pub fn shows_inside(self, place: RoomPlace) -> bool {
        self.world.check_place(place).is_ok()
            && (self.fog == Fog::Lifted || self.is_explored(place))
    }

    /// The maps that may be shown, in the order that they were made.
    pub fn maps(self) -> impl Iterator<Item = MapId> + use<'a> {
        self.world.maps().map(|(id, _)| id).filter(move |&id| self.shows_map(id))
    }

    /// The pins that may be shown.
    pub fn pins(self) -> impl Iterator<Item = &'a Pin> {
        self.world.pins().iter().filter(move |pin| self.shows_room(pin.place))
    }

    /// What the explorer knows of a room, whether or not the fog is lifted.
    pub fn room_state(self, place: RoomPlace) -> RoomState {
        if self.is_explored(place) {
            RoomState::Explored
        } else if self.world[place].neighbours().any(|room| self.is_explored(place.map.room(room)))
        {
            RoomState::Discovered
        } else {
            RoomState::Unknown
        }
    }

    /// Whether the explorer has been through a portal, either way. Those between maps that were
    /// explored before the journey count as used.
    pub fn is_used(self, portal: PortalId) -> bool {
        self.world[portal].link.is_some_and(|link| {
            self.was_charted(portal.map) && self.was_charted(link.map)
                || self.world.journey.has_been_through(portal, self.tick)
        })
    }

    pub(crate) fn is_untried(self, portal: PortalId) -> bool {
        let own = &self.world[portal];
        let can_be_taken = own.is_unlinked() && !own.is_in_wall;
        (can_be_taken || self.world.arrival(portal).is_some()) && !self.is_used(portal)
    }

    /// A portal's other end, if that may be shown.
    pub fn link(self, portal: PortalId) -> Option<PortalId> {
        self.world[portal].link.filter(|_| self.fog == Fog::Lifted || self.is_used(portal))
    }

    /// Where a step from a room is known to lead, and the step by which it arrives.
    pub fn across(self, from: RoomPlace, step: Step) -> Option<(RoomPlace, Step)> {
        match step {
            Step::Room(room) => Some((from.map.room(room), Step::Room(from.room))),
            Step::Portal(index) => (self.link(from.map.portal(index)))
                .and(self.world.arrival(from.map.portal(index)))
                .map(|link| (self.world.place_of(link), Step::Portal(link.index))),
        }
    }

    pub(crate) fn was_charted(self, map: MapId) -> bool {
        self.world[map].source().explored
    }

    pub(crate) fn is_explored(self, place: RoomPlace) -> bool {
        self.was_charted(place.map) || self.world.journey.has_been_in(place, self.tick)
    }
}
