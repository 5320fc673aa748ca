use std::collections::VecDeque;
use std::sync::Arc;

use glam::Vec2;

use crate::maze::Tick;
use crate::sim::{AgentView, Frame};

/// Agents are seen moving in at most this many segments together, so a large crowd leaves shorter
/// trails.
const MAX_SEGMENTS: usize = 1_000_000;

/// The moves of the last few ticks.
#[derive(Clone, Debug, Default)]
pub struct Trails {
    /// The latest tick first.
    moves: VecDeque<Arc<[[Vec2; 2]]>>,
    /// The tick that the latest moves lead to.
    until: Tick,
}

impl Trails {
    /// Each move as `(age, [from, to])`. Those of age 0 end at the current tick.
    pub fn segments(&self) -> impl Iterator<Item = (u32, [Vec2; 2])> {
        (0..).zip(&self.moves).flat_map(|(age, moves)| moves.iter().map(move |&line| (age, line)))
    }

    /// How many ticks they go back.
    pub fn ticks(&self) -> u32 {
        self.moves.len() as u32
    }

    pub(super) fn length_for(agents: usize, wanted: u32) -> u32 {
        wanted.min((MAX_SEGMENTS / agents.max(1)).max(1) as u32)
    }

    /// Whether they hold the `length` ticks before `tick`, or as many as there have been.
    pub(super) fn lead_up_to(&self, tick: Tick, length: u32) -> bool {
        self.until == tick && self.ticks() == length.min(tick)
    }

    /// Adds the moves that a frame's agents are about to make.
    pub(super) fn record(&mut self, frame: &Frame, length: u32) {
        let line = |agent: &AgentView| [agent.position, agent.next];
        self.add(frame.tick, frame.agents.iter().map(line), length);
    }

    pub(super) fn add(&mut self, tick: Tick, moves: impl Iterator<Item = [Vec2; 2]>, length: u32) {
        if self.until != tick {
            self.moves.clear();
        }
        self.moves.push_front(moves.filter(|[a, b]| a != b).collect());
        self.moves.truncate(length as usize);
        self.until = tick + 1;
    }
}
