//! Runs that were recorded elsewhere.
//!
//! Positions are kept as their game wrote them, in a [`Store`] that only grows. A [`Recording`] is what
//! that holds at one moment, and never changes. It knows nothing of mazes: one that
//! [plays](crate::maze::Maze::set_recording) it shares it, with a placement.

mod activity;
mod columns;
mod data;
mod detail_log;
mod details;
mod extras;
mod fit;
mod height;
mod page_code;
mod page_file;
mod page_index;
mod placement;
mod samples;
mod sent_mesh;
mod series;
mod store;
mod strays;
pub(crate) mod track;

pub use activity::Activity;
pub use columns::{Columns, TimeUnit};
pub use data::{Preamble, Recording};
pub use detail_log::{DetailLog, DetailReader};
pub use details::{DetailSummary, Details};
pub use extras::{Drawing, Extra, Extras, Figure, GameEngine, Patch, Surface};
pub use height::Height;
pub(crate) use placement::Clock;
pub use placement::{Placement, Recorded};
pub use samples::{SampleReader, Samples};
pub use sent_mesh::MeshPart;
pub use series::{Items, Series};
pub use store::{Store, StoreError};
pub use track::RawSample;

/// The value that this share of them are no greater than.
pub(crate) fn quantile(mut values: Vec<f64>, share: f64) -> Option<f64> {
    let rank = (values.len().checked_sub(1)? as f64 * share) as usize;
    Some(*values.select_nth_unstable_by(rank, f64::total_cmp).1)
}
