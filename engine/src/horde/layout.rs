use std::sync::Arc;

use crate::{
    fields::{Arena, FlowField, WallField},
    grid::Grid,
    maze::{Maze, Number, Spawner, Tick, Tile},
    sim::Epoch,
    spatial::Tuning,
};

/// The horde's static data for one epoch: walls, fields, and the settings as a substep uses them.
#[derive(Debug)]
pub(super) struct Layout {
    pub since: Tick,
    pub walls: Arc<Grid<Tile>>,
    pub arena: Arc<Arena>,
    pub wall_field: Arc<WallField>,
    pub groups: Vec<GroupLayout>,
    pub spawners: Vec<Spawner>,
    pub tuning: Tuning,
}

#[derive(Debug)]
pub(super) struct GroupLayout {
    pub flow: Arc<FlowField>,
    pub radius: f32,
    /// How far a free unit goes in a substep.
    pub stride: f32,
}

impl Epoch for Layout {
    fn build(maze: &Maze, since: Tick) -> Self {
        let walls = maze.walls_at(since);
        let arena = Arc::new(Arena::new(maze, &walls));
        let (tuning, seconds) = Tuning::new(maze);
        let group_layout = |group| GroupLayout {
            flow: FlowField::build(Arc::clone(&arena), group).into(),
            radius: maze.radius_of(group) as f32,
            stride: group.speed() as f32 * seconds,
        };
        Self {
            since,
            wall_field: WallField::build(&arena, maze.settings().get(Number::WallSamples) as u32)
                .into(),
            groups: maze.groups().iter().map(group_layout).collect(),
            spawners: maze.spawners().cloned().collect(),
            walls,
            arena,
            tuning,
        }
    }

    fn bytes(&self) -> usize {
        let flows: usize = self.groups.iter().map(|group| group.flow.bytes()).sum();
        self.walls.size().area() + self.arena.cells().len() + self.wall_field.bytes() + flows
    }
}
