//! Turns a scene into pixels with wgpu, or into SVG with no adapter. It knows nothing of mazes or agents.

mod angles;
mod camera;
mod face;
mod field;
mod field_pass;
mod gpu;
mod instance_pass;
mod lift;
mod mark;
mod pipeline;
pub mod relief;
mod renderer;
mod scene;
mod svg;
mod target;
mod textures;

pub use angles::Angles;
pub use camera::{Area, Camera};
pub use face::Face;
pub use field::Field;
pub use gpu::{Gpu, GpuError};
pub use lift::{Lifted, PlaceInSpace, Terrain, lift};
pub use mark::{Glyph, Mark};
pub use renderer::Renderer;
pub use scene::{Same, Scene, SceneItem};
pub use svg::SvgParts;
pub use target::{COLOUR_FORMAT, RenderTarget};
