//! The horde model: discs that follow a flow field under crowd pressure, held out of walls.
//!
//! As on the grid, a tick ends by working out the next move, so that a frame, the layers and an
//! explanation all describe the same one. `substep.rs` lists the stages of that move.

mod bands;
mod bodies;
mod contact;
mod explain;
mod layout;
mod motion;
mod out_of_walls;
mod plan;
mod pressure;
mod projection;
mod routes;
mod simulation;
mod state;
mod steering;
mod substep;
mod view;
mod walls;

pub use explain::{HordeExplanation, Stage};
pub(crate) use simulation::Horde;
pub(crate) use state::HordeState;
pub use view::{Contact, HordeView};
