//! Maze content made from a seed.

mod scatter;

pub use scatter::scatter;
