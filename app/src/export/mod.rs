//! Pictures: the window's scene drawn off screen, under a caption and above its legends.

mod page;
mod picture;
mod size;

pub use picture::{ExportError, Picture};
pub use size::PictureSize;
