//! The World workspace: a world, its journey's playhead, the table's query and the cameras.

mod art_loading;
mod bench;
mod building;
mod change;
mod colouring;
mod detail_limiter;
mod dispatch;
mod exploring;
mod inquiry;
mod jam_scoring;
mod keypad;
mod orbit_control;
mod selection;
mod travel;

pub use bench::WorldBench;
pub(super) use change::WorldChange;
pub use keypad::Keypad;
