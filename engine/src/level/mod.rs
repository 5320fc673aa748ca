//! Where one can walk.

pub mod mesh;
mod sheets;

pub use sheets::Sheets;
