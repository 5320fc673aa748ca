//! What a recording may say of an agent beside where it is.

use std::sync::Arc;

use glam::DVec3;

/// A column with more words than this holds data, such as a timer, and no names.
const MOST_WORDS: usize = 1000;

/// What a game says of an agent at one time. Lengths are in the recording's units.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details {
    /// Its group's name or number.
    pub group: Option<Arc<str>>,
    /// How much room it takes.
    pub radius: Option<f64>,
    /// Where it is going: x and y if the file gives `goal_z` too, and else its ground coordinates.
    pub goal: Option<[f64; 2]>,
    pub goal_z: Option<f64>,
    /// What its game says that it is doing.
    pub state: Option<Arc<str>>,
    /// How near its goal it has arrived.
    pub stopping_distance: Option<f64>,
    /// Whether its game asks it to move, before collisions have had their say.
    pub wants_to_move: Option<bool>,
    /// Whether its game says that it has come to the end of its path.
    pub is_finished: Option<bool>,
}

impl Details {
    pub(super) fn is_same_but_for_goal(&self, other: &Self) -> bool {
        let Self { group, radius, state, stopping_distance, wants_to_move, is_finished, .. } = self;
        (group, radius, state) == (&other.group, &other.radius, &other.state)
            && (*stopping_distance, *wants_to_move, *is_finished)
                == (other.stopping_distance, other.wants_to_move, other.is_finished)
    }

    pub(super) fn move_goal(&mut self, to: DVec3) {
        (self.goal, self.goal_z) = (Some([to.x, to.y]), self.goal_z.and(Some(to.z)));
    }
}

/// Which details a recording has at all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DetailSummary {
    /// The groups that it names, in order.
    pub groups: Vec<Arc<str>>,
    /// The states that it names, in order.
    pub states: Vec<Arc<str>>,
    /// Whether any agent has a radius.
    pub has_radii: bool,
    /// Whether any has a goal.
    pub has_goals: bool,
    /// Whether any has a stopping distance.
    pub has_stopping_distances: bool,
    /// Whether it says of any that it wants to move, or that its path is finished.
    pub has_navigation_state: bool,
    /// Whether any has a path.
    pub has_paths: bool,
    /// The categories of its drawings, in the order that they came.
    pub categories: Vec<Arc<str>>,
}

impl DetailSummary {
    pub(super) fn add(&mut self, details: &Details) {
        let lists = [(&mut self.groups, &details.group), (&mut self.states, &details.state)];
        for (words, word) in lists {
            if let Some(word) = word.as_ref().filter(|_| words.len() < MOST_WORDS)
                && let Err(index) = words.binary_search(word)
            {
                words.insert(index, Arc::clone(word));
            }
        }
        self.has_radii |= details.radius.is_some();
        self.has_stopping_distances |= details.stopping_distance.is_some();
        self.has_navigation_state |= details.wants_to_move.or(details.is_finished).is_some();
        self.has_goals |= details.goal.is_some();
    }
}
