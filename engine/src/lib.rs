//! The engine behind Jamscope: mazes, deterministic crowd simulation, timelines, and worlds.
//!
//! It has no GUI and no GPU, and no result depends on a clock, a thread count or a platform.
//!
//! ```
//! use jamscope_engine::{
//!     formats::Format,
//!     run::{Outcome, Run, Survey},
//! };
//!
//! let maze = Format::Text.parse("#bb...E#")?;
//! let mut survey = Survey::new(Run::new(maze)?);
//! while survey.outcome().is_none() {
//!     survey.advance();
//! }
//! assert_eq!(survey.outcome(), Some(Outcome::Cleared(6)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod agent_id;
pub mod crowd;
pub mod diagnosis;
pub mod fields;
pub mod floor_mesh;
pub mod formats;
pub mod generate;
pub mod grid;
mod ground;
pub mod horde;
mod jam_kind;
pub mod maze;
mod model_table;
pub mod navmesh;
mod playback;
pub mod recording;
pub mod routing;
pub mod run;
pub mod sim;
mod spatial;
pub mod timeline;
pub mod trips;
pub mod world;
