//! What every movement model has in common: the [`Simulation`] trait and the [`Frame`] it yields.

mod current_goal;
mod epochs;
mod fates;
mod frame;
mod gathering;
mod links;
mod nearest_free;
mod roster;
mod rules;
mod siege;
mod simulation;
mod spawn_queue;
mod spawn_space;
mod towers;

pub use current_goal::{CurrentGoal, GoalKind};
pub(crate) use epochs::{Epoch, EpochCache, ReusableEpochs};
pub(crate) use fates::Fates;
pub use fates::{Fate, TowerRecord};
pub(crate) use frame::TRAILING;
pub use frame::{AgentView, Frame, Status, Tally};
pub(crate) use nearest_free::nearest_free_cell;
pub(crate) use roster::{AgentRole, Roster};
pub(crate) use rules::{Bodies, Rules, Walker, remove_at};
pub(crate) use siege::BARRICADE_REACH;
pub use siege::BarricadeRecord;
pub use simulation::Simulation;
use spawn_queue::SpawnQueue;
pub(crate) use spawn_space::SpawnSpace;

pub use crate::agent_id::AgentId;
