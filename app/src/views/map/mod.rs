//! What is drawn of a maze whichever layers are on.

pub mod gauges;
pub mod ground;
pub mod landmarks;
pub mod markings;
pub mod obstacles;
pub mod selection;
pub mod storey;
pub mod targets;
pub mod towers;
pub mod underlay;
