//! The optional columns of a recording: what its game says of an agent beside where it is.

use std::collections::BTreeSet;
use std::sync::Arc;

use jamscope_engine::recording::Details;

use super::header::{ColumnIndices, Header};
use crate::ParseError;
use crate::table::{Numbers, Row};

/// As they are written; other spellings come down to these.
pub const NAMES: [&str; 9] = [
    "group",
    "radius",
    "goal_x",
    "goal_y",
    "state",
    "stopping_distance",
    "goal_z",
    "desired_speed",
    "finished",
];
/// What a goal is called before its axis, best first.
const GOALS: [&str; 5] = ["goal", "destination", "dest", "target", "targetpos"];
const MOST_WORDS: usize = 1000;
/// What a game writes for a value that an agent does not have.
const ABSENT: [&str; 7] = ["", "nan", "-nan", "null", "none", "nil", "na"];

#[derive(Clone)]
pub struct DetailColumns {
    group: Option<usize>,
    radius: Option<usize>,
    goal: Option<[usize; 2]>,
    goal_z: Option<usize>,
    /// A speed, or the parts of a velocity.
    desired: Vec<usize>,
    finished: Option<usize>,
    state: Option<usize>,
    stopping_distance: Option<usize>,
    words: BTreeSet<Arc<str>>,
}

impl DetailColumns {
    pub fn of(header: &Header, layout: ColumnIndices) -> Self {
        let taken = Vec::from_iter(layout.used());
        let find = |names: &[&str]| {
            let column = header.optional.get(names[0]).copied().or_else(|| header.usual(names));
            column.filter(|column| !taken.contains(column))
        };
        let goal_word = GOALS.into_iter().find(|word| find(&[&format!("{word}x")]).is_some());
        let goal = |axis: &str| find(&[&format!("{}{axis}", goal_word?)]);
        let (goal_y, goal_z) = match (goal("y"), goal("z")) {
            (y @ Some(_), z) if layout.z.is_some() => (y, z),
            (y, z) if layout.z.is_some() || header.z() == Some(layout.y) => (z.or(y), None),
            (y, _) => (y, None),
        };
        let part = |axis: &str| {
            find(
                &["desired", "desiredv", "desiredvelocity"]
                    .map(|name| format!("{name}{axis}"))
                    .each_ref()
                    .map(String::as_str),
            )
        };
        Self {
            group: find(&["group"]),
            radius: find(&["radius"]),
            goal: goal("x").zip(goal_y).map(Into::into),
            goal_z,
            desired: find(&["desiredspeed"])
                .into_iter()
                .chain(["x", "y", "z"].into_iter().filter_map(part))
                .collect(),
            finished: find(&["finished", "pathfinished", "navigationfinished"]),
            state: find(&["state", "aistate", "currentstate", "statename", "activity"]),
            stopping_distance: find(&[
                "stoppingdistance",
                "stopdistance",
                "targetdesireddistance",
                "acceptanceradius",
            ]),
            words: BTreeSet::new(),
        }
    }

    pub fn used(&self) -> impl Iterator<Item = usize> {
        let goal = self.goal.into_iter().flatten();
        self.group
            .into_iter()
            .chain(self.radius)
            .chain(goal)
            .chain(self.goal_z)
            .chain(self.state)
            .chain(self.stopping_distance)
            .chain(self.desired.iter().copied())
            .chain(self.finished)
    }

    pub fn read(
        &mut self,
        row: &Row,
        header: &Header,
        numbers: &mut Numbers,
    ) -> Result<Details, ParseError> {
        let is_absent =
            |column| ABSENT.iter().any(|word| row.field(column).eq_ignore_ascii_case(word));
        let mut number = |column: usize| numbers.read(row, column, &header.names[column]);
        let mut length = |column: Option<usize>| {
            let Some(column) = column.filter(|&column| !is_absent(column)) else { return Ok(None) };
            match number(column)? {
                length if length < 0.0 => {
                    let name = &header.names[column];
                    Err(row.fault(format!("`{name}` must be 0 or more, not `{length}`")))
                }
                length => Ok(Some(length)),
            }
        };
        let (radius, stopping_distance) = (length(self.radius)?, length(self.stopping_distance)?);
        let goal = self.goal.filter(|columns| !columns.iter().copied().all(is_absent));
        let goal = goal.map(|[x, y]| Ok([number(x)?, number(y)?])).transpose()?;
        let goal_z = self
            .goal_z
            .filter(|&column| goal.is_some() && !is_absent(column))
            .map(&mut number)
            .transpose()?;
        let mut wants_to_move = None;
        for &column in self.desired.iter().filter(|&&column| !is_absent(column)) {
            *wants_to_move.get_or_insert(false) |= number(column)? != 0.0;
        }
        let is_finished = self
            .finished
            .filter(|&column| !is_absent(column))
            .map(|column| {
                let is_any = |words: [&str; 4]| {
                    words.iter().any(|word| row.field(column).eq_ignore_ascii_case(word))
                };
                let said = is_any(["1", "1.0", "true", "yes"])
                    .then_some(true)
                    .or(is_any(["0", "0.0", "false", "no"]).then_some(false));
                said.ok_or_else(|| {
                    row.fault(format!(
                        "`{}` must be 0 or 1, not `{:.40}`",
                        header.names[column],
                        row.field(column)
                    ))
                })
            })
            .transpose()?;
        let [group, state] = [self.group, self.state].map(|column| self.word(row.field(column?)));
        Ok(Details {
            group,
            radius,
            goal,
            goal_z,
            state,
            stopping_distance,
            wants_to_move,
            is_finished,
        })
    }

    fn word(&mut self, field: &str) -> Option<Arc<str>> {
        if let Some(known) = self.words.get(field) {
            return Some(Arc::clone(known));
        }
        let word = Some(field).filter(|field| !field.is_empty()).map(Arc::<str>::from)?;
        // A column with more words than any game has states holds data, and remembering those saves nothing.
        if self.words.len() < MOST_WORDS {
            self.words.insert(Arc::clone(&word));
        }
        Some(word)
    }
}

/// The fields under [`NAMES`].
pub fn fields(details: &Details) -> [String; NAMES.len()] {
    let word = |word: &Option<Arc<str>>| word.as_deref().unwrap_or_default().to_owned();
    let number = |number: Option<f64>| number.map_or(String::new(), |number| number.to_string());
    let [x, y] = [0, 1].map(|axis| number(details.goal.map(|goal| goal[axis])));
    [
        word(&details.group),
        number(details.radius),
        x,
        y,
        word(&details.state),
        number(details.stopping_distance),
        number(details.goal_z),
        number(details.wants_to_move.map(f64::from)),
        number(details.is_finished.map(f64::from)),
    ]
}
