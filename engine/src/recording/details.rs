//! What a recording may say of an agent beside where it is.

use std::sync::Arc;

/// What a game says of an agent at one time. Lengths are in the recording's units, or in cells once
/// it is [placed](super::Recorded::details).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Details {
    /// Its group's name or number.
    pub group: Option<Arc<str>>,
    /// How much room it takes.
    pub radius: Option<f64>,
    /// Where it is going.
    pub goal: Option<[f64; 2]>,
    /// What its game says that it is doing.
    pub state: Option<Arc<str>>,
}

/// An agent's details, each from a time on. They are in order, and empty if the recording has none.
pub(crate) type Changes = Vec<(f64, Details)>;

/// The details in force at a time; before the first change, that one's.
pub(crate) fn at(changes: &[(f64, Details)], time: f64) -> Option<&Details> {
    let after = changes.partition_point(|(from, _)| *from <= time);
    changes.get(after.saturating_sub(1)).map(|(_, details)| details)
}

/// The changes that bear on a stretch of time.
pub(super) fn during(changes: &[(f64, Details)], [first, last]: [f64; 2]) -> Changes {
    let [start, end] = [first, last].map(|time| changes.partition_point(|(from, _)| *from <= time));
    changes[start.saturating_sub(1)..end].into()
}

/// Which details a recording has at all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DetailSummary {
    /// The groups that it names, in order.
    pub groups: Vec<Arc<str>>,
    /// The states that it names, in order.
    pub states: Vec<Arc<str>>,
    /// Whether any agent has a radius.
    pub has_radii: bool,
    /// Whether any has a goal.
    pub has_goals: bool,
}

impl DetailSummary {
    pub(super) fn of<'a>(all: impl Iterator<Item = &'a Details> + Clone) -> Self {
        let names = |of: fn(&Details) -> &Option<Arc<str>>| {
            let names = all.clone().filter_map(|details| of(details).clone());
            std::collections::BTreeSet::from_iter(names).into_iter().collect()
        };
        Self {
            groups: names(|details| &details.group),
            states: names(|details| &details.state),
            has_radii: all.clone().any(|details| details.radius.is_some()),
            has_goals: all.clone().any(|details| details.goal.is_some()),
        }
    }
}
