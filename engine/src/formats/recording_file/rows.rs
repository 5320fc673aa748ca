//! A recording's rows, gathered by agent.

use std::collections::HashMap;

use glam::DVec2;

use super::header::{Header, Layout};
use crate::{
    formats::{
        ParseError,
        error::counted,
        table::{Row, Table},
    },
    recording::{MOST_AGENTS, Sample, TimeUnit},
};

/// Beyond this, whole numbers are no longer exact.
const LARGEST: f64 = 1e15;

pub type Agents = Vec<(String, Vec<Sample>)>;

pub fn read(table: Table, header: &Header, layout: Layout) -> Result<Agents, ParseError> {
    let (mut numbers, mut indices) = (table.numbers(), HashMap::<String, usize>::new());
    let mut agents: Vec<(String, Vec<(Sample, usize)>)> = Vec::new();
    let is_data = |row: &Row| {
        // A name may start with `#`, and logs that were joined repeat their header.
        let is_named_so =
            layout.id == 0 && row.fields.len() == header.names.len() && row.count_numbers() >= 3;
        row.line > header.line
            && (row.is_data() || is_named_so && header.is_exact && !row.field(0).starts_with("# "))
            && row.filled() != header.names
    };
    let mut width = header.is_exact.then_some(header.names.len());
    for row in table.rows().filter(is_data) {
        let width = *width.get_or_insert(row.filled().len());
        if row.filled().len() > width || row.fields.len() < width {
            return Err(row.fault(format!(
                "this row has {}, where {width} are expected",
                counted(row.filled().len(), "field")
            )));
        }
        let [time, x, y] = [layout.time, layout.x, layout.y].map(|column| {
            let value = numbers.read(&row, column, &header.names[column])?;
            let too_large = || row.fault(format!("`{}` is too large", row.field(column)));
            Some(value).filter(|value| value.abs() <= LARGEST).ok_or_else(too_large)
        });
        let sample = Sample { time: time? + 0.0, at: DVec2::new(x?, y?) };
        if layout.unit == TimeUnit::Ticks && sample.time.fract() != 0.0 {
            let (name, found) = (&header.names[layout.time], row.field(layout.time));
            return Err(row.fault(format!("`{name}` must be a whole number of ticks, not `{found}`; if it is in seconds, map it so")));
        }
        let name = plain_id(row.field(layout.id))
            .map_err(|cause| row.fault(format!("`{}` {cause}", header.names[layout.id])))?;
        let index = indices.get(name).copied().unwrap_or(agents.len());
        if index == MOST_AGENTS {
            return Err(row.fault(format!("a recording can have at most {MOST_AGENTS} agents")));
        } else if index == agents.len() {
            indices.insert(name.into(), index);
            agents.push((name.into(), Vec::new()));
        }
        agents[index].1.push((sample, row.line));
    }
    numbers.finish()?;
    agents.into_iter().map(in_order).collect()
}

/// A table that has been through a data frame may write 7 as 7.0.
fn plain_id(field: &str) -> Result<&str, &'static str> {
    let whole = field.split_once(['.', ',']).filter(|(whole, rest)| {
        whole.parse::<i64>().is_ok() && rest.bytes().all(|byte| byte == b'0')
    });
    match field {
        "" | "#N/A" | "#REF!" | "#VALUE!" => Err("is missing"),
        _ => Ok(whole.map_or(field, |parts| parts.0)),
    }
}

/// A row that is there twice counts once.
fn in_order(
    (name, mut rows): (String, Vec<(Sample, usize)>),
) -> Result<(String, Vec<Sample>), ParseError> {
    rows.sort_by(|a, b| a.0.time.total_cmp(&b.0.time));
    rows.dedup_by_key(|row| row.0);
    match rows.windows(2).find(|pair| pair[0].0.time == pair[1].0.time) {
        Some(&[(sample, earlier), (_, line)]) => Err(ParseError::new(
            line,
            1,
            format!(
                "line {earlier} has agent `{name}` somewhere else at the same time, {}",
                sample.time
            ),
        )),
        _ => Ok((name, rows.into_iter().map(|row| row.0).collect())),
    }
}
