//! Plays a recording on a maze, as one more model. From the movement alone it infers how fast each
//! agent could go, where it wants to, and who is in its way.

mod arrivals;
mod batch;
mod blockers;
mod buckets;
mod conduct;
mod frames;
mod intent;
mod loops;
mod player;
mod study;
mod way;

pub(crate) use blockers::HEADROOM;
pub(crate) use buckets::Buckets;
pub(crate) use conduct::{Conduct, Ending};
pub(crate) use frames::Playback;
pub(crate) use intent::Intent;
pub(crate) use player::Player;
pub(crate) use way::{Sample, Way};
