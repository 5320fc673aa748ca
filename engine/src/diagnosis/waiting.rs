use super::Heat;
use crate::{
    maze::{Maze, Number},
    sim::{AgentId, AgentView, Frame, Status},
};

/// Decides who is waiting, and adds up where.
///
/// An agent's pace is an exponential average of its progress over the waiting window, which needs
/// one number an agent however many ticks the window spans. It is waiting while its pace is below
/// the waiting fraction.
#[derive(Clone, Debug, PartialEq)]
pub struct Waiting {
    /// The weight of the newest tick in the average.
    weight: f32,
    fraction: f32,
    /// By agent id.
    paces: Vec<f32>,
    count: u32,
    heat: Heat,
}

impl Waiting {
    pub(crate) fn new(maze: &Maze) -> Self {
        let settings = maze.settings();
        let weight = settings.get(Number::TickMs) / settings.get(Number::WaitWindowMs);
        Self {
            weight: weight.min(1.0) as f32,
            fraction: settings.get(Number::WaitFraction) as f32,
            paces: Vec::new(),
            count: 0,
            heat: Heat::new(maze.size()),
        }
    }

    /// Takes in the next tick. Each must be seen exactly once.
    pub(crate) fn observe(&mut self, frame: &Frame) {
        let ids = frame.agents.last().map_or(0, |agent| agent.id.0 as usize + 1);
        self.paces.resize(ids.max(self.paces.len()), 1.0);
        self.count = 0;
        for agent in &frame.agents {
            let pace = &mut self.paces[agent.id.0 as usize];
            *pace += (agent.progress - *pace) * self.weight;
            if self.includes(agent) {
                self.count += 1;
                self.heat.add_one(agent.cell());
            }
        }
    }

    /// Whether an agent of the latest frame is waiting. Frozen, parked and leaving agents never are.
    #[inline]
    pub fn includes(&self, agent: &AgentView) -> bool {
        !matches!(agent.status, Status::Frozen | Status::Leaving | Status::Parked)
            && self.pace(agent.id) < self.fraction
    }

    /// An agent's recent progress as a share of its free speed. It starts at 1.
    #[inline]
    pub fn pace(&self, id: AgentId) -> f32 {
        self.paces.get(id.0 as usize).copied().unwrap_or(1.0)
    }

    /// How many agents are waiting.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// For each cell, the ticks that agents have spent waiting on it so far.
    pub fn heat(&self) -> &Heat {
        &self.heat
    }

    /// The waiting window in ticks, at least one.
    pub(super) fn window(&self) -> u32 {
        self.weight.recip().round() as u32
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.paces) + self.heat.bytes()
    }
}
