//! The navmesh model: a mesh of convex polygons, paths across it, and agents that follow them.
//!
//! A [`Mesh`] is built in stages, a file each: the outline and its triangulation, which are among
//! the fields, then `merge` and `regions`.
//! One of a game's own polygons is `imported`, and `carve` takes a radius off it.
//! A [`PathFinder`] runs `search` and then `funnel`, and [`ExactPaths`] finds the very shortest.
//! `simulation.rs` lists the phases of a tick.

mod arrivals;
mod bodies;
mod cache;
mod carve;
mod edits;
mod exact;
mod explain;
mod following;
mod funnel;
mod goals;
mod imported;
mod landmarks;
mod layout;
mod lines;
mod locator;
mod merge;
mod mesh;
mod outlined;
mod path;
mod plan;
mod polygon;
mod regions;
mod repath;
mod routes;
mod search;
mod simulation;
mod state;
mod status;
mod straighten;
mod surface;
mod topology;
mod traced_legs;
mod validate;
mod view;

pub use cache::PathMetrics;
pub use exact::ExactPaths;
pub use explain::NavmeshExplanation;
pub use imported::PathEnd;
pub use mesh::{Mesh, MeshInfo};
pub use path::{Path, PathNode};
pub use polygon::{Polygon, PolygonId};
pub use regions::Region;
pub use routes::cheapest_path;
pub use search::PathFinder;
pub(crate) use simulation::Navigation;
pub(crate) use state::NavigationState;
pub use status::{Invalidation, PathFailure, PathStatus};
pub use validate::Violation;
pub use view::{AgentPath, MeshState, NavmeshView};
