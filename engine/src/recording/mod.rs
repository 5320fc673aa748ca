//! Runs that were recorded elsewhere.
//!
//! Positions go into a store that only grows, as their game wrote them. A [`Recording`] is what the
//! store holds at one moment, and never changes. It knows nothing of mazes: one that
//! [plays](crate::maze::Maze::set_recording) it shares it, with a placement.

mod columns;
mod data;
pub(crate) mod details;
mod fit;
mod placement;
mod store;
pub(crate) mod track;

pub use columns::{Columns, TimeUnit};
pub(crate) use data::Preamble;
pub use data::Recording;
pub use details::{DetailSummary, Details};
pub use placement::{Placement, Recorded};
pub(crate) use store::{Store, StoreError};
pub(crate) use track::Sample;

/// The value that this share of them are no greater than.
pub(crate) fn quantile(mut values: Vec<f64>, share: f64) -> Option<f64> {
    let rank = (values.len().checked_sub(1)? as f64 * share) as usize;
    Some(*values.select_nth_unstable_by(rank, f64::total_cmp).1)
}
