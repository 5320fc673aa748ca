//! What the models in which agents are discs share: who is near whom, and how they keep apart.

mod back_pressure;
mod body;
mod discs;
mod fixed_sum;
mod hash;
mod nearest;
mod pairs;
mod passing;
mod patience;
mod separation;
mod tuning;

pub(crate) use back_pressure::throttle;
pub(crate) use body::{Body, Intent};
pub(crate) use discs::{Link, SortedDiscs};
pub(crate) use fixed_sum::{FixedSum, positive_part};
pub(crate) use passing::swerve;
pub(crate) use patience::{Patience, SQUEEZED_AMONG_UNITS, SQUEEZED_AT_WALLS, squeezed};
pub(crate) use separation::{hard_separation, soft_separation};
pub(crate) use tuning::{CROWDING_RANGE, HELD_UP_BELOW, STALLED_BELOW, Tuning};
