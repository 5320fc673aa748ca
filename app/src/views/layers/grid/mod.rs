//! The grid model's own layers.

pub mod congestion;
pub mod detour;
pub mod reservations;
