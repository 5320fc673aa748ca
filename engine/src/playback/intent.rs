//! What an agent wants, from the best source that its recording has.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::placed_track::PlacedTrack;
use crate::maze::{Maze, Tick};
use crate::recording::{Activity, Details, Recorded};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Intent {
    /// Its state says that it may stand, or it has no goal in a game that gives goals.
    Rest,
    Goal,
    /// No row has a goal, and the level has exits.
    Exit,
    /// Its state says that it is on its way, and nothing says where to.
    Move,
    Unknown,
}

pub(crate) struct Intents {
    activities: BTreeMap<Arc<str>, Activity>,
    pub has_goals: bool,
    has_exits: bool,
}

impl Intents {
    pub(super) fn new(maze: &Maze, recorded: &Recorded) -> Self {
        let details = recorded.recording.details();
        let known = |state: &Arc<str>| Some((Arc::clone(state), recorded.activity(state)?));
        Self {
            activities: details.states.iter().filter_map(known).collect(),
            has_goals: details.has_goals,
            has_exits: maze.has_way_out(),
        }
    }

    pub fn activity(&self, details: &Details) -> Option<Activity> {
        self.activities.get(details.state.as_ref()?).copied()
    }

    /// Whether the game has a state for standing, so that one who is not in it still wants on.
    pub fn can_say_rest(&self) -> bool {
        self.activities.values().any(|activity| activity.stands())
    }

    /// Whether it goes by the same sources as another.
    pub(super) fn has_sources_of(&self, other: &Self) -> bool {
        let sources = |it: &Self| (it.has_goals, it.has_exits);
        sources(self) == sources(other)
    }

    pub fn of(&self, activity: Option<Activity>, has_goal: bool) -> Intent {
        match (activity, has_goal) {
            (Some(activity), _) if activity.stands() || activity == Activity::Plays => Intent::Rest,
            (_, true) => Intent::Goal,
            (None, _) if self.has_goals => Intent::Rest,
            (Some(Activity::Roams), _) => Intent::Unknown,
            _ if self.has_goals => Intent::Unknown,
            _ if self.has_exits => Intent::Exit,
            (Some(Activity::Travels), _) if self.can_say_rest() => Intent::Move,
            _ => Intent::Unknown,
        }
    }

    #[inline]
    pub fn activity_at(&self, way: &PlacedTrack, tick: Tick) -> Option<Activity> {
        way.detail(tick, |details| self.activity(details))
    }

    /// Whether an agent stands on purpose. One that is idle and still has a goal may have given up.
    pub fn is_done_at(&self, way: &PlacedTrack, tick: Tick) -> bool {
        self.activity_at(way, tick).is_some_and(|activity| {
            activity.stands() && (activity != Activity::Idles || way.goal(tick).is_none())
        })
    }

    #[inline]
    pub fn at(&self, way: &PlacedTrack, tick: Tick) -> Intent {
        self.of(self.activity_at(way, tick), way.goal(tick).is_some())
    }
}
