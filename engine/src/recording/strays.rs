//! Rows whose position is far from all the others, as a game writes before it has placed an agent.

use std::sync::Arc;

use glam::DVec3;

use super::data::AgentRows;
use super::{Store, quantile};

/// A stray row is this many times as far from the others as they are across.
const STRAY: f64 = 100.0;
/// So many rows show where agents are.
const MOST_COMPARED: usize = 10_000;

impl Store {
    /// The name and time of each row that is far from where agents are, and from its own agent's rows
    /// before and after it.
    pub fn strays(&self) -> Vec<(Arc<str>, f64)> {
        let every =
            self.histories().map(|agent| agent.samples.len()).sum::<usize>() / MOST_COMPARED + 1;
        let (mut compared, mut count) = (Vec::new(), 0);
        for agent in self.histories() {
            let samples = agent.samples.read();
            let indices = ((every - count % every) % every..samples.len()).step_by(every);
            compared.extend(indices.map(|index| samples.get(index).at));
            count += samples.len();
        }
        let edge = |share: f64| {
            let along = |axis: usize| compared.iter().map(|at: &DVec3| at[axis]).collect();
            DVec3::from([0, 1, 2].map(|axis| quantile(along(axis), share).unwrap_or(0.0)))
        };
        let (min, max) = (edge(0.02), edge(0.98));
        let (far, mut strays) = (STRAY * (max - min).max_element(), Vec::new());
        let may_stray = |agent: &&AgentRows| {
            let beyond = (min - agent.corners[0]).max(agent.corners[1] - max).max(DVec3::ZERO);
            far > 0.0 && beyond.length() > far
        };
        for agent in self.histories().filter(may_stray) {
            let samples = agent.samples.read();
            for (index, sample) in samples.iter().enumerate() {
                let beside = [index.wrapping_sub(1), index + 1].into_iter();
                let mut beside = beside.filter(|&it| it < samples.len()).map(|it| samples.get(it));
                if sample.at.distance(sample.at.clamp(min, max)) > far
                    && beside.all(|other| other.at.distance(sample.at) > far)
                {
                    strays.push((Arc::clone(&agent.name), sample.time));
                }
            }
        }
        strays
    }
}
