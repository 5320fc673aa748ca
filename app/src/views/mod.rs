//! Turns the engine's state into a scene: a file a layer.

mod agents;
mod builder;
mod congestion;
mod contacts;
mod detour;
mod distance;
mod flow;
mod ground;
mod jams;
mod label;
mod landmarks;
mod layer;
mod legend;
mod margin;
mod navmesh;
mod obstacles;
mod pressure;
mod projections;
mod pushes;
mod ramp;
mod reservations;
mod selection;
mod subject;
mod trails;
mod velocities;
mod waiting;
mod wall_distance;
mod wall_normals;
mod window;
pub mod world;

pub use agents::status_colour;
pub use builder::SceneBuilder;
pub use label::{Emphasis, Label};
pub use landmarks::{group_glyph, legend as map_legend};
pub use layer::{Layer, Layers};
pub use legend::{Key, Legend, Swatch};
pub use navmesh::{
    probe::Probe,
    regions::{heart as region_heart, labels as region_labels},
};
pub use pushes::stage_colour;
pub use ramp::Ramp;
pub use subject::{Look, Subject, maze_area, narrow};
