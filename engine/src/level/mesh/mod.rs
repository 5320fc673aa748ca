//! A game's own navigation mesh: faces in three dimensions, of which an edge with one face is a wall.
//!
//! [`FloorMesh::new`] lists the stages of reading one, a file each. Its lengths are in the mesh's own
//! units, and its positions in ground coordinates: the two axes that are not up, in their order. A
//! [`PlacedMesh`] lays it on a maze's cells, and answers in those.

mod breaks;
mod faces;
mod floor_mesh;
mod lint;
mod narrows;
mod overlaps;
mod placed;
mod polygons;
mod problem;
mod raster;
mod scale;
mod seams;
mod sets;
mod stitch;
mod storeys;
mod surface;
mod up;
mod weld;

pub use floor_mesh::{FloorMesh, MeshError};
pub use placed::{MeshLink, PlacedMesh};
pub(crate) use polygons::{PolygonSide, Polygons};
pub use problem::{Problem, ProblemKind};
pub(crate) use raster::Cover;
pub use stitch::{Patchwork, StitchLimits};
pub use surface::Spot;
pub use up::{Handedness, TopView, Up, is_mostly_level};
