//! Turns what is known of a world into the mega map and the minimap.

mod answers;
mod art;
mod art_shelf;
mod blobs;
mod block_cache;
mod builder;
mod building;
mod colours;
mod groups;
mod keys;
mod labels;
mod links;
mod markers;
mod models;
mod pick;
mod route;
mod subject;
mod visible;
mod zoom;

pub use answers::{Answers, ClosureView};
pub use art::art_wishes;
pub use art_shelf::{ArtShelf, ArtWish, DrawnArt};
pub use builder::{MapBuilder, MapPicture};
pub use colours::{
    biome_colour, discovery_colour, finding_colour, legends, longer_route_colour, map_colour,
};
pub use pick::{WorldHit, cell_at, pick};
pub use subject::{Building, Colouring, PlannedRoute, Selection, WorldLook, WorldSubject};
pub use visible::{PlacedMap, Scope, VisibleMaps, middle_of, outline_of};
pub use zoom::{Blend, ZoomLevel};

/// Points kept clear round what a camera is fitted to.
pub const FIT_MARGIN: f32 = 36.0;
