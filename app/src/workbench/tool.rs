use glam::Vec2;
use jamscope_engine::{
    grid::Cell,
    maze::{Maze, Occupant},
    sim::{AgentId, AgentView},
};

use super::Alteration;
use crate::views::Subject;

/// What a click in the view does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    Exit,
    Agent,
    Frozen,
    Spawner,
    Door,
}

impl Tool {
    pub const ALL: [Self; 6] =
        [Self::Select, Self::Exit, Self::Agent, Self::Frozen, Self::Spawner, Self::Door];

    pub fn label(self) -> &'static str {
        match self {
            Self::Select => "Select tool",
            Self::Exit => "Exit tool",
            Self::Agent => "Agent tool",
            Self::Frozen => "Frozen agent tool",
            Self::Spawner => "Spawner tool",
            Self::Door => "Door tool",
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Select => "Click an agent to see why it does what it does.",
            Self::Exit => "Click a floor cell to place or remove an exit.",
            Self::Agent => "Click a floor cell to place or remove an agent at tick 0.",
            Self::Frozen => "Click a floor cell to place or remove an agent that never moves.",
            Self::Spawner => {
                "Click a floor cell to place or remove a spawner. Its waves are in Setup."
            }
            Self::Door => "Click a cell to close or open it from this tick on.",
        }
    }

    /// A maze with no way out needs an exit before anything else is of use.
    pub(super) fn first_for(maze: &Maze) -> Self {
        if maze.has_way_out() { Self::Select } else { Self::Exit }
    }

    /// What a click on a cell changes. Selecting changes nothing.
    pub(super) fn alteration(self, cell: Cell, subject: &Subject) -> Option<Alteration> {
        let group = subject.look.group;
        match self {
            Self::Select => None,
            Self::Exit => Some(Alteration::ToggleExit(group, cell)),
            Self::Agent => Some(Alteration::ToggleAgent(Occupant::Agent(group), cell)),
            Self::Frozen => Some(Alteration::ToggleAgent(Occupant::Frozen, cell)),
            Self::Spawner => Some(Alteration::ToggleSpawner(group, cell)),
            Self::Door => Some(Alteration::ToggleDoor(subject.tick(), cell)),
        }
    }
}

/// Where an agent is drawn, part of the way through its move.
pub(super) fn drawn_position(agent: &AgentView, glide: f32) -> Vec2 {
    Vec2::from(agent.position).lerp(agent.next.into(), glide)
}

/// The agent drawn nearest to a position, if its edge is within `slack` cells.
pub(super) fn pick(agents: &[AgentView], at: Vec2, glide: f32, slack: f32) -> Option<AgentId> {
    let gap = |agent: &AgentView| drawn_position(agent, glide).distance(at) - agent.radius;
    let nearest = agents.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
    (gap(nearest) <= slack).then_some(nearest.id)
}
