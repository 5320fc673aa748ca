//! The three movement models, and the steering that two of them share. No model imports another.

pub(crate) mod avoidance;
pub mod grid;
pub mod horde;
pub mod navmesh;
pub mod routing;
