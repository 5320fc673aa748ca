//! Which way the crowd goes under [`Spread`](crate::maze::Steering::Spread) steering.
//!
//! Each group has a `roadmap` of the places where its body fits. Fast `marching` over that gives a
//! [`TravelField`]. The `router` solves it again a few times a second, with the `congestion` as an
//! added cost, and `choice` reads off what that changed for one agent. `gaps` names the opening
//! that is too narrow for an agent with no way out.

mod choice;
mod congestion;
mod field;
mod gaps;
mod lanes;
mod marching;
mod repair;
mod roadmap;
mod router;
mod routes;

pub use choice::{ExitRoute, RouteChoice};
pub(crate) use congestion::{Congestion, Presence};
pub use field::TravelField;
pub use gaps::Gap;
pub(crate) use gaps::Gaps;
pub(crate) use marching::ExitNode;
pub(crate) use roadmap::{Resolution, Roadmap};
pub(crate) use router::Router;
pub(crate) use routes::Routes;
