//! Turns a scene into pixels with wgpu, or into SVG with no adapter. It knows nothing of mazes or agents.

mod camera;
mod face;
mod field;
mod field_pass;
mod gpu;
mod instance_pass;
mod mark;
mod pipeline;
pub mod relief;
mod renderer;
mod scene;
mod svg;
mod target;

pub use camera::{Area, Camera};
pub use face::Face;
pub use field::Field;
pub use gpu::{Gpu, GpuError};
pub use mark::{Glyph, Mark};
pub use renderer::Renderer;
pub use scene::{Item, Same, Scene};
pub use svg::SvgParts;
pub use target::{COLOUR_FORMAT, Target};
