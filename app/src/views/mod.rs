//! Turns the engine's state into a scene: a file a layer.

mod agents;
mod builder;
mod congestion;
mod detour;
mod distance;
mod flow;
mod ground;
mod jams;
mod landmarks;
mod layer;
mod legend;
mod ramp;
mod reservations;
mod selection;
mod subject;
mod trails;
mod waiting;
mod window;

pub use agents::status_colour;
pub use builder::SceneBuilder;
pub use landmarks::{group_glyph, legend as map_legend};
pub use layer::{Layer, Layers};
pub use legend::{Key, Legend, Swatch};
pub use ramp::Ramp;
pub use subject::{Look, Subject, maze_area};
