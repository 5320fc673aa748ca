//! Plays a recording on a maze, as one more model. From the movement alone it infers how fast each
//! agent could go, where it wants to, and who is in its way.

mod arrivals;
mod batch;
mod blockers;
mod frames;
mod intent;
mod look_ahead;
mod loops;
mod opening;
mod outlook;
mod placed_track;
mod player;
mod recording_stats;
mod speeds;
mod track_stats;

pub(crate) use blockers::HEADROOM;
pub(crate) use frames::RecordingPlayback;
pub(crate) use intent::Intent;
pub(crate) use placed_track::{PlacedTrack, Sample};
pub(crate) use player::Player;
pub use player::Standing;
pub(crate) use recording_stats::Growth;
pub(crate) use track_stats::{TrackEnd, TrackStats};
