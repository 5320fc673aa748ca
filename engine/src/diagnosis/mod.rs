//! Who waits, where, and because of what. It reads frames, whichever model made them.

mod agent_history;
mod backlog;
mod block_grid;
mod bottleneck;
mod breakpoint;
mod by_agent;
mod chain;
mod detectors;
mod features;
mod finder;
mod gates;
mod head;
mod heat;
mod jam;
mod look;
mod narrow_gap;
pub(crate) mod passage;
mod pocket;
mod queues;
mod ranking;
mod reading;
mod sealed;
mod site;
mod situation;
mod spell;
mod trail;
mod travel;
pub mod trips;
mod waiting;
mod wall_breach;
mod way_round;

pub use breakpoint::{Hit, Watch};
pub(crate) use finder::{JamFinder, JamMemory};
pub use heat::Heat;
pub use jam::{Cause, Evidence, Flow, Jam, Landing, Sketch, Stop};
pub(crate) use ranking::Found;
pub use reading::Reading;
pub use sealed::sealed_spawners;
pub(crate) use travel::TravelLog;
pub use travel::{Cohort, TravelTimes};
pub use waiting::Waiting;

pub use crate::jam_kind::JamKind;
pub use crate::maze::Breakpoint;
