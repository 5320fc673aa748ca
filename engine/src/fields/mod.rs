//! Values computed over a whole maze, once for each arrangement of its walls.

mod distance;

pub use distance::DistanceField;
