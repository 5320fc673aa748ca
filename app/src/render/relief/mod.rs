//! The 3D half of the renderer: extruded blocks and flat pictures between two layers of sprites.

mod block;
mod block_pass;
mod decal;
mod decal_pass;
mod orbit;
mod renderer;
mod scene;
mod sprite;
mod sprite_pass;

pub use block::Block;
pub use decal::{Bitmap, Decal};
pub use orbit::Orbit;
pub use renderer::ReliefRenderer;
pub use scene::{BlockModel, Pose, Relief};
pub use sprite::{Badge, ReliefSprite};
