//! What every movement model has in common: the [`Simulation`] trait and the [`Frame`] it yields.

mod epochs;
mod frame;
mod nearest_free;
mod roster;
mod simulation;
mod spawn_queue;
mod spawn_space;

pub use crate::agent_id::AgentId;
pub(crate) use epochs::{Epoch, EpochCache};
pub(crate) use frame::TRAILING;
pub use frame::{AgentView, Frame, Status, Tally};
pub(crate) use nearest_free::nearest_free_cell;
pub(crate) use roster::{Role, Roster};
pub use simulation::Simulation;
use spawn_queue::SpawnQueue;
pub(crate) use spawn_space::SpawnSpace;
