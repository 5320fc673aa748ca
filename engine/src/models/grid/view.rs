//! What the rest of the program sees of the grid model.

use std::sync::Arc;

use super::agent::GridAgent;
use super::decision::{Decision, Rule};
use super::layout::GridLayout;
use super::simulation::Crowd;
use crate::fields::DistanceField;
use crate::geometry::Cell;
use crate::maze::GroupId;
use crate::sim::{AgentView, Frame, Status};

pub(crate) const DRAWN_RADIUS: f32 = 0.4;

/// The grid model's own fields at one tick.
#[derive(Clone, Debug)]
pub struct GridView {
    pub(super) layout: Arc<GridLayout>,
    congestion: Arc<[u8]>,
}

impl GridView {
    /// A group's navigation field.
    pub fn distances(&self, group: GroupId) -> Option<&Arc<DistanceField>> {
        self.layout.groups.get(group.index()).map(|group| &group.field)
    }

    /// How many agents would cross a cell within their lookahead. The count stops at 255.
    #[inline]
    pub fn congestion(&self, cell: Cell) -> u8 {
        self.layout.lattice.checked_place(cell).map_or(0, |place| self.congestion[place.index()])
    }
}

impl Crowd {
    pub fn view(&self) -> GridView {
        GridView {
            layout: Arc::clone(&self.layout),
            congestion: self.plan.ledger.entries().iter().map(|entry| entry.congestion()).collect(),
        }
    }

    pub fn write_frame(&self, frame: &mut Frame) {
        let state = &self.state;
        let planned = state.agents.iter().zip(&self.plan.decisions);
        let agents = planned.map(|(agent, plan)| agent_view(agent, plan, &self.layout));
        frame.fill(&state.roster, &self.layout.rules, &self.layout.walls, agents);
    }
}

#[inline]
fn agent_view(agent: &GridAgent, decision: &Decision, layout: &GridLayout) -> AgentView {
    let field = layout.field_of(agent);
    let step = decision.route.first();
    let progress = match (decision.rule, step) {
        (_, Some(direction)) => f32::from(-field.slopes(agent.place).rise(direction)),
        // Between steps a slow agent keeps the pace of its last one, or it would seem to wait.
        (Rule::NotReady, _) if agent.last_places[0] != agent.place => {
            f32::from(field.at(agent.last_places[0]).cmp(&field.at(agent.place)) as i8)
        }
        (Rule::NotReady | Rule::Exit, _) => 1.0,
        _ => 0.0,
    };
    let status = match decision.rule {
        Rule::NotReady if progress < 1.0 => Status::Detouring,
        Rule::Progress | Rule::Follow | Rule::NotReady => Status::Moving,
        Rule::SideStep | Rule::Detour | Rule::BackOff | Rule::Swap => Status::Detouring,
        Rule::Stall | Rule::AtGoal | Rule::Barricaded => Status::Stalled,
        Rule::Unreachable => Status::Unreachable,
        Rule::Frozen => Status::Frozen,
        Rule::Exit => Status::Leaving,
    };
    let cell = layout.lattice.cell(agent.place);
    AgentView {
        id: agent.id,
        group: agent.group,
        position: cell.centre(),
        next: step.map_or(cell, |direction| cell.neighbour(direction)).centre(),
        radius: DRAWN_RADIUS,
        status,
        progress,
        blocker: decision.blocker(),
    }
}
