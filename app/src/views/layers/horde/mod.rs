//! The horde model's own layers.

pub mod contacts;
pub mod pressure;
pub mod projections;
pub mod pushes;
pub mod velocities;
pub mod wall_distance;
pub mod wall_normals;
