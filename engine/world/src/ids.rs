/// A map's position in its world's list, from 0. Maps are added at the end, and removing one
/// renumbers those after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MapId(pub u32);

/// A room's position in its map's list, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoomId(pub u32);

/// A room of a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoomPlace {
    /// The map.
    pub map: MapId,
    /// The room in it.
    pub room: RoomId,
}

/// A portal of a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PortalId {
    /// The map that it stands in.
    pub map: MapId,
    /// Its position in that map's list, from 0.
    pub index: u32,
}

impl MapId {
    /// One of the map's rooms.
    pub const fn room(self, room: RoomId) -> RoomPlace {
        RoomPlace { map: self, room }
    }

    /// One of the map's portals.
    pub const fn portal(self, index: u32) -> PortalId {
        PortalId { map: self, index }
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}
