//! Turns what is known of a world into the mega map and the minimap.

mod blobs;
mod block_cache;
mod builder;
mod colours;
mod labels;
mod links;
mod markers;
mod models;
mod pick;
mod route;
mod subject;
mod visible;
mod zoom;

pub use builder::{MapBuilder, MapPicture};
pub use colours::{biome_colour, discovery_colour, legends, map_colour};
pub use pick::{Hit, pick};
pub use subject::{Colouring, Selection, WorldLook, WorldSubject};
pub use visible::{PlacedMap, Scope, VisibleMaps, middle_of, outline_of};
pub use zoom::{Blend, ZoomLevel};

/// Points kept clear round what a camera is fitted to.
pub const FIT_MARGIN: f32 = 36.0;
