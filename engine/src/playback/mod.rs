//! Plays a recording on a maze, as one more model. From the movement alone it infers how fast each
//! agent could go, where it wants to, and who is in its way.

mod arrivals;
mod batch;
mod blockers;
mod buckets;
mod conduct;
mod frames;
mod loops;
mod player;
mod study;
mod way;

pub(crate) use player::Player;
