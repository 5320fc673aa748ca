//! Small values that commands carry.

use std::fmt;
use std::ops::RangeInclusive;

use jamscope_clients::Client;
use jamscope_formats::MapTie;

/// The two halves of the window. Each has a document of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Workspace {
    Maze,
    World,
}

impl Workspace {
    pub const BOTH: [Self; 2] = [Self::Maze, Self::World];
}

/// What a path is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PathPurpose {
    Open,
    Recording,
    Underlay,
    AddMap(MapTie),
    Save(Workspace),
    Export,
    ExportPage,
    /// The folder that a page is to be about.
    CheckFolder,
    ExportTable,
    ExportReadings,
    ExportTravel,
    Client(&'static Client),
}

impl PathPurpose {
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a level, a world, a recording or a report",
            Self::Recording => "Play a recording on the maze…",
            Self::Underlay => "Lay a picture under the maze…",
            Self::AddMap(MapTie::Copy) => "Add a copy of a level…",
            Self::AddMap(MapTie::Link) => "Add a link to a level…",
            Self::Save(Workspace::Maze) => "Save the maze",
            Self::Save(Workspace::World) => "Save the world",
            Self::Export => "Export a picture",
            Self::ExportPage => "Export a web page",
            Self::CheckFolder => "Export a check of a folder…",
            Self::ExportTable => "Export the table",
            Self::ExportReadings => "Export the readings",
            Self::ExportTravel => "Export the travel times",
            Self::Client(_) => "Save the client in your game",
        }
    }

    pub fn reads(self) -> bool {
        self.extension().is_empty()
    }

    /// What is added to a path that is typed without one.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Open | Self::Recording | Self::Underlay | Self::AddMap(_) | Self::CheckFolder => {
                ""
            }
            Self::ExportPage => "html",
            Self::Save(_) => "ron",
            Self::Export => "png",
            Self::Client(client) => client.extension,
            Self::ExportTable | Self::ExportReadings | Self::ExportTravel => "csv",
        }
    }
}

/// Simulated time for a second of real time: a power of two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Speed(i8);

impl Speed {
    const EXPONENTS: RangeInclusive<i8> = -3..=6;

    pub fn all() -> impl Iterator<Item = Self> {
        Self::EXPONENTS.map(Self)
    }

    pub fn doubled(self, times: i8) -> Self {
        Self((self.0 + times).clamp(*Self::EXPONENTS.start(), *Self::EXPONENTS.end()))
    }

    pub fn factor(self) -> f64 {
        f64::from(self.0).exp2()
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0.. => write!(f, "{}×", self.factor()),
            _ => write!(f, "1/{}×", self.factor().recip()),
        }
    }
}

/// A way through a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListStep {
    Previous,
    Next,
}

impl ListStep {
    pub const BOTH: [Self; 2] = [Self::Previous, Self::Next];

    pub fn sign(self) -> i32 {
        if self == Self::Next { 1 } else { -1 }
    }

    /// An item's neighbour in a ring, or the ring's first if it lacks that item.
    pub fn from<T: Copy + PartialEq>(self, item: T, ring: &[T]) -> Option<T> {
        let beside = |index: usize| {
            (index + ring.len()).saturating_add_signed(self.sign() as isize) % ring.len()
        };
        ring.get(ring.iter().position(|&other| other == item).map_or(0, beside)).copied()
    }
}
