//! Running a maze under the model that it names.

mod assessment;
mod defence;
mod findings;
mod model;
mod moment;
mod replay;
mod runner;
mod sketch_code;
mod sketches;
mod standstill;
mod suggest;
mod survey;
mod timeline;
mod trails;
mod walks;

pub use crate::playback::Standing;
pub use assessment::Assessment;
pub use defence::Defence;
pub use findings::Findings;
pub use model::{Explanation, ModelView};
pub use moment::Moment;
pub use replay::{Detail, Replay};
pub use runner::{Run, RunError, RunSnapshot};
pub use sketches::Sketches;
pub use suggest::{
    Fix, Remedy, RemedyKind, SearchLimits, SearchProgress, Suggestions, suggest, suggest_and_tell,
};
pub use survey::{Counts, Outcome, Survey, SurveySnapshot};
pub use timeline::Timeline;
pub use trails::Trails;
pub use walks::{Walk, Walks};

/// Goes up whenever a corrected rule makes some maze run differently. Reports record it.
pub const RULES_VERSION: u32 = 2;
