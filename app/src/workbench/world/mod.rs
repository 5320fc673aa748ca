//! The World workspace: a world, its journey's playhead, the table's query and the cameras.

mod bench;
mod change;
mod dispatch;
mod exploring;
mod flight;
mod governor;
mod looking;
mod triage;

pub use bench::{Pane, WorldBench, WorldTool};
pub(super) use change::WorldChange;
