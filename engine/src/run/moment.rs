use std::sync::Arc;

use super::{Explanation, ModelView, Trails};
use crate::diagnosis::Waiting;
use crate::geometry::StateHash;
use crate::maze::Maze;
use crate::sim::{CurrentGoal, Frame};

/// Everything there is to show of one tick, detached from the run so that it can cross threads.
#[derive(Clone, Debug)]
pub struct Moment {
    /// The maze that was run.
    pub maze: Arc<Maze>,
    /// The tick, its walls and its agents.
    pub frame: Frame,
    /// The state's fingerprint.
    pub hash: StateHash,
    /// Who is waiting, and where agents have waited so far.
    pub waiting: Waiting,
    /// The model's own fields.
    pub model: ModelView,
    /// The decision of the agent asked about, if it is in the maze.
    pub explanation: Option<Explanation>,
    /// How the rules bear on that agent.
    pub current_goal: Option<CurrentGoal>,
    /// The moves that led here, if they were asked for.
    pub trails: Trails,
    /// Whether it is only a [sketch](super::Sketches): its agents are about where they were, and it has
    /// no hash, waiting or fields.
    pub is_sketch: bool,
}
