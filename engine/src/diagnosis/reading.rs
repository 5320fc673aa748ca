use glam::DVec2;

use crate::maze::Gauge;
use crate::sim::{AgentView, Frame};

/// What a gauge reads at one tick, of the moves from there to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reading {
    /// For a line, the agents that cross it forwards. For a box, the agents in it.
    pub agents: u32,
    /// For a line, those that cross it backwards.
    pub back: u32,
    /// For a box, the mean speed of the agents in it, in cells a second.
    pub speed: Option<f32>,
}

impl Gauge {
    /// Reads a frame whose ticks are this many milliseconds long.
    pub fn read(self, frame: &Frame, tick_ms: f64) -> Reading {
        let ends = |agent: &AgentView| [agent.position, agent.next].map(|at| at.as_dvec2());
        let [a, b] = self.corners().map(DVec2::from);
        let mut reading = Reading::default();
        if let Self::Line(_) = self {
            for [from, to] in frame.agents.iter().map(ends) {
                // A point on the line is behind it, so stopping there and going on counts once.
                let [before, after] = [from, to].map(|at| (at - a).perp_dot(b - a));
                if (before > 0.0) != (after > 0.0) {
                    let share = (from.lerp(to, before / (before - after)) - a).dot(b - a)
                        / a.distance_squared(b);
                    *if after > 0.0 { &mut reading.agents } else { &mut reading.back } +=
                        u32::from((0.0..=1.0).contains(&share));
                }
            }
        } else {
            let inside = frame
                .agents
                .iter()
                .map(ends)
                .filter(|[at, _]| at.cmpge(a.min(b)).all() && at.cmplt(a.max(b)).all());
            let way: f64 =
                inside.inspect(|_| reading.agents += 1).map(|[from, to]| from.distance(to)).sum();
            reading.speed = (reading.agents > 0)
                .then(|| (way / f64::from(reading.agents) * 1000.0 / tick_ms) as f32);
        }
        reading
    }
}
