//! Pictures: the window's scene drawn off screen, under a caption and above its legends. Each is
//! also a bug report.

mod animation;
pub mod html;
mod options;
mod page;
mod picture;
mod renderer;
mod report;
mod run_at_tick;
mod size;
mod subject;
mod summary;

pub use options::{ExportExtras, ExportOptions, Extent};
pub use picture::{Beside, ExportError, Picture};
pub use renderer::PictureRenderer;
pub use report::{annotations_of, layers_of, opacities_of, orbit_of, storeys_of, world_look_of};
pub use run_at_tick::{RunAtTick, TIMELINE_BUDGET};
pub use size::PictureSize;
pub use subject::{PictureSubject, Viewpoint};
