use glam::Vec2;
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{Maze, Model, Occupant, Target, Tick, Wave};
use jamscope_engine::sim::{AgentId, AgentView};

use super::MazeChange;
use crate::views::Subject;

/// What a click in the view does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    Move,
    Area,
    Paint,
    Obstacle,
    Door,
    Region,
    Exit,
    Agent,
    Frozen,
    Spawner,
    Rule,
    Line,
    Box,
    Probe,
    Target,
}

impl Tool {
    /// Those that can do something in a maze.
    pub fn of(maze: &Maze) -> &'static [Self] {
        use Tool::*;
        match maze.recording() {
            Some(_) if maze.is_game_level() => &[Select, Move, Line, Box],
            // The designer may draw the level that the game has not sent.
            Some(_) => &[Select, Move, Paint, Obstacle, Door, Exit, Line, Box],
            None => Self::of_model(maze.settings().model),
        }
    }

    /// The last two need a mesh.
    pub fn of_model(model: Model) -> &'static [Self] {
        use Tool::*;
        let all = &[
            Select, Move, Area, Paint, Obstacle, Door, Region, Exit, Agent, Frozen, Spawner, Rule,
            Line, Box, Probe, Target,
        ];
        if model.has_mesh() { all } else { &all[..all.len() - 2] }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Select => "Select tool",
            Self::Move => "Move tool",
            Self::Area => "Area tool",
            Self::Rule => "Towers and terrain tool",
            Self::Paint => "Wall tool",
            Self::Obstacle => "Obstacle tool",
            Self::Region => "Region tool",
            Self::Exit => "Exit tool",
            Self::Agent => "Agent tool",
            Self::Frozen => "Frozen agent tool",
            Self::Spawner => "Spawner tool",
            Self::Door => "Door tool",
            Self::Line => "Measuring line",
            Self::Box => "Measuring box",
            Self::Probe => "Path probe",
            Self::Target => "Target tool",
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Select => {
                "Click an agent to see why it moves or waits, or anything else to see its settings."
            }
            Self::Move => {
                "Click or drag anything that has been placed, or at tick 0 an agent. Delete removes it."
            }
            Self::Area => {
                "Drag out an area, and then drag, copy, mirror or delete it, or scatter agents in it."
            }
            Self::Rule => "Towers, zones, checkpoints, links, barricades and moving targets.",
            Self::Paint => "Drag to draw. Right-drag pans.",
            Self::Obstacle => "Drag out a box, or click corner by corner and end on the first.",
            Self::Region => "Click in a room to give it a name.",
            Self::Exit => "Click a floor cell to place or remove an exit.",
            Self::Agent => "Click a floor cell to place or remove an agent.",
            Self::Frozen => "Click a floor cell to place or remove an agent that never moves.",
            Self::Spawner => {
                "Click to place or remove a spawner, or drag out a wide one. Its waves are in Setup."
            }
            Self::Door => "Click a cell to close or open it from this tick on.",
            Self::Line => "Drag out a line to count the agents that cross it.",
            Self::Box => "Drag out a box to read the density and the speed in it.",
            Self::Probe => "Drag either end of the path, or click to move the nearer one.",
            Self::Target => {
                "Click where the selected agent should go from this tick on. Drag a box to select many."
            }
        }
    }

    /// A maze with no way out needs an exit before anything else is of use.
    pub fn first_for(maze: &Maze) -> Self {
        if maze.has_goal() { Self::Select } else { Self::Exit }
    }

    /// Whether a drag is for the tool. Else it pans.
    pub fn drags(self) -> bool {
        self != Self::Select
    }

    /// Whether what it does can hold from the playhead on.
    pub fn has_timing(self) -> bool {
        use Tool::*;
        matches!(self, Move | Paint | Obstacle | Exit | Agent | Spawner | Rule)
    }

    /// What a click changes, from a tick on. With nothing to change, it selects.
    pub fn change(self, at: Vec2, subject: &Subject, tick: Tick) -> Option<MazeChange> {
        let (group, cell) = (subject.look.group, Cell::containing(at));
        match self {
            Self::Target => {
                let (agent, tick) = (subject.selected_agent()?.id, subject.tick());
                let heading =
                    subject.maze.target_at(agent.0, tick).and_then(|target| target.heading);
                Some(MazeChange::SetTarget(tick, agent, Some(Target::new(rounded(at), heading))))
            }
            Self::Exit => Some(MazeChange::ToggleExit(group, cell, tick)),
            Self::Agent if tick > 0 => Some(MazeChange::Send(tick, group, cell, 1)),
            Self::Spawner if tick > 0 => {
                Some(MazeChange::Send(tick, group, cell, Wave::default().count))
            }
            Self::Agent => Some(MazeChange::ToggleAgent(Occupant::Agent(group), cell)),
            Self::Frozen => Some(MazeChange::ToggleAgent(Occupant::Frozen, cell)),
            Self::Spawner => Some(MazeChange::ToggleSpawner(group, cell)),
            Self::Door => Some(MazeChange::ToggleDoor(subject.tick(), cell)),
            _ => None,
        }
    }
}

/// Where an agent is drawn, part of the way through its move.
pub fn drawn_position(agent: &AgentView, glide: f32) -> Vec2 {
    agent.position.lerp(agent.next, glide)
}

/// The agent drawn nearest to a position, if its edge is within `slack` cells.
pub fn pick(agents: &[AgentView], at: Vec2, glide: f32, slack: f32) -> Option<AgentId> {
    let gap = |agent: &AgentView| drawn_position(agent, glide).distance(at) - agent.radius;
    let nearest = agents.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
    (gap(nearest) <= slack).then_some(nearest.id)
}

/// A position that the pointer gave, without the digits that nobody meant.
pub fn rounded(at: Vec2) -> [f64; 2] {
    ((at.as_dvec2() * 100.0).round() / 100.0).into()
}
