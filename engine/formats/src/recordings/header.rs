//! Finds a recording's header, and in it the columns to read.

use std::collections::BTreeMap;

use jamscope_engine::level::mesh::Up;
use jamscope_engine::recording::{Columns, Height, Preamble, TimeUnit};

use super::comments;
use super::order::ColumnOrder;
use crate::table::{Row, SAMPLE_LINES, Separator, TextTable, UNIT_MARKS, number, plain_name};

/// Usual names, best first, in lower case and without what is no letter or digit.
const TIMES: [(TimeUnit, &[&str]); 3] = [
    (TimeUnit::Ticks, &["tick", "ticks", "frame", "frames", "fr", "frameid", "framecount", "step"]),
    (TimeUnit::Milliseconds, &["timems", "tms", "ms", "millis", "milliseconds"]),
    (TimeUnit::Seconds, &["seconds", "time", "times", "t", "sec", "secs", "timestamp"]),
];
const IDS: &[&str] = &[
    "id",
    "agentid",
    "agent",
    "entityid",
    "entity",
    "unitid",
    "unit",
    "persid",
    "pedid",
    "name",
    "actor",
    "character",
    "pawn",
    "npc",
    "enemy",
    "mob",
    "monster",
    "creature",
    "bot",
    "guest",
    "vehicle",
];
const XS: &[&str] = &["x", "posx", "positionx", "xpos"];
const YS: &[&str] = &["y", "posy", "positiony", "ypos"];
const ZS: &[&str] = &["z", "posz", "positionz", "zpos"];
const PEDPY_ORDER: [&str; 4] = ["id", "frame", "x", "y"];

#[derive(Clone)]
pub struct Header {
    /// The rows below this line are data.
    pub line: usize,
    pub names: Vec<String>,
    /// Whether each row must have a field for each name. A comment's words need not match them.
    pub is_exact: bool,
    /// Where the file names no columns and they are taken to be an id, a frame, x and y.
    pub order: Option<ColumnOrder>,
    /// The optional columns that a user has named, by the first of their usual names.
    pub optional: BTreeMap<String, usize>,
}

/// Positions among a row's fields.
#[derive(Clone, Copy)]
pub struct ColumnIndices {
    pub time: usize,
    pub unit: TimeUnit,
    pub id: usize,
    pub x: usize,
    pub y: usize,
    /// In a file with three axes, with what is known of which is the height.
    pub z: Option<(usize, Height)>,
}

impl ColumnIndices {
    pub fn used(self) -> impl Iterator<Item = usize> {
        [self.time, self.id, self.x, self.y].into_iter().chain(self.z.map(|(z, _)| z))
    }
}

/// A name and its unit, as in `x/m` or `Pos X (cm)`.
fn parts(name: &str) -> (String, String) {
    (
        plain_name(name),
        name.split_once(UNIT_MARKS).map_or(String::new(), |(_, unit)| plain_name(unit)),
    )
}

/// Two whole numbers and then a position. Only where blanks part them may there be more.
fn starts_with_id_and_frame(row: &Row, separator: Separator) -> bool {
    let is_whole = |column| number(row.field(column)).is_some_and(|value| value.fract() == 0.0);
    let is_blank = matches!(separator, Separator::Spaces | Separator::Character('\t'));
    (row.filled().len() == 4 || is_blank && row.filled().len() > 4) && is_whole(0) && is_whole(1)
}

impl Header {
    fn of(row: &Row) -> Self {
        let mut names: Vec<_> = row.filled().iter().map(|name| name.to_string()).collect();
        if row.is_comment() {
            names[0] = names[0].trim_start_matches(['#', ' ']).into();
            if names.len() == 1 {
                names = Separator::Spaces
                    .split(&names[0])
                    .iter()
                    .map(|name| name.to_string())
                    .collect();
            }
            names.retain(|name| !name.is_empty());
            // As in `# columns: id frame x y`.
            names.drain(
                ..names.iter().rposition(|name| name.ends_with(':')).map_or(0, |index| index + 1),
            );
        }
        Self {
            line: row.line,
            names,
            is_exact: !row.is_comment(),
            order: None,
            optional: BTreeMap::new(),
        }
    }

    /// The row that names the most of the usual columns, if that is at least three.
    pub fn named(table: TextTable) -> Option<Self> {
        let rows = || table.rows().take(SAMPLE_LINES);
        let is_numeric = |row: &Row| !row.is_comment() && row.count_numbers() >= 3;
        let width = rows().find(is_numeric).map_or(usize::MAX, |row| row.fields.len());
        let above_data = rows().take_while(|row| !is_numeric(row)).map(|row| Self::of(&row));
        // A comment with more words than there are columns is prose.
        let scored = above_data
            .filter(|line| line.is_exact || line.names.len() <= width)
            .map(|line| (line.score(), line));
        let mut header = scored.filter(|scored| scored.0 >= 3).max_by_key(|scored| scored.0)?.1;
        if !header.is_exact {
            let titles = rows()
                .skip_while(|row| row.line <= header.line)
                .take_while(|row| row.is_comment() || row.filled().len() < 2);
            header.line = titles.last().map_or(header.line, |row| row.line);
        }
        Some(header)
    }

    fn score(&self) -> usize {
        let found = [
            self.time().map(|time| time.0),
            self.id(),
            self.usual(XS),
            self.usual(YS).or(self.z()),
        ];
        found.into_iter().flatten().count()
    }

    /// Failing that, the words just above the first numbers. With none, the columns are PedPy's if
    /// they could be, and else only numbered.
    pub fn find(table: TextTable) -> Option<Self> {
        Self::named(table).or_else(|| {
            let rows: Vec<_> = table.rows().filter(Row::is_data).take(SAMPLE_LINES).collect();
            let first = rows.iter().position(|row| row.count_numbers() >= 2)?;
            let above = first.checked_sub(1).map(|index| &rows[index]).filter(|row| {
                row.filled().len() >= 4 && row.filled().len() >= rows[first].filled().len()
            });
            Some(above.map_or_else(|| Self::implied(&rows[first..], table), Self::of))
        })
    }

    fn implied(rows: &[Row], table: TextTable) -> Self {
        let first = &rows[0];
        let mut names: Vec<_> =
            (1..=first.filled().len()).map(|number| number.to_string()).collect();
        let is_pedpy = names.len() >= 4
            && rows.iter().take(2).any(|row| starts_with_id_and_frame(row, table.separator));
        if is_pedpy {
            names.splice(..4, PEDPY_ORDER.map(String::from));
        }
        Self {
            line: first.line - 1,
            names,
            is_exact: true,
            order: is_pedpy.then_some(ColumnOrder::IdFirst),
            optional: BTreeMap::new(),
        }
    }

    /// Tells unnamed ids from frames, which takes all the rows.
    pub fn with_order_of(mut self, table: TextTable) -> Self {
        self.order = self.order.map(|_| ColumnOrder::of(table));
        if self.order == Some(ColumnOrder::FrameFirst) {
            self.names.splice(..2, ["1", "2"].map(String::from));
        }
        self
    }

    pub fn usual(&self, names: &[&str]) -> Option<usize> {
        let own: Vec<_> = self.names.iter().map(|other| parts(other).0).collect();
        names.iter().find_map(|name| own.iter().position(|other| other == name))
    }

    /// Failing the usual names, the only one such as `car_id`.
    fn id(&self) -> Option<usize> {
        let is_id = |&index: &usize| {
            let name = self.names[index].to_lowercase();
            name.strip_suffix("id").is_some_and(|rest| rest.ends_with(['_', ' ', '.', '-']))
                || self.names[index].ends_with("Id")
        };
        let time = self.time().map(|time| time.0);
        let ids =
            Vec::from_iter((0..self.names.len()).filter(is_id).filter(|&it| Some(it) != time));
        self.usual(IDS).or(ids.first().copied().filter(|_| ids.len() == 1))
    }

    /// The same, with the optional columns that a user has named.
    pub fn with_optional(mut self, columns: &Columns) -> Result<Self, String> {
        for (usual, own) in &columns.optional {
            let index = self.chosen(own).ok_or_else(|| format!("it has no column `{own}`"))?;
            self.optional.insert(plain_name(usual), index);
        }
        Ok(self)
    }

    /// A column by its name in any case, or its number from 1.
    fn chosen(&self, name: &str) -> Option<usize> {
        let exact = self.names.iter().position(|other| other.to_lowercase() == name.to_lowercase());
        let numbered = name.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        exact
            .or_else(|| self.usual(&[&parts(name).0]))
            .or(numbered.filter(|&index| index < self.names.len()))
    }

    fn time(&self) -> Option<(usize, TimeUnit)> {
        let (index, unit) =
            TIMES.iter().find_map(|&(unit, names)| Some((self.usual(names)?, unit)))?;
        Some((
            index,
            if parts(&self.names[index]).1 == "ms" { TimeUnit::Milliseconds } else { unit },
        ))
    }

    pub fn y(&self) -> Option<usize> {
        self.usual(YS)
    }

    pub fn z(&self) -> Option<usize> {
        self.usual(ZS).or((self.order.is_some() && self.names.len() > 4).then_some(4))
    }

    fn metres_per_unit(&self, column: usize) -> Option<f64> {
        comments::metres_in(&parts(&self.names[column]).1)
    }

    /// A column for the height that holds no numbers is passed over.
    pub fn without_empty_height(&self, layout: ColumnIndices, table: TextTable) -> ColumnIndices {
        let mut rows =
            table.rows().filter(|row| row.line > self.line && row.is_data()).take(SAMPLE_LINES);
        let z = layout.z.filter(|&(z, height)| {
            height.up() == Up::Y || rows.any(|row| number(row.field(z)).is_some())
        });
        ColumnIndices { z, ..layout }
    }

    /// Where the columns are, or what is missing.
    pub fn layout(&self, columns: &Columns) -> Result<ColumnIndices, String> {
        let find = |what: &str, chosen: Option<&String>, usual: Option<usize>| {
            let Some(name) = chosen else {
                let index = usual.ok_or_else(|| format!("no column is plainly its {what}"))?;
                let twins = self
                    .names
                    .iter()
                    .filter(|other| other.eq_ignore_ascii_case(&self.names[index]));
                return Some(index)
                    .filter(|_| twins.count() == 1)
                    .ok_or_else(|| format!("two columns are called `{}`", self.names[index]));
            };
            self.chosen(name)
                .or(self.order.and(PEDPY_ORDER.iter().position(|implied| implied == name)))
                .ok_or_else(|| format!("it has no column `{name}`"))
        };
        let (time, id) = match self.order {
            Some(ColumnOrder::FrameFirst) => (Some(0), Some(1)),
            _ => (self.time().map(|time| time.0), self.id()),
        };
        let mut layout = ColumnIndices {
            z: None,
            time: find("time", columns.time.as_ref().map(|time| &time.0), time)?,
            unit: columns
                .time
                .as_ref()
                .map(|time| time.1)
                .or(self.time().map(|time| time.1))
                .unwrap_or_default(),
            id: find("id", columns.id.as_ref(), id)?,
            x: find("x", columns.x.as_ref(), self.usual(XS))?,
            y: find("y", columns.y.as_ref(), self.usual(YS).or(self.z()))?,
        };
        if layout.time == layout.id {
            return Err(format!("`{}` cannot be both its time and its id", self.names[layout.id]));
        }
        if let Some((y, z)) = self
            .y()
            .zip(self.z())
            .filter(|(y, z)| [*y, *z].contains(&layout.y) && ![*y, *z].contains(&layout.x))
        {
            let chosen = Height::Chosen(if layout.y == z { Up::Y } else { Up::Z });
            (layout.y, layout.z) =
                (y, Some((z, if columns.y.is_some() { chosen } else { Height::Unclear })));
        }
        Ok(layout)
    }

    /// With what the table's comments say.
    pub fn preamble(&self, layout: ColumnIndices, table: TextTable) -> Preamble {
        let [time, id, x, mut y] = [layout.time, layout.id, layout.x, layout.y]
            .map(|column| Some(self.names[column].clone()));
        let mut height_column = layout.z.map(|(z, _)| self.names[z].clone());
        let height = match layout.z.map_or(Height::None, |(_, height)| height) {
            Height::Unclear => comments::up(table).map_or(Height::Unclear, Height::Chosen),
            known => known,
        };
        if height.up() == Up::Y {
            std::mem::swap(&mut y, &mut height_column);
        }
        let optional =
            self.optional.iter().map(|(usual, &own)| (usual.clone(), self.names[own].clone()));
        Preamble {
            columns: Columns {
                time: time.map(|name| (name, layout.unit)),
                id,
                x,
                y,
                optional: optional.collect(),
            },
            height,
            height_column,
            fps: comments::frame_rate(table),
            metres_per_unit: self.metres_per_unit(layout.x).or(comments::metres_per_unit(table)),
        }
    }
}
