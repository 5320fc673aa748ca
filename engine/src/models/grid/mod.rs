//! The grid model: one agent a cell, steered by a distance field and a congestion map.
//!
//! A tick ends by planning the next one. The plan follows from the state and is not part of it,
//! but having it at hand lets a frame, the congestion map, the reservations and an explanation
//! all describe the same move: the one from this tick to the next.

mod agent;
mod arrivals;
mod bodies;
mod congestion;
mod decision;
mod detour;
mod explain;
mod fork;
mod layout;
mod ledger;
mod moves;
mod neighbours;
mod out_of_walls;
mod plan;
mod planner;
mod route;
mod shortcut;
mod simulation;
mod spawn;
mod state;
mod steps;
mod turns;
mod view;

pub use decision::Rule;
pub use explain::{Candidate, DetourNode, GridExplanation};
pub use layout::effective_speed;
pub use neighbours::Verdict;
pub(crate) use simulation::Crowd;
pub(crate) use state::CrowdState;
pub(crate) use view::DRAWN_RADIUS;
pub use view::GridView;
