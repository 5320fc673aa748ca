//! Values computed over a whole maze, once for each arrangement of its walls.

mod arena;
mod by_exits;
pub(crate) mod cell_outline;
mod distance;
mod distance_repair;
pub(crate) mod door_posts;
mod flood;
mod flow;
mod flow_repair;
mod itinerary;
pub(crate) mod outline;
mod slopes;
mod wall;
mod ways;

pub(crate) use arena::Arena;
pub(crate) use by_exits::ByExits;
pub use distance::DistanceField;
pub use flow::FlowField;
pub(crate) use itinerary::Itineraries;
pub(crate) use slopes::{Sides, Slopes, side_numbered};
pub use wall::WallField;
