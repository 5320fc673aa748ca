use jamscope_engine::geometry::Rect;

use crate::{Lock, PortalId, RoomId, Side};

/// Which way a portal can be taken, as seen from its own map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PortalDirection {
    /// There and back.
    #[default]
    BothWays,
    /// There, with no way back.
    Out,
    /// Not at all: it is where a one-way portal arrives.
    In,
}

impl PortalDirection {
    /// That of the other end.
    pub const fn opposite(self) -> Self {
        match self {
            Self::BothWays => Self::BothWays,
            Self::Out => Self::In,
            Self::In => Self::Out,
        }
    }
}

/// What a portal is in the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PortalKind {
    /// An opening, a warp or a teleport.
    #[default]
    Plain,
    /// An end of [travel](crate::Travel) that a script provides.
    Scripted,
    /// One side of a door within a map. The door's cells part the rooms as a wall does.
    Door(Rect),
}

impl PortalKind {
    /// The cells of its door.
    pub fn door(self) -> Option<Rect> {
        if let Self::Door(cells) = self { Some(cells) } else { None }
    }
}

/// One end of a link between maps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Portal {
    /// Its id in files, which is unique in its map, and what it is called.
    pub name: String,
    /// The way it faces.
    pub side: Side,
    /// Its cells, counted from the map's top left.
    pub area: Rect,
    /// The room that it is in or, if it stands in a wall, the nearest.
    pub room: RoomId,
    /// The other end. With none, and no broken link, the first use generates it.
    pub link: Option<PortalId>,
    /// Which way it can be taken.
    pub direction: PortalDirection,
    /// The other end as its file names it, if that is missing or does not lead back.
    pub broken_link: Option<BrokenLink>,
    /// Whether none of its cells is floor, so that nobody can leave or arrive by it.
    pub is_in_wall: bool,
    pub lock: Lock,
    pub kind: PortalKind,
}

/// A link that nobody can take. It is kept as it was written, so that saving loses nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BrokenLink {
    /// A map's id.
    pub map: String,
    /// A portal's id in that map.
    pub portal: String,
}

impl Portal {
    /// Whether it has no link, sound or broken, so that a new map may go behind it.
    pub fn is_unlinked(&self) -> bool {
        self.link.is_none() && self.broken_link.is_none()
    }

    /// Whether it can be taken from its own map.
    pub fn leads_out(&self) -> bool {
        self.direction != PortalDirection::In
    }
}

/// What is stored of a portal, but for its link.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PortalSource {
    pub name: Option<String>,
    pub side: Option<Side>,
    pub area: Option<Rect>,
    pub lock: Lock,
    pub direction: PortalDirection,
    pub kind: PortalKind,
}
