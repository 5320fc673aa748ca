//! Pictures: the window's scene drawn off screen, under a caption and above its legends. Each is
//! also a bug report.

mod animation;
mod motif;
mod page;
mod picture;
mod report;
mod size;
mod studio;
mod summary;

pub use crate::headway::Headway;
pub use motif::{Motif, Viewpoint};
pub use picture::{ExportError, Extras, Picture};
pub use report::{annotations_of, colouring_of, layers_of, orbit_of};
pub use size::PictureSize;
pub use studio::Studio;
