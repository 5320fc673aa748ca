//! The store that every recorded position goes through.

use std::collections::HashMap;

use glam::DVec2;

use super::{Preamble, Recording, Sample, data::MOST_AGENTS};

/// Positions by agent. They can only be added: all at once from a file, or as a game sends them.
#[derive(Default)]
pub(crate) struct Store {
    indices: HashMap<String, usize>,
    /// Each agent's name, and its samples with the lines that they came on, in order of arrival.
    agents: Vec<(String, Vec<(Sample, usize)>)>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("it has no rows below its header")]
    Empty,
    #[error("a recording can have at most {MOST_AGENTS} agents")]
    TooManyAgents,
    #[error("line {earlier} has agent `{name}` somewhere else at the same time, {time}")]
    TwoPlaces { name: String, time: f64, earlier: usize, line: usize },
}

impl Store {
    /// Samples may come in any order of time.
    pub fn append(&mut self, name: &str, sample: Sample, line: usize) -> Result<(), StoreError> {
        let index = self.indices.get(name).copied().unwrap_or(self.agents.len());
        if index == MOST_AGENTS {
            return Err(StoreError::TooManyAgents);
        } else if index == self.agents.len() {
            self.indices.insert(name.into(), index);
            self.agents.push((name.into(), Vec::new()));
        }
        self.agents[index].1.push((sample, line));
        Ok(())
    }

    /// The names of the agents that have only one position, and how many agents there are.
    pub fn strays(&self) -> (Vec<&str>, usize) {
        let is_single = |rows: &[(Sample, usize)]| rows.iter().all(|row| row.0 == rows[0].0);
        (
            self.agents
                .iter()
                .filter(|(_, rows)| is_single(rows))
                .map(|(name, _)| &**name)
                .collect(),
            self.agents.len(),
        )
    }

    /// The size of the box round all its positions.
    pub fn extent(&self) -> DVec2 {
        extent(self.agents.iter().flat_map(|(_, rows)| rows))
    }

    /// The sizes of the boxes round each agent's positions, added up.
    pub fn travel(&self) -> DVec2 {
        self.agents.iter().map(|(_, rows)| extent(rows.iter())).sum()
    }

    /// All that it holds so far. A sample that came twice counts once.
    pub fn recording(&self, preamble: Preamble) -> Result<Recording, StoreError> {
        let in_order = |(name, rows): &(String, Vec<(Sample, usize)>)| {
            let (name, mut rows) = (name.clone(), rows.clone());
            rows.sort_by(|a, b| a.0.time.total_cmp(&b.0.time));
            rows.dedup_by_key(|row| row.0);
            match rows.windows(2).find(|pair| pair[0].0.time == pair[1].0.time) {
                Some(&[(Sample { time, .. }, earlier), (_, line)]) => {
                    Err(StoreError::TwoPlaces { name, time, earlier, line })
                }
                _ => Ok((name, rows.into_iter().map(|row| row.0).collect())),
            }
        };
        let agents = self.agents.iter().map(in_order).collect::<Result<_, _>>()?;
        Recording::new(preamble, agents).ok_or(if self.agents.is_empty() {
            StoreError::Empty
        } else {
            StoreError::TooManyAgents
        })
    }
}

fn extent<'a>(rows: impl Iterator<Item = &'a (Sample, usize)>) -> DVec2 {
    let boxes = rows.map(|(sample, _)| [sample.at; 2]);
    boxes
        .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
        .map_or(DVec2::ZERO, |[min, max]| max - min)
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
                growing.append(&agent.to_string(), sample(tick, agent), 0).unwrap();
                (0..=tick).rev().for_each(|past| {
                    whole.append(&agent.to_string(), sample(past, agent), 0).unwrap()
                });
            }
            let recording = growing.recording(Preamble::default());
            assert_eq!(recording, whole.recording(Preamble::default()));
            assert_eq!(recording.unwrap().samples(), 3 * (tick as usize + 1));
        }
    }
}
