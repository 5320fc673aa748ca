use jamscope_engine::geometry::{Cell, Rect};

use crate::RoomId;

/// One tick's move, from the room that the explorer is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    /// A step to a neighbouring room.
    Room(RoomId),
    /// Through the portal with this index in the map.
    Portal(u32),
}

/// A connected part of a map's floor. Its cells are counted from the map's top left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    /// The cell near its middle on which the explorer stands.
    pub anchor: Cell,
    /// How many cells high it is drawn.
    pub height: u32,
    /// The ground that the room itself covers.
    pub halls: Vec<Rect>,
    /// The ground that leads out of it.
    pub corridors: Vec<Rect>,
    /// Its ways out.
    pub passages: Vec<Passage>,
}

/// The way from a room's anchor to a portal, or to the threshold of another room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    /// Where it leads.
    pub step: Step,
    /// Its corners, starting with the anchor.
    pub path: Vec<Cell>,
}

impl Room {
    pub(crate) fn empty(anchor: Cell, height: u32) -> Self {
        Self { anchor, height, halls: Vec::new(), corridors: Vec::new(), passages: Vec::new() }
    }

    /// All its ground: halls and corridors.
    pub fn ground(&self) -> impl Iterator<Item = Rect> {
        self.halls.iter().chain(&self.corridors).copied()
    }

    /// The rooms that it opens on.
    pub fn neighbours(&self) -> impl Iterator<Item = RoomId> {
        self.passages.iter().filter_map(|passage| match passage.step {
            Step::Room(room) => Some(room),
            Step::Portal(_) => None,
        })
    }

    /// The passage that a step takes, if it can be taken from here.
    pub fn passage(&self, step: Step) -> Option<&Passage> {
        self.passages.iter().find(|passage| passage.step == step)
    }
}

impl Passage {
    /// The cells walked along it, counted along rows and columns.
    pub fn length(&self) -> u32 {
        self.path.windows(2).map(|leg| leg[0].steps_to(leg[1])).sum()
    }
}
