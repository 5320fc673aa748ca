//! The World workspace: a world, its journey's playhead, the table's query and the cameras.

mod bench;
mod change;
mod detail_limiter;
mod dispatch;
mod exploring;
mod jam_scoring;
mod orbit_control;
mod selection;

pub use bench::WorldBench;
pub(super) use change::WorldChange;
