use super::Heat;
use super::by_agent::ByAgent;
use super::heat::BATCH;
use crate::maze::{Maze, Number};
use crate::sim::{AgentId, AgentView, Frame, Status};
use glam::Vec2;

/// A pace below this is 0. Left to decay it would turn subnormal, and those are slow to multiply.
const STANDSTILL: f32 = 1e-20;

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
    pub(super) paces: ByAgent<f32>,
    count: u32,
    heat: Heat,
    /// The leavers are noted in passing, which spares the travel log a pass through all to find so
    /// few.
    leavers: Vec<AgentId>,
}

impl Waiting {
    pub(crate) fn new(maze: &Maze) -> Self {
        let settings = maze.settings();
        let weight = settings.get(Number::TickMs) / settings.get(Number::WaitWindowMs);
        Self {
            weight: weight.min(1.0) as f32,
            fraction: settings.get(Number::WaitFraction) as f32,
            paces: ByAgent::new(maze),
            count: 0,
            heat: Heat::new(maze.size()),
            leavers: Vec::with_capacity(maze.crowd_size()),
        }
    }

    /// Observes the next tick. Each must be seen exactly once.
    pub(crate) fn observe(&mut self, frame: &Frame) {
        self.paces.cover(frame, 1.0);
        self.count = 0;
        self.leavers.clear();
        let (paces, weight, fraction) = (&mut self.paces, self.weight, self.fraction);
        let mut places = [Vec2::ZERO; BATCH];
        for batch in frame.agents.chunks(BATCH) {
            let mut count = 0;
            for agent in batch {
                let pace = &mut paces[agent.id];
                let average = *pace + (agent.progress - *pace) * weight;
                *pace = if average.abs() < STANDSTILL { 0.0 } else { average };
                if can_wait(agent) {
                    places[count % BATCH] = agent.position;
                    count += usize::from(*pace < fraction);
                } else if agent.status == Status::Leaving {
                    self.leavers.push(agent.id);
                }
            }
            self.count += count as u32;
            self.heat.add_one_at_each(&places[..count]);
        }
    }

    /// Whether an agent of the latest frame is waiting. Frozen, parked and leaving agents never are.
    #[inline]
    pub fn includes(&self, agent: &AgentView) -> bool {
        can_wait(agent) && self.pace(agent.id) < self.fraction
    }

    /// An agent's recent progress as a share of its normal speed. It starts at 1.
    #[inline]
    pub fn pace(&self, id: AgentId) -> f32 {
        self.paces.get(id).copied().unwrap_or(1.0)
    }

    /// How many agents are waiting.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// For each cell, the ticks that agents have spent waiting on it so far.
    pub fn heat(&self) -> &Heat {
        &self.heat
    }

    /// The agents of the latest frame that are leaving.
    pub(super) fn leavers(&self) -> &[AgentId] {
        &self.leavers
    }

    /// The pace below which an agent is waiting.
    pub(super) fn fraction(&self) -> f32 {
        self.fraction
    }

    /// The waiting window in ticks, at least one.
    pub(crate) fn window(&self) -> u32 {
        self.weight.recip().round() as u32
    }

    pub(crate) fn bytes(&self) -> usize {
        self.paces.bytes() + self.heat.bytes()
    }
}

#[inline]
fn can_wait(agent: &AgentView) -> bool {
    !matches!(agent.status, Status::Frozen | Status::Leaving | Status::Parked | Status::OnLink)
}

#[cfg(test)]
mod tests {
    use crate::maze::tests::text_maze;
    use crate::run::Run;
    use crate::sim::{AgentId, Simulation};

    #[test]
    fn the_pace_of_an_agent_that_stands_for_long_is_exactly_zero() {
        let mut run = Run::new(text_maze("b#E")).unwrap();
        for _ in 0..2000 {
            run.step();
            assert!(!run.waiting().pace(AgentId(0)).is_subnormal());
        }
        assert_eq!(run.waiting().pace(AgentId(0)), 0.0);
    }
}
