//! Cells, grids and the small deterministic tools that everything else is built on.

mod buckets;
mod cell;
mod chunked;
mod compass;
pub(crate) mod delaunay;
mod dense;
mod direction;
mod hash;
mod lattice;
pub mod polygon;
mod position;
mod random;
mod rect;
mod size;
mod spatial_hash;
mod triangulation;
mod vec2x4;

pub(crate) use buckets::Buckets;
pub(crate) use cell::cell_at;
pub use cell::{Cell, ParseCellError};
pub(crate) use chunked::{Chunked, differences};
pub(crate) use compass::COMPASS;
pub use dense::Grid;
pub use direction::Direction;
pub use hash::{StableHasher, StateHash};
pub(crate) use lattice::{Lattice, Place};
pub use position::Position;
pub use random::Random;
pub use rect::Rect;
pub use size::{Size, SizeError};
pub(crate) use spatial_hash::SpatialHash;
pub(crate) use triangulation::Triangulation;
pub(crate) use vec2x4::{LANES, Vec2x4, lanes};
