//! What every movement model has in common: the [`Simulation`] trait and the [`Frame`] it yields.

mod epochs;
mod frame;
mod refuge;
mod simulation;
mod spawn_queue;

pub(crate) use epochs::EpochCache;
pub use frame::{AgentId, AgentView, Frame, Status, Tally};
pub(crate) use refuge::nearest_refuge;
pub use simulation::Simulation;
pub(crate) use spawn_queue::SpawnQueue;
