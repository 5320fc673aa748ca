//! Running a maze under the model that it names.

mod model;
mod moment;
mod replay;
mod runner;
mod survey;
mod trails;

pub use model::{Explanation, ModelView};
pub use moment::Moment;
pub use replay::{Detail, Replay};
pub use runner::{Run, RunError, RunSnapshot};
pub use survey::{Counts, Outcome, Survey};
pub use trails::Trails;
