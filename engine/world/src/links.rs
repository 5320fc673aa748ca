//! Placing portals and linking them. An edit that fails leaves the world as it was.

use std::collections::HashMap;
use std::sync::Arc;

use jamscope_engine::geometry::{Cell, Rect};

use crate::partition::nearest_ground;
use crate::rework::{Removed, Rework};
use crate::{BrokenLink, Map, MapId, PortalDirection, PortalId, PortalSource, World, WorldError};

impl World {
    /// Places a portal on the floor that is nearest to a cell of a map. A generated map becomes a
    /// drawn one with the same cells, as it does when a portal is moved or removed.
    pub fn add_portal(&mut self, map: MapId, near: Cell) -> Result<PortalId, WorldError> {
        let names = (1..).map(|number| format!("Portal {number}"));
        self.place_portal(map, near, names, PortalSource::default())
    }

    /// The portal gets the first of the names that is free in its map.
    pub(crate) fn place_portal(
        &mut self,
        map: MapId,
        near: Cell,
        mut names: impl Iterator<Item = String>,
        portal: PortalSource,
    ) -> Result<PortalId, WorldError> {
        let old = self.check_map(map)?.as_drawn()?;
        let name = names.find(|name| old.portals().iter().all(|portal| portal.name != *name));
        let area = Some(Rect::new(floor_near(&old, near), 1, 1));
        let portal = PortalSource { name, area, ..portal };
        let id = map.portal(old.portals().len() as u32);
        self.replace_map(map, old.rebuilt(|source| source.portals.push(portal))?);
        Ok(id)
    }

    /// Moves a portal's middle to the floor that is nearest to a cell of its map, as far as it fits.
    pub fn move_portal(&mut self, portal: PortalId, near: Cell) -> Result<(), WorldError> {
        let area = self.check_portal(portal)?.area;
        let old = self[portal.map].as_drawn()?;
        let (to, room) = (floor_near(&old, near), Rect::of(old.size()).max);
        let corner = Cell::new(
            (to.x - area.width() / 2).clamp(0, room.x - area.width()),
            (to.y - area.height() / 2).clamp(0, room.y - area.height()),
        );
        if corner != area.min {
            let area = Some(Rect::new(corner, area.width(), area.height()));
            let moved = old.redrawn(|source| {
                let given = &mut source.portals[portal.index as usize];
                (given.area, given.side) = (area, None);
            })?;
            self.replace_map(portal.map, moved);
        }
        Ok(())
    }

    fn replace_map(&mut self, id: MapId, map: Map) {
        let mut rework = self.rework_layout();
        rework.maps[id.index()] = map.into();
        self.adopt(rework);
    }

    /// Removes a portal. Its other end stays, unlinked.
    pub fn remove_portal(&mut self, portal: PortalId) -> Result<(), WorldError> {
        self.check_portal(portal)?;
        let mut rework = self.rework_layout();
        rework.unlink(portal);
        let map = &mut rework.maps[portal.map.index()];
        *map = map.without_portal(portal.index)?.into();
        rework.note_removal(Removed::Portal(portal));
        self.adopt(rework);
        Ok(())
    }

    /// Gives a portal another id. That mends a broken link which was waiting for it.
    pub fn rename_portal(&mut self, portal: PortalId, name: &str) -> Result<(), WorldError> {
        if self.check_portal(portal)?.name == name {
            return Ok(());
        }
        let map = &self[portal.map];
        if name.is_empty() {
            let fault = "needs a name for each portal".into();
            return Err(WorldError::BadMap { key: map.key().into(), fault });
        }
        let mut rework = self.rework_layout();
        rework.maps[portal.map.index()] = map
            .rebuilt(|source| source.portals[portal.index as usize].name = Some(name.into()))?
            .into();
        // Travel has one name, at both of its ends.
        if let Some(far) = self.other_end_of_travel(portal).filter(|far| far.map != portal.map) {
            rework.maps[far.map.index()] = self[far.map]
                .rebuilt(|source| source.portals[far.index as usize].name = Some(name.into()))?
                .into();
        }
        mend_links(&mut rework.maps);
        self.adopt(rework);
        Ok(())
    }

    /// Links two portals, in place of any links that they had. `direction` is that of the first.
    pub fn link(
        &mut self,
        ends: [PortalId; 2],
        direction: PortalDirection,
    ) -> Result<(), WorldError> {
        let [near, far] = ends;
        self.check_portal(near).and(self.check_portal(far))?;
        if near == far {
            return Err(WorldError::LinkToItself);
        }
        if (self[near].link, self[near].direction) != (Some(far), direction) {
            let mut rework = self.rework_layout();
            ends.into_iter().for_each(|end| rework.unlink(end));
            rework.map_mut(near.map).set_link(near.index, Some(far), direction);
            rework.map_mut(far.map).set_link(far.index, Some(near), direction.opposite());
            self.adopt(rework);
        }
        Ok(())
    }

    /// Takes away a portal's link, sound or broken. Both ends stay.
    pub fn unlink(&mut self, portal: PortalId) -> Result<(), WorldError> {
        if !self.check_portal(portal)?.is_unlinked() {
            let mut rework = self.rework_layout();
            rework.unlink(portal);
            self.adopt(rework);
        }
        Ok(())
    }
}

fn floor_near(drawn: &Map, cell: Cell) -> Cell {
    let bounds = Rect::of(drawn.size());
    let inside = Cell::new(cell.x.clamp(0, bounds.max.x - 1), cell.y.clamp(0, bounds.max.y - 1));
    nearest_ground(inside, drawn.rooms()).unwrap_or(inside)
}

impl Rework {
    pub fn unlink(&mut self, portal: PortalId) {
        let link = self.maps[portal.map.index()].portals()[portal.index as usize].link;
        for end in link.into_iter().chain([portal]) {
            self.map_mut(end.map).set_link(end.index, None, PortalDirection::BothWays);
        }
    }
}

/// Finds what the names in broken links stand for.
pub(crate) struct Directory<'a> {
    maps: &'a [Arc<Map>],
    ids: HashMap<&'a str, MapId>,
}

impl<'a> Directory<'a> {
    pub fn of(maps: &'a [Arc<Map>]) -> Self {
        Self { maps, ids: maps.iter().map(|map| map.key()).zip((0..).map(MapId)).collect() }
    }

    /// The other end that a portal names, or why that will not do.
    pub fn resolve(&self, own: PortalId, named: &BrokenLink) -> Result<PortalId, &'static str> {
        let id = *self.ids.get(&*named.map).ok_or("there is no such map")?;
        let portals = self.maps[id.index()].portals();
        let index = portals.iter().position(|portal| portal.name == named.portal);
        let far = id.portal(index.ok_or("that map has no such portal")? as u32);

        let (map, other) = (&self.maps[own.map.index()], &portals[far.index as usize]);
        let portal = &map.portals()[own.index as usize];
        let back = other.broken_link.as_ref().map(|back| (&*back.map, &back.portal));
        if far == own {
            Err("that is the portal itself")
        } else if back != Some((map.key(), &portal.name)) {
            Err("that portal does not name this one in its `to`")
        } else if other.direction != portal.direction.opposite() {
            Err("their `direction`s do not match: one end is `Out`, and the other `In`")
        } else {
            Ok(far)
        }
    }
}

/// Links the portals that name each other.
pub(crate) fn mend_links(maps: &mut [Arc<Map>]) {
    let (directory, mut mended) = (Directory::of(maps), Vec::new());
    for (id, map) in (0..).map(MapId).zip(&*maps) {
        for (own, portal) in (0..).map(|index| id.portal(index)).zip(map.portals()) {
            let far =
                portal.broken_link.as_ref().and_then(|named| directory.resolve(own, named).ok());
            mended.extend(far.map(|far| (own, far, portal.direction)));
        }
    }
    for (own, far, direction) in mended {
        Arc::make_mut(&mut maps[own.map.index()]).set_link(own.index, Some(far), direction);
    }
}
