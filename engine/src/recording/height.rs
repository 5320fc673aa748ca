//! Which of a 3D recording's `y` and `z` is the height.

use glam::DVec3;
use rayon::prelude::*;

use super::SampleReader;
use super::data::AgentRows;
use super::samples::PAGE;
use super::track::corners_in_space;
use crate::level::mesh::Up;

/// An axis is the height if agents use the other this many times as much.
const STEEPEST: f64 = 4.0;
/// At this ratio of extents, it does not matter how much the agents move along either.
const FLAT: f64 = 10.0;
/// A fall gains speed for at least so many steps, and ends up this many times as steep as it is long.
const FALL_STEPS: usize = 6;
const FALL_SLOPE: f64 = 2.0;
/// Rounded times hide the gain from one row to the next, so steps of these many rows are tried.
const STRIDES: [usize; 2] = [1, 6];

/// What is known of a recording's height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Height {
    /// It has only two axes.
    #[default]
    None,
    /// The user has chosen the columns, or a maze has kept them.
    Chosen(Up),
    /// The movement shows it.
    Found(Up),
    /// Nothing shows it, so it is taken to be z.
    Unclear,
}

impl Height {
    /// The axis that is not along the ground.
    pub fn up(self) -> Up {
        match self {
            Self::Chosen(up) | Self::Found(up) => up,
            Self::None | Self::Unclear => Up::Z,
        }
    }

    pub(super) fn of<'a>(agents: impl Iterator<Item = &'a AgentRows>) -> Self {
        let agents = Vec::from_iter(agents);
        let falls = |up: Up| {
            let has_fallen = |agent: &&AgentRows| {
                STRIDES.iter().any(|&rows| has_fall(&agent.samples.read(), up, rows))
            };
            agents.par_iter().any(has_fallen)
        };
        let boxes = Vec::from_iter(agents.iter().map(|agent| agent.corners));
        let size = |[min, max]: [DVec3; 2]| max - min;
        let extent = corners_in_space(boxes.iter().flatten().copied()).map_or(DVec3::ZERO, size);
        // On several storeys, each agent keeps its own height.
        let travel: DVec3 = boxes.into_iter().map(size).sum();
        let lesser = |DVec3 { y, z, .. }: DVec3, ratio: f64| {
            (z * ratio <= y).then_some(Up::Z).or((y * ratio < z).then_some(Up::Y))
        };
        let by_gravity = || match (falls(Up::Y), falls(Up::Z)) {
            (true, false) => Some(Up::Y),
            (false, true) => Some(Up::Z),
            _ => None,
        };
        let by_travel = || lesser(travel, STEEPEST).filter(|_| travel.y + travel.z > 0.0);
        let is_ever_still = travel.y == 0.0 || travel.z == 0.0;
        let found =
            (!is_ever_still).then(by_gravity).flatten().or(lesser(extent, FLAT)).or_else(by_travel);
        found
            .or(lesser(extent, STEEPEST))
            .or_else(|| by_floors(&agents))
            .map_or(Self::Unclear, Self::Found)
    }
}

/// Whether an agent that was walking drops along an axis, ever faster, until that is most of its movement.
fn has_fall(samples: &SampleReader, up: Up, rows: usize) -> bool {
    let (mut steps, mut rate, mut walking) = (0, 0.0, 0.0f64);
    (rows..samples.len()).step_by(rows).any(|index| {
        let pair = [samples.get(index - rows), samples.get(index)];
        let (step, time) = (up.split(pair[1].at - pair[0].at), pair[1].time - pair[0].time);
        let (drop, speed) = (-step.height / time, step.plan.length() / time);
        if drop > rate && drop > 0.0 {
            steps += 1;
        } else {
            (steps, walking) = (0, walking.max(speed.hypot(drop)));
        }
        rate = drop;
        steps >= FALL_STEPS && walking > 0.0 && drop > FALL_SLOPE * walking.max(speed)
    })
}

/// On floors, nearly every step keeps its height exactly, and few keep their other coordinate.
fn by_floors(agents: &[&AgentRows]) -> Option<Up> {
    let (mut steps, mut same_y, mut same_z) = (0, 0, 0);
    for agent in agents.iter().take(PAGE) {
        let samples = agent.samples.read();
        let moves = samples.steps().take(32 * PAGE).map(|[from, to]| to.at - from.at);
        for step in moves.filter(|step| step.x != 0.0) {
            (steps, same_y, same_z) =
                (steps + 1, same_y + u32::from(step.y == 0.0), same_z + u32::from(step.z == 0.0));
        }
    }
    let is_up = |own: u32, other: u32| 4 * own > 3 * steps && 4 * other < steps;
    is_up(same_y, same_z).then_some(Up::Y).or(is_up(same_z, same_y).then_some(Up::Z))
}
