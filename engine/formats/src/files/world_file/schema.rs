//! The file, apart from the engine's types so that those can change and it cannot.
//!
//! Version 2 is version 1 with one-way portals, maps that follow a file, and `start_anywhere`. Version 3
//! adds items, locks and doors, declared travel, and what an import keeps of a map: its properties, layout and art.

use std::collections::BTreeMap;

use jamscope_world as world;
use ron::value::RawValue;
use serde::{Deserialize, Serialize};

use crate::files::ron_file::{CellEntry, SourceEntry, mirror};

pub const VERSION: u64 = 3;

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Deserialize)]
#[serde(rename = "World", deny_unknown_fields)]
pub struct WorldFile<'a> {
    pub version: u64,
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub seed: u64,
    pub generator: Option<u64>,
    #[serde(borrow)]
    pub maps: Vec<WorldMapEntry<'a>>,
    pub start: Option<RoomEntry>,
    #[serde(default)]
    pub start_anywhere: bool,
    #[serde(default)]
    pub pins: Vec<PinEntry>,
    #[serde(default)]
    pub journey: Vec<Act>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Map", deny_unknown_fields)]
pub struct WorldMapEntry<'a> {
    pub id: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    #[serde(default)]
    pub biome: Biome,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<CellEntry>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub floor: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub explored: bool,
    #[serde(default)]
    pub portals: Vec<PortalEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<ItemEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub loose_locks: Vec<CellEntry>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub properties: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layout: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub art: Option<ArtEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rooms: Vec<OutlineEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<SourceEntry>,
    /// A whole maze file, with its own version.
    #[serde(borrow, skip_serializing_if = "Option::is_none")]
    pub maze: Option<&'a RawValue>,
}

/// A map's id, and a room's number in it.
pub type RoomEntry = (String, u32);
/// A map's id, and a portal's id in it.
pub type PortalLinkEntry = (String, String);
pub type SizeEntry = (u64, u64);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Portal", deny_unknown_fields)]
pub struct PortalEntry {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<Side>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<CellEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<SizeEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<PortalLinkEntry>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub direction: PortalDirection,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub requires: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uses: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub scripted: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub door: Option<OutlineEntry>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Art", deny_unknown_fields)]
pub struct ArtEntry {
    pub path: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<String>,
    pub cell_pixels: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Item", deny_unknown_fields)]
pub struct ItemEntry {
    pub id: String,
    pub at: CellEntry,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Room", deny_unknown_fields)]
pub struct OutlineEntry {
    pub at: CellEntry,
    pub size: SizeEntry,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Pin", deny_unknown_fields)]
pub struct PinEntry {
    pub name: String,
    pub at: RoomEntry,
}

/// A step, which takes a tick, or an order, which takes none.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Act {
    Room(u32),
    Portal(String),
    Navigate {
        to: DestinationEntry,
        #[serde(default)]
        by: Metric,
        #[serde(default, skip_serializing_if = "is_default")]
        fog: Fog,
    },
    Pause,
    Resume,
    Stop,
}

#[derive(Serialize, Deserialize)]
pub enum DestinationEntry {
    Map(String),
    Room(String, u32),
    Portal(String, String),
}

mirror!(
    #[derive(Default, PartialEq)]
    world::PortalDirection {
        #[default]
        BothWays,
        Out,
        In
    }
);
mirror!(world::Side { East, SouthEast, SouthWest, West, NorthWest, NorthEast });
mirror!(
    #[derive(Default)]
    world::Biome {
        #[default]
        Ruins,
        Foundry,
        Crystal,
        Grove,
        Frost,
        Flooded
    }
);
mirror!(
    #[derive(Default)]
    world::Metric {
        #[default]
        FewestPortals,
        ShortestWalk
    }
);
mirror!(
    #[derive(Default, PartialEq)]
    world::Fog {
        #[default]
        On,
        Lifted
    }
);
