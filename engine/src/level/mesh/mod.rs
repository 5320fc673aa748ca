//! A game's own navigation mesh: faces in three dimensions, of which an edge with one face is a wall.
//!
//! [`FloorMesh::new`] lists the stages of reading one, a file each. A [`Storey`] lays a part of it on
//! a maze's cells. Lengths are in the mesh's own units, and positions in its ground coordinates: the
//! two axes that are not up, in their order.

mod breaks;
mod faces;
mod lint;
mod mesh;
mod narrows;
mod overlaps;
mod polygons;
mod problem;
mod raster;
mod scale;
mod seams;
mod sets;
mod storey;
mod storeys;
mod up;
mod weld;

pub use mesh::{FloorMesh, MeshError};
pub(crate) use polygons::{Polygons, Side};
pub use problem::{Problem, ProblemKind};
pub(crate) use raster::Cover;
pub use storey::Storey;
pub use up::{Up, is_mostly_level};
