//! What the models in which agents are discs share: who is near whom, and how they keep apart.

mod back_pressure;
mod barriers;
mod body;
mod delay;
mod discs;
mod fixed_sum;
mod give_way;
mod intents;
mod links;
mod nearest;
mod pairs;
mod passing;
mod patience;
mod right_of_way;
mod separation;
mod squeezing;
mod tuning;

pub(crate) use barriers::Barriers;
pub(crate) use body::Body;
pub(crate) use delay::{Company, Delay, Urgency};
pub(crate) use discs::SortedDiscs;
pub(crate) use fixed_sum::{FixedSum, positive_part, positive_parts};
pub(crate) use give_way::avoid_others;
pub(crate) use intents::DiscIntents;
pub(crate) use links::{DiscLinks, DiscPair, PairBlock};
pub(crate) use patience::{Patience, SQUEEZED_AMONG_UNITS, SQUEEZED_AT_WALLS, squeezed};
pub(crate) use separation::{hard_separation, soft_separation};
pub(crate) use squeezing::squeeze_past;
pub(crate) use tuning::{CROWDING_RANGE, HELD_UP_BELOW, STALLED_BELOW, Tuning};
