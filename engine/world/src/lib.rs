//! Worlds: maps of rooms, joined by portals, and an explorer's journey through them.
//!
//! A [`World`] is the document. An [`Atlas`] is what the explorer knows of it at one tick, and
//! answers for the map table, routes and guidance. A [`Check`] is about all of it, known or not.
//!
//! ```
//! use jamscope_world::{Destination, Fog, MapId, Metric, World};
//!
//! let world = World::explored(7, 40)?;
//! let atlas = world.at(0, Fog::On);
//! let route = atlas.route(atlas.place(), Destination::Map(MapId(39)), Metric::FewestPortals)?;
//! assert_eq!(route.crossings().last().map(|crossing| crossing.next_map), Some(MapId(39)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod atlas;
mod biome;
mod blueprint;
mod carrying;
mod check;
mod crossing;
mod document;
mod editing;
mod error;
mod explorer;
mod grouping;
mod growth;
mod guidance;
mod ids;
mod journey;
mod layout;
mod links;
mod locks;
mod map;
mod partition;
mod plot;
mod portal;
mod rework;
mod room;
mod route;
mod side;
mod sources;
mod table;
mod travel;
mod triage;

pub use atlas::{Atlas, Fog, JamScores, RoomState};
pub use biome::Biome;
pub use blueprint::GENERATOR_VERSION;
pub use check::{
    Check, Closure, Finding, FindingKind, Island, LongerRoute, MOST_STATES, PlayStep, Traffic,
};
pub use document::{MOST_MAPS, Pin, Start, World};
pub use error::WorldError;
pub use grouping::{Grouping, MapGroup};
pub use guidance::{Guidance, GuidanceStatus, Order};
pub use ids::{MapId, PortalId, RoomId, RoomPlace};
pub use journey::{Finds, Journey};
pub use layout::check_position;
pub use locks::{Item, Lock, MOST_KEYS};
pub use map::{ArtSource, Map, MapKind, MapSource};
pub use portal::{BrokenLink, Portal, PortalDirection, PortalKind, PortalSource};
pub use room::{Passage, Room, Step};
pub use route::{Crossing, Destination, Metric, Route};
pub use side::Side;
pub use sources::SourceReading;
pub use table::{Discovery, Filter, MapEntry, SortKey, TableQuery};
pub use travel::{Travel, TravelEnd};
pub use triage::jam_score;
