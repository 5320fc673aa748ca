//! Moments worth pausing at.

use super::by_agent::ByAgent;
use super::{Breakpoint, Jam, Waiting};
use crate::geometry::Cell;
use crate::maze::Tick;
use crate::sim::{AgentId, AgentView, Frame};

/// A tick at which a breakpoint's condition comes true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    /// When.
    pub tick: Tick,
    /// The condition.
    pub breakpoint: Breakpoint,
    /// Whom it is about; of several, the lowest id.
    pub agent: Option<AgentId>,
    /// Where.
    pub cell: Cell,
}

impl Breakpoint {
    /// The hits of a jam's start. These come from the list, since only later is waiting known to be a jam.
    pub fn hits_among(self, jams: &[Jam]) -> impl Iterator<Item = Hit> {
        let is_meant = move |jam: &&Jam| matches!(self, Self::JamStarts(kind) if kind.is_none_or(|kind| kind == jam.kind));
        jams.iter().filter(is_meant).map(move |jam| Hit {
            tick: jam.start_tick,
            breakpoint: self,
            agent: None,
            cell: jam.cell,
        })
    }
}

/// Checks the breakpoints that are about agents, on every frame of a run in turn.
pub struct Watch {
    breakpoints: Vec<Breakpoint>,
    /// Each agent's cell, and the ticks in a row that it has waited.
    agents: Option<ByAgent<(Option<Cell>, u32)>>,
}

impl Watch {
    /// A watch that has seen no frame.
    pub fn new(breakpoints: &[Breakpoint]) -> Self {
        let about_agents = breakpoints
            .iter()
            .copied()
            .filter(|breakpoint| !matches!(breakpoint, Breakpoint::JamStarts(_)));
        Self { breakpoints: about_agents.collect(), agents: None }
    }

    /// The hits at the next tick: one at most for each breakpoint.
    pub fn observe(&mut self, frame: &Frame, waiting: &Waiting) -> Vec<Hit> {
        if self.breakpoints.is_empty() {
            return Vec::new();
        }
        let agents = self.agents.get_or_insert_with(|| waiting.paces.alike());
        agents.cover(frame, (None, 0));
        let hit = |&breakpoint: &Breakpoint| {
            let is_hit = |agent: &&AgentView| {
                let ((was_in, waited), is) =
                    (agents[agent.id], |who: Option<_>| who.is_none_or(|id| id == agent.id));
                match breakpoint {
                    Breakpoint::Waited(who, ticks) => {
                        is(who) && waiting.includes(agent) && waited + 1 == ticks
                    }
                    Breakpoint::Enters(who, cell) => {
                        is(who) && agent.cell() == cell && was_in != Some(cell)
                    }
                    Breakpoint::JamStarts(_) => false,
                }
            };
            let agent = frame.agents.iter().find(is_hit)?;
            Some(Hit { tick: frame.tick, breakpoint, agent: Some(agent.id), cell: agent.cell() })
        };
        let hits = self.breakpoints.iter().filter_map(hit).collect();
        for agent in &frame.agents {
            let (cell, waited) = &mut agents[agent.id];
            (*cell, *waited) =
                (Some(agent.cell()), if waiting.includes(agent) { *waited + 1 } else { 0 });
        }
        hits
    }
}
