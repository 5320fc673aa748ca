//! The World workspace: a world, its journey's playhead, the table's query and the cameras.

mod bench;
mod building;
mod change;
mod detail_limiter;
mod dispatch;
mod exploring;
mod inquiry;
mod jam_scoring;
mod keypad;
mod orbit_control;
mod selection;

pub use bench::WorldBench;
pub(super) use change::WorldChange;
pub use keypad::Keypad;
