//! The engine behind Jamscope: mazes, deterministic crowd simulation, and the diagnosis of runs.
//!
//! It has no GUI, no GPU and no file formats. No result depends on a clock, a thread count or a platform.

mod agent_id;
pub mod diagnosis;
pub mod fields;
pub mod generate;
pub mod geometry;
mod ground;
mod jam_kind;
pub mod level;
pub mod maze;
mod model_table;
pub mod models;
mod playback;
pub mod recording;
pub mod run;
pub mod scratch;
pub mod sim;
