//! Puts a file's rows in order.

use std::{collections::HashMap, num::NonZeroU32};

use glam::DVec2;

use super::{
    Details, Preamble, Reach, Recording, Sample,
    data::{History, MOST_AGENTS},
    details::Changes,
    quantile, track,
};

/// A stray row is this many times as far from the others as they are across.
const STRAY: f64 = 100.0;
/// So many rows show where agents are.
const MOST_COMPARED: usize = 10_000;

/// Positions by agent, in any order of time.
#[derive(Default)]
pub struct Store {
    indices: HashMap<String, usize>,
    /// Each agent's name and rows, in order of arrival.
    agents: Vec<(String, Vec<Row>)>,
    /// Rows of one agent that say the same, one after another, share an entry.
    details: Vec<Details>,
}

#[derive(Clone, Copy)]
struct Row {
    sample: Sample,
    line: u32,
    /// Its entry among the store's details, from 1.
    details: Option<NonZeroU32>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum StoreError {
    #[error("it has no rows below its header")]
    Empty,
    #[error("a recording can have at most {MOST_AGENTS} agents")]
    TooManyAgents,
    #[error("line {earlier} has agent `{name}` somewhere else at the same time, {time}")]
    TwoPlaces { name: String, time: f64, earlier: usize, line: usize },
}

impl Store {
    /// Samples may come in any order of time.
    pub fn append(
        &mut self,
        name: &str,
        sample: Sample,
        details: Option<Details>,
        line: usize,
    ) -> Result<(), StoreError> {
        let index = self.indices.get(name).copied().unwrap_or(self.agents.len());
        if index == MOST_AGENTS {
            return Err(StoreError::TooManyAgents);
        } else if index == self.agents.len() {
            self.indices.insert(name.into(), index);
            self.agents.push((name.into(), Vec::new()));
        }
        let before = self.agents[index].1.last().and_then(|row| row.details);
        let details = details.and_then(|details| {
            before.filter(|&entry| self.details[entry.get() as usize - 1] == details).or_else(
                || {
                    self.details.push(details);
                    NonZeroU32::new(self.details.len() as u32)
                },
            )
        });
        self.agents[index].1.push(Row { sample, line: line as u32, details });
        Ok(())
    }

    /// Takes out each row that is far from where agents are, and from its own agent's rows before and
    /// after it. Gives their lines.
    pub fn drop_strays(&mut self) -> Vec<usize> {
        let rows = || self.agents.iter().flat_map(|agent| &agent.1);
        let every = rows().count() / MOST_COMPARED + 1;
        let edge = |share: f64| {
            let along =
                |axis: usize| rows().step_by(every).map(|row| row.sample.at[axis]).collect();
            DVec2::from([0, 1].map(|axis| quantile(along(axis), share).unwrap_or(0.0)))
        };
        let (min, max) = (edge(0.02), edge(0.98));
        let (far, mut lines) = (STRAY * (max - min).max_element(), Vec::new());
        for (_, rows) in self.agents.iter_mut().filter(|_| far > 0.0) {
            let is_stray = |&index: &usize| {
                let at = rows[index].sample.at;
                let beside = [index.wrapping_sub(1), index + 1].map(|index| rows.get(index));
                at.distance(at.clamp(min, max)) > far
                    && beside.iter().flatten().all(|row| row.sample.at.distance(at) > far)
            };
            for index in Vec::from_iter((0..rows.len()).rev().filter(is_stray)) {
                lines.push(rows.remove(index).line as usize);
            }
        }
        if !lines.is_empty() {
            self.agents.retain(|agent| !agent.1.is_empty());
            self.indices = self.agents.iter().map(|agent| agent.0.clone()).zip(0..).collect();
        }
        lines.sort_unstable();
        lines
    }

    /// The names of the agents that have only one position, and how many agents there are.
    pub fn singles(&self) -> (Vec<&str>, usize) {
        let is_single = |rows: &[Row]| rows.iter().all(|row| row.sample == rows[0].sample);
        (
            self.agents
                .iter()
                .filter(|(_, rows)| is_single(rows))
                .map(|(name, _)| &**name)
                .collect(),
            self.agents.len(),
        )
    }

    pub fn reach(&self) -> Reach {
        let corners = |rows: &[Row]| track::corners(rows.iter().map(|row| row.sample.at));
        Reach::of(self.agents.iter().filter_map(|(_, rows)| corners(rows)))
    }

    /// All that it holds so far. A sample that came twice counts once.
    pub fn recording(&self, preamble: Preamble) -> Result<Recording, StoreError> {
        let in_order = |(name, rows): &(String, Vec<Row>)| {
            let (name, mut rows) = (name.clone(), rows.clone());
            rows.sort_by(|a, b| a.sample.time.total_cmp(&b.sample.time));
            rows.dedup_by_key(|row| row.sample);
            match rows.windows(2).find(|pair| pair[0].sample.time == pair[1].sample.time) {
                Some(&[first, second]) => {
                    let (earlier, line) = (first.line as usize, second.line as usize);
                    Err(StoreError::TwoPlaces { name, time: first.sample.time, earlier, line })
                }
                _ => Ok(History {
                    name: name.into(),
                    samples: Vec::from_iter(rows.iter().map(|row| row.sample)).into(),
                    details: self.changes(&rows),
                }),
            }
        };
        let agents: Vec<_> = self.agents.iter().map(in_order).collect::<Result<_, _>>()?;
        Recording::new(preamble, &agents).ok_or(if self.agents.is_empty() {
            StoreError::Empty
        } else {
            StoreError::TooManyAgents
        })
    }

    fn changes(&self, rows: &[Row]) -> Changes {
        let details =
            |row: &Row| Some((row.sample.time, &self.details[row.details?.get() as usize - 1]));
        let mut changes: Vec<_> = rows.iter().filter_map(details).collect();
        changes.dedup_by_key(|change| change.1);
        Vec::from_iter(changes.into_iter().map(|(time, details)| (time, details.clone()))).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn filling_it_a_tick_at_a_time_gives_what_a_file_in_any_order_would() {
        let sample = |tick: u32, agent: u32| Sample {
            time: tick.into(),
            at: DVec2::new(tick.into(), agent.into()),
        };
        let mut growing = Store::default();
        for tick in 0..6 {
            let mut whole = Store::default();
            for agent in 0..3 {
                growing.append(&agent.to_string(), sample(tick, agent), None, 0).unwrap();
                (0..=tick).rev().for_each(|past| {
                    whole.append(&agent.to_string(), sample(past, agent), None, 0).unwrap()
                });
            }
            let recording = growing.recording(Preamble::default());
            assert_eq!(recording, whole.recording(Preamble::default()));
            assert_eq!(recording.unwrap().samples(), 3 * (tick as usize + 1));
        }
    }
}
