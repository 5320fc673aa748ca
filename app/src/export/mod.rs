//! Pictures: the window's scene drawn off screen, under a caption and above its legends.

mod motif;
mod page;
mod picture;
mod size;

pub use motif::{Motif, Viewpoint};
pub use picture::{ExportError, Picture};
pub use size::PictureSize;
