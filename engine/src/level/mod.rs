//! Where one can walk.

pub mod mesh;
