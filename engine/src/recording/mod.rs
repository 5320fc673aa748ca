//! Runs that were recorded elsewhere.
//!
//! A [`Recording`] holds positions as its game wrote them. Placed on a maze, it is
//! [played](crate::maze::Maze::set_recording) as one more model, which infers from the movement
//! alone how fast each agent could go, where it wants to, and who is in its way.

mod blockers;
mod columns;
mod course;
mod data;
mod fit;
mod placement;
mod player;
mod script;
mod track;

pub use columns::{Columns, TimeUnit};
pub use data::Recording;
pub(crate) use data::{Heading, MOST_AGENTS};
pub use placement::{Placement, Recorded};
pub(crate) use player::Player;
pub(crate) use track::Sample;

/// The value that this share of them are no greater than.
fn quantile(mut values: Vec<f64>, share: f64) -> Option<f64> {
    let rank = (values.len().checked_sub(1)? as f64 * share) as usize;
    Some(*values.select_nth_unstable_by(rank, f64::total_cmp).1)
}
