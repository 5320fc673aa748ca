//! Turns the engine's state into a scene.
//!
//! Each part uses only those before it: `subject`, `layer_spec`, `map`, `layers`, `builder`.

mod annotations;
mod builder;
mod label;
mod layer_spec;
mod layers;
mod legend;
mod map;
mod opacities;
mod probe;
mod ramp;
mod stack;
mod subject;
mod window;
pub mod world;

pub use annotations::PictureAnnotations;
pub use builder::{SceneBuilder, maze_labels};
pub use label::{Emphasis, Label};
pub use layers::LayerGroup;
pub use layers::agents::status_colour;
pub use layers::horde::pushes::stage_colour;
pub use layers::navmesh::regions::centre as region_centre;
pub use layers::{Layer, drawings};
pub use legend::{Key, Legend, Swatch};
pub use map::landmarks::{exit_colour, group_glyph, legend as map_legend};
pub use opacities::Opacities;
pub use probe::{Probe, ProbeEnd};
pub use ramp::Ramp;
pub use stack::{Stack, StoreyView};
pub use subject::{Layers, Look, Subject, cell_area, maze_area, narrow};
