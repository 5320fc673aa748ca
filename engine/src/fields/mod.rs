//! Values computed over a whole maze, once for each arrangement of its walls.

mod arena;
mod distance;
mod flow;
mod wall;

pub(crate) use arena::Arena;
pub use distance::DistanceField;
pub use flow::FlowField;
pub use wall::WallField;
