//! The one way that edits change a world's maps. The journey, the pins and the links refer to maps,
//! portals and rooms by number, and are renumbered here.

use std::sync::Arc;

use jamscope_engine::geometry::Cell;

use crate::document::MapSet;
use crate::guidance::GivenOrder;
use crate::layout::MapLayout;
use crate::{Destination, Journey, Map, MapId, Order, PortalId, RoomId, RoomPlace, Step, World};

/// A world's maps while they are being changed. The world is untouched until it adopts them.
pub(crate) struct Rework {
    pub maps: Vec<Arc<Map>>,
    /// With none, the layout stays as it is.
    pub positions: Option<Vec<Option<Cell>>>,
    removed: Removed,
}

#[derive(Clone, Copy)]
pub(crate) enum Removed {
    Nothing,
    Map(MapId),
    Portal(PortalId),
}

impl Removed {
    fn map(self, id: MapId) -> Option<MapId> {
        match self {
            Self::Map(gone) => (id != gone).then(|| MapId(id.0 - u32::from(id > gone))),
            _ => Some(id),
        }
    }

    fn portal(self, id: PortalId) -> Option<PortalId> {
        match self {
            Self::Portal(gone) if gone.map == id.map => {
                (id != gone).then(|| id.map.portal(id.index - u32::from(id > gone)))
            }
            _ => Some(self.map(id.map)?.portal(id.index)),
        }
    }
}

impl Rework {
    pub fn map_mut(&mut self, id: MapId) -> &mut Map {
        Arc::make_mut(&mut self.maps[id.index()])
    }

    /// Renumbers the links, once something that none leads to has been taken out.
    pub fn note_removal(&mut self, removed: Removed) {
        self.removed = removed;
        for map in &mut self.maps {
            for index in 0..map.portals.len() {
                let old = map.portals[index].link;
                let new = old.and_then(|link| removed.portal(link));
                if new != old {
                    Arc::make_mut(map).portals[index].link = new;
                }
            }
        }
    }
}

impl World {
    /// For an edit that the layout does not depend on.
    pub(crate) fn rework(&self) -> Rework {
        Rework { maps: self.map_set.maps.clone(), positions: None, removed: Removed::Nothing }
    }

    /// For an edit of links, sizes or positions. Every map gets its present position as its own, or
    /// else the others would be laid out anew round the change.
    pub(crate) fn rework_layout(&self) -> Rework {
        Rework { positions: Some(self.map_set.layout.present_positions()), ..self.rework() }
    }

    /// Takes the changed maps. The journey ends where it took a link that is no longer there.
    pub(crate) fn adopt(&mut self, Rework { maps, positions, removed }: Rework) {
        let layout = positions
            .map_or_else(|| self.map_set.layout.clone(), |given| MapLayout::of(&maps, &given));
        let old = std::mem::replace(&mut self.map_set, MapSet::of(maps, layout).into());
        let new = Arc::clone(&self.map_set);
        let is_only_moved = old.maps.len() == new.maps.len()
            && old.maps.iter().zip(&new.maps).all(|(old, new)| Arc::ptr_eq(old, new));
        if is_only_moved {
            return;
        }
        let renumbered = |place: RoomPlace| {
            let map = removed.map(place.map)?;
            let [old, new] = [&old.maps[place.map.index()], &new.maps[map.index()]];
            Some(map.room(same_room(place.room, old, new)))
        };
        self.pins.retain_mut(|pin| renumbered(pin.place).map(|place| pin.place = place).is_some());
        match renumbered(self.journey.place(0)) {
            Some(start) => self.retrace(start, removed, renumbered),
            None => self.start_anywhere_in(MapId(0)),
        }
    }

    fn retrace(
        &mut self,
        start: RoomPlace,
        removed: Removed,
        renumbered: impl Fn(RoomPlace) -> Option<RoomPlace>,
    ) {
        let old = std::mem::replace(&mut self.journey, Journey::starting_in(start));
        for (tick, &step) in (0..).zip(old.steps()) {
            let step = renumbered(old.place(tick + 1)).and_then(|to| match step {
                Step::Room(_) => Some(Step::Room(to.room)),
                Step::Portal(index) => {
                    let portal = removed.portal(old.place(tick).map.portal(index))?;
                    (self[portal].link?.map == to.map).then_some(Step::Portal(portal.index))
                }
            });
            if step.is_none_or(|step| self.record(step).is_err()) {
                break;
            }
        }
        let last = self.journey.last_tick();
        for (tick, order) in old.orders().filter(|&(tick, _)| tick <= last) {
            let order = match order {
                Order::Navigate { to, by, fog } => match to {
                    Destination::Map(map) => removed.map(map).map(Destination::Map),
                    Destination::Room(place) => renumbered(place).map(Destination::Room),
                    Destination::Portal(portal) => removed.portal(portal).map(Destination::Portal),
                }
                .map_or(Order::Stop, |to| Order::Navigate { to, by, fog }),
                other => other,
            };
            self.journey.orders.push(GivenOrder::new(tick, order));
        }
        if last == old.last_tick()
            && let Some(stranded) = old.stranded
            && let Some(portal) = removed.portal(stranded.portal)
            && self[portal].broken_link.is_some()
        {
            self.strand(portal, stranded.acts);
        }
    }
}

/// A room that a wall has split or a door has joined is found again by its anchor.
fn same_room(room: RoomId, old: &Arc<Map>, new: &Arc<Map>) -> RoomId {
    let anchor = old.rooms()[room.0 as usize].anchor;
    match new.rooms().get(room.0 as usize) {
        Some(same) if same.anchor == anchor => room,
        same => new.room_at(anchor).or(same.map(|_| room)).unwrap_or(RoomId(0)),
    }
}
