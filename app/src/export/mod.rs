//! Pictures: the window's scene drawn off screen, under a caption and above its legends. Each is
//! also a bug report.

mod animation;
mod options;
mod page;
mod picture;
mod renderer;
mod report;
mod size;
mod subject;
mod summary;

pub use options::{ExportExtras, ExportOptions, Extent};
pub use picture::{ExportError, Picture};
pub use renderer::PictureRenderer;
pub use report::{annotations_of, colouring_of, layers_of, orbit_of};
pub use size::PictureSize;
pub use subject::{PictureSubject, Viewpoint};
