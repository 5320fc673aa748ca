//! Plays a recording on a maze, as one more model. From the movement alone it infers how fast each
//! agent could go, where it wants to, and who is in its way.

mod arrivals;
mod blockers;
mod frames;
mod loops;
mod placed_track;
mod player;

pub(crate) use player::Player;
