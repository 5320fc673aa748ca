//! The optional columns of a recording: an agent's group, radius, goal, state and stopping distance.

use std::{collections::HashSet, sync::Arc};

use jamscope_engine::recording::Details;

use super::header::{ColumnIndices, Header};
use crate::{
    ParseError,
    table::{Numbers, Row},
};

/// As they are written; other spellings come down to these.
pub const NAMES: [&str; 6] = ["group", "radius", "goal_x", "goal_y", "state", "stopping_distance"];
/// What a game writes for a value that an agent does not have.
const ABSENT: [&str; 7] = ["", "nan", "-nan", "null", "none", "nil", "na"];

pub struct DetailColumns {
    group: Option<usize>,
    radius: Option<usize>,
    goal: Option<[usize; 2]>,
    state: Option<usize>,
    stopping_distance: Option<usize>,
    words: HashSet<Arc<str>>,
}

impl DetailColumns {
    pub fn of(header: &Header, layout: ColumnIndices) -> Self {
        let taken = [layout.time, layout.id, layout.x, layout.y];
        let find = |names: &[&str]| header.usual(names).filter(|column| !taken.contains(column));
        let goal_y =
            find(if header.z() == Some(layout.y) { &["goalz", "goaly"] } else { &["goaly"] });
        Self {
            group: find(&["group"]),
            radius: find(&["radius"]),
            goal: find(&["goalx"]).zip(goal_y).map(Into::into),
            state: find(&["state"]),
            stopping_distance: find(&[
                "stoppingdistance",
                "stopdistance",
                "targetdesireddistance",
                "acceptanceradius",
            ]),
            words: HashSet::new(),
        }
    }

    pub fn used(&self) -> impl Iterator<Item = usize> {
        let goal = self.goal.into_iter().flatten();
        self.group
            .into_iter()
            .chain(self.radius)
            .chain(goal)
            .chain(self.state)
            .chain(self.stopping_distance)
    }

    /// `None` if the file has none of the columns.
    pub fn read(
        &mut self,
        row: &Row,
        header: &Header,
        numbers: &mut Numbers,
    ) -> Result<Option<Details>, ParseError> {
        if self.used().next().is_none() {
            return Ok(None);
        }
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
        let [group, state] = [self.group, self.state].map(|column| self.word(row.field(column?)));
        Ok(Some(Details { group, radius, goal, state, stopping_distance }))
    }

    fn word(&mut self, field: &str) -> Option<Arc<str>> {
        if !field.is_empty() && !self.words.contains(field) {
            self.words.insert(field.into());
        }
        self.words.get(field).cloned()
    }
}

/// The fields under [`NAMES`].
pub fn fields(details: &Details) -> [String; 6] {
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
    ]
}
