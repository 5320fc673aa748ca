//! Maze content made from a seed.

mod caves;
mod corridors;
mod layout;
mod rooms;
mod scatter;

pub use layout::{Layout, generate};
pub use scatter::{scatter, scatter_in};
