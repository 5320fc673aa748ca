//! Travel that a game's scripts provide, such as a ferry. No level file shows it, so the designer declares it.
//!
//! In a world it is a pair of portals. A [`Travel`] names its maps instead, and so outlasts a new import.

use jamscope_engine::geometry::Cell;

use crate::{Lock, Map, PortalDirection, PortalId, PortalKind, PortalSource, World, WorldError};

/// A declared way from one map to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Travel {
    pub name: String,
    /// Where it sets out, and where it arrives.
    pub ends: [TravelEnd; 2],
    pub is_one_way: bool,
}

/// One end of a [`Travel`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TravelEnd {
    /// The map's id.
    pub map: String,
    /// With none, it is on the piece of floor that has the most portals.
    pub at: Option<Cell>,
    /// What it takes to leave from this end.
    pub lock: Lock,
}

impl World {
    /// Adds the two portals of some travel, and gives the one that it sets out from. A name that other
    /// travel has gets a number.
    pub fn declare_travel(&mut self, travel: &Travel) -> Result<PortalId, WorldError> {
        let taken = Vec::from_iter(self.travel().map(|(_, other)| other.name));
        let name = Some(travel.name.trim()).filter(|name| !name.is_empty()).unwrap_or("Travel");
        let numbered = (2..).map(|number| format!("{name} {number}"));
        let names =
            [name.to_owned()].into_iter().chain(numbered).filter(|name| !taken.contains(name));

        let mut changed = self.clone();
        let [near, far] = travel.ends.each_ref().map(|end| {
            let map = self.find(&end.map).ok_or_else(|| WorldError::NoSuchMap(end.map.clone()))?;
            let at = end.at.unwrap_or_else(|| landing(&self[map]));
            let (lock, kind) = (end.lock.clone(), PortalKind::Scripted);
            changed.place_portal(
                map,
                at,
                names.clone(),
                PortalSource { lock, kind, ..PortalSource::default() },
            )
        });
        let ends @ [near, far] = [near?, far?];
        if (near.map, changed[near].area) == (far.map, changed[far].area) {
            return Err(WorldError::LinkToItself);
        }
        let direction =
            if travel.is_one_way { PortalDirection::Out } else { PortalDirection::BothWays };
        changed.link(ends, direction)?;
        *self = changed;
        Ok(near)
    }

    /// Removes a portal and, if it is an end of some travel, the other end too.
    pub fn remove_travel(&mut self, end: PortalId) -> Result<(), WorldError> {
        self.check_portal(end)?;
        let mut ends = Vec::from_iter(self.other_end_of_travel(end).into_iter().chain([end]));
        // The later one goes first, since a removal renumbers those after it.
        ends.sort();
        ends.into_iter().rev().try_for_each(|end| self.remove_portal(end))
    }

    /// Puts other travel in the place of all that it has. It gives back what does not fit, and why.
    pub fn replace_travel(&mut self, all: Vec<Travel>) -> Vec<(Travel, WorldError)> {
        let old = Vec::from_iter(self.travel().map(|(_, travel)| travel));
        for _ in old {
            let first = self.travel().next();
            _ = first.map(|(end, _)| self.remove_travel(end));
        }
        let misfit =
            |travel: Travel| self.declare_travel(&travel).err().map(|cause| (travel, cause));
        all.into_iter().filter_map(misfit).collect()
    }

    /// All its declared travel, each with the portal that it sets out from.
    pub fn travel(&self) -> impl Iterator<Item = (PortalId, Travel)> {
        let end = |portal: PortalId| TravelEnd {
            map: self[portal.map].key().into(),
            at: Some(self[portal].area.middle()),
            lock: self[portal].lock.clone(),
        };
        self.maps().flat_map(|(map, _)| self.portals_of(map)).filter_map(move |near| {
            let far = self.other_end_of_travel(near)?;
            let is_one_way = self[near].direction == PortalDirection::Out;
            (is_one_way || self[near].leads_out() && near < far).then(|| {
                (
                    near,
                    Travel {
                        name: self[near].name.clone(),
                        ends: [near, far].map(end),
                        is_one_way,
                    },
                )
            })
        })
    }

    /// Whether it is another world with at most other travel.
    pub fn differs_only_in_travel(&self, other: &Self) -> bool {
        let [own, theirs] = [self, other].map(|world| {
            let mut bare = world.clone();
            bare.replace_travel(Vec::new());
            bare
        });
        let rest =
            |world: &Self| (world.name().to_owned(), world.start(), world.journey.last_tick());
        rest(&own) == rest(&theirs) && own.pins == theirs.pins && own.map_set == theirs.map_set
    }

    /// The other end of a portal, if the two are declared travel.
    pub fn other_end_of_travel(&self, end: PortalId) -> Option<PortalId> {
        let is_scripted = |portal: PortalId| self[portal].kind == PortalKind::Scripted;
        self[end].link.filter(|&far| is_scripted(end) && is_scripted(far))
    }
}

/// A map often has scraps of floor that lead nowhere, such as rooftops, and travel must not land on one.
fn landing(map: &Map) -> Cell {
    let mut weights = vec![(0, 0); map.part_count() as usize];
    for portal in map.portals().iter().filter(|portal| portal.link.is_some() && !portal.is_in_wall)
    {
        weights[map.part_of(portal.room) as usize].0 += 1;
    }
    for (id, room) in map.rooms_with_ids() {
        let cells = room.ground().map(|rect| i64::from(rect.width()) * i64::from(rect.height()));
        weights[map.part_of(id) as usize].1 += cells.sum::<i64>();
    }
    let best = map.rooms_with_ids().max_by_key(|(id, _)| weights[map.part_of(*id) as usize]);
    best.map_or(Cell::new(0, 0), |(_, room)| room.anchor)
}
