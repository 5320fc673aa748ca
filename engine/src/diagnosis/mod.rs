//! Who waits, where, and because of what. It reads frames, whichever model made them.

mod agent_history;
mod breakpoint;
mod by_agent;
mod chain;
mod detectors;
mod doorway;
mod finder;
mod heat;
mod jam;
mod narrow_gap;
mod pocket;
mod reading;
mod sealed;
mod site;
mod travel;
mod waiting;
mod waiting_group;

pub use breakpoint::{Hit, Watch};
pub(crate) use finder::{JamFinder, JamMemory};
pub use heat::Heat;
pub use jam::{Cause, Jam};

pub use crate::{jam_kind::JamKind, maze::Breakpoint};
pub use reading::Reading;
pub use sealed::sealed_spawners;
pub(crate) use travel::TravelLog;
pub use travel::{Cohort, TravelTimes};
pub use waiting::Waiting;
