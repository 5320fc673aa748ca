use std::sync::Arc;

use super::{agent::Agent, spawn::on_map};
use crate::{
    fields::{ByExits, DistanceField},
    grid::{Grid, Lattice},
    maze::{Group, Maze, Number, Planner, Settings, Spawner, Tick, Tile},
    sim::Epoch,
};

/// The grid model's static data for one epoch: walls, fields, and the settings in the form that a
/// tick uses.
#[derive(Debug)]
pub(super) struct Layout {
    /// The first tick of the epoch.
    pub since: Tick,
    pub lattice: Lattice,
    pub walls: Arc<Grid<Tile>>,
    pub groups: Vec<GroupLayout>,
    field_bytes: usize,
    pub spawners: Vec<Spawner>,
    pub planner: Planner,
    pub tick_ms: u32,
    pub lookahead: u32,
    pub detour_radius: u32,
}

#[derive(Debug)]
pub(super) struct GroupLayout {
    pub field: Arc<DistanceField>,
    pub step_ms: u32,
}

impl Epoch for Layout {
    fn build(maze: &Maze, since: Tick) -> Self {
        let settings = maze.settings();
        let walls = maze.walls_at(since);
        let fields =
            ByExits::build(maze, |group| DistanceField::build(&walls, group, settings.exit_row));
        let group_layout = |group| GroupLayout { field: fields.of(group), step_ms: step_ms(group) };
        Self {
            since,
            lattice: Lattice::new(maze.size()),
            groups: maze.groups().iter().map(group_layout).collect(),
            field_bytes: fields.values().map(DistanceField::bytes).sum(),
            spawners: maze.spawners().map(|spawner| on_map(spawner, maze, &walls)).collect(),
            walls,
            planner: settings.planner,
            tick_ms: settings.tick_ms(),
            lookahead: settings.get(Number::Lookahead) as u32,
            detour_radius: settings.get(Number::DetourRadius) as u32,
        }
    }

    fn bytes(&self) -> usize {
        self.walls.size().area() + self.field_bytes
    }
}

impl Layout {
    #[inline]
    pub fn field_of(&self, agent: &Agent) -> &DistanceField {
        &self.groups[agent.group.index()].field
    }

    #[inline]
    pub fn step_ms_of(&self, agent: &Agent) -> u32 {
        self.groups[agent.group.index()].step_ms
    }

    /// Whether the coming tick completes the time that the agent needs for a step.
    #[inline]
    pub fn is_ready(&self, agent: &Agent) -> bool {
        agent.accumulated_ms + self.tick_ms >= self.step_ms_of(agent)
    }
}

fn step_ms(group: &Group) -> u32 {
    (1000.0 / group.speed()).round() as u32
}

/// A group's real speed on the grid in cells a second, given that a step takes whole ticks.
pub fn effective_speed(group: &Group, settings: &Settings) -> f64 {
    1000.0 / f64::from(step_ms(group).next_multiple_of(settings.tick_ms()))
}
