//! What the rules have an agent do, for the inspector.

use super::{AgentId, AgentView, Frame, Rules, Status};
use crate::geometry::Cell;
use crate::maze::{Goal, Link};

/// What an agent is heading for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GoalKind {
    /// An exit of its group.
    Exit,
    /// The checkpoint with this number, from 1.
    Checkpoint(usize, Cell),
    /// Its group's moving target, which is on this cell.
    Target(Cell),
}

/// How zones, checkpoints, links and towers bear on one agent at one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CurrentGoal {
    /// What it is heading for.
    pub heading: GoalKind,
    /// The link that it means to take on the way, or is on.
    pub link: Option<Link>,
    /// What planners count for the rest of its way, with nobody else on it.
    pub cost: Option<f64>,
    /// What they would count for the shortest way, where that is more.
    pub cost_of_shortest: Option<f64>,
    /// What the ground multiplies its speed by.
    pub ground_speed: f32,
    /// The health that it has left, and what it started with.
    pub health: Option<[f32; 2]>,
    /// The agent on another leg of its way that it overlaps as they squeeze past each other.
    pub squeezes_past: Option<AgentId>,
}

impl Rules {
    /// `None` in a maze that has none of these things.
    pub fn current_goal(&self, frame: &Frame, id: AgentId) -> Option<CurrentGoal> {
        let agent = frame.agent(id).filter(|_| frame.course.is_some())?;
        let [stage, leg] = frame.fates.legs_of(id).unwrap_or([agent.group; 2]);
        let goal = self.maze().leg(stage);
        let heading = match (goal.goal, goal.ends().next()) {
            (Goal::Checkpoint, Some(cell)) => {
                GoalKind::Checkpoint(self.ways.number_of(stage), cell)
            }
            (Goal::Target, Some(cell)) => GoalKind::Target(cell),
            _ => GoalKind::Exit,
        };
        let costs =
            self.ways.costs_from(agent.cell(), stage).filter(|_| agent.status != Status::OnLink);
        let health = self.healths.get(leg.index()).filter(|&&health| health > 0.0);
        Some(CurrentGoal {
            heading,
            link: self.link_of(leg),
            cost: costs.map(|[cheapest, _]| cheapest),
            cost_of_shortest: costs
                .filter(|[cheapest, shortest]| shortest - cheapest >= 0.5)
                .map(|[_, shortest]| shortest),
            ground_speed: self.speed_at(agent.position),
            health: health.map(|&full| [self.health_left(&frame.fates, id, leg), full]),
            squeezes_past: self.squeezed_by(agent, frame).filter(|_| self.has_two_way_legs),
        })
    }

    fn squeezed_by(&self, agent: &AgentView, frame: &Frame) -> Option<AgentId> {
        let leg = |own: &AgentView| {
            let [_, leg] = frame.fates.legs_of(own.id)?;
            (own.status != Status::OnLink).then_some(leg)
        };
        let gap = |other: &AgentView| {
            agent.position.distance(other.position) - agent.radius - other.radius
        };
        let own_leg = leg(agent)?;
        let passing = frame.agents.iter().filter(|other| {
            gap(other) < 0.0 && leg(other).is_some_and(|leg| self.can_squeeze_past([own_leg, leg]))
        });
        passing.min_by(|a, b| gap(a).total_cmp(&gap(b))).map(|other| other.id)
    }
}
