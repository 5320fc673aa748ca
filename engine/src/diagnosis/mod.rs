//! Who waits, where, and because of what. It reads frames, whichever model made them.

mod cause;
mod doorway;
mod finder;
mod heat;
mod jam;
mod party;
mod site;
mod track;
mod waiting;

pub(crate) use finder::JamFinder;
pub use heat::Heat;
pub use jam::{Jam, JamKind};
pub use waiting::Waiting;
