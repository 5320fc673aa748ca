use std::sync::Arc;

use super::pressure::CROWDING_RANGE;
use crate::{
    fields::{Arena, FlowField, WallField},
    grid::Grid,
    maze::{Group, Maze, Number, Occupant, Spawner, Tick, Tile},
    sim::Epoch,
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

/// Lengths are in cells, and rates are already multiplied by the time of a substep.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    pub tick_ms: u32,
    pub patience_ms: f32,
    pub substeps: u32,
    /// The most that any one stage but projection moves a unit.
    pub max_substep: f32,
    pub passing: f32,
    pub headway: f32,
    pub pressure_push: f32,
    pub pressure_threshold: f32,
    pub personal_space: f32,
    pub soft_share: f32,
    pub hard_passes: u32,
    pub max_wall_push: f32,
    pub largest_radius: f32,
    /// Whether there is anyone to pass: a second group, or a frozen unit.
    pub is_mixed: bool,
}

impl Tuning {
    fn new(maze: &Maze) -> (Self, f32) {
        let get = |number| maze.settings().get(number);
        let largest = |of: &dyn Fn(&Group) -> f64| maze.groups().iter().map(of).fold(0.0, f64::max);
        let tick_seconds = get(Number::TickMs) / 1000.0;
        let substeps =
            (largest(&Group::speed) * tick_seconds / get(Number::MaxSubstep)).ceil().max(1.0);
        let seconds = tick_seconds / substeps;
        let tuning = Self {
            tick_ms: maze.settings().tick_ms(),
            patience_ms: get(Number::PatienceMs) as f32,
            substeps: substeps as u32,
            max_substep: get(Number::MaxSubstep) as f32,
            passing: get(Number::Passing) as f32,
            headway: get(Number::Headway) as f32,
            pressure_push: (get(Number::PressurePush) * seconds) as f32,
            pressure_threshold: get(Number::PressureThreshold) as f32,
            personal_space: get(Number::PersonalSpace) as f32,
            soft_share: (get(Number::SoftSeparation) * seconds).min(1.0) as f32,
            hard_passes: get(Number::HardPasses) as u32,
            max_wall_push: (get(Number::MaxWallPush) * seconds) as f32,
            largest_radius: largest(&|group| maze.radius_of(group)) as f32,
            is_mixed: maze.groups().len() > 1
                || maze.agents().any(|(_, it)| it == Occupant::Frozen),
        };
        (tuning, seconds as f32)
    }

    /// How far apart two units can start a substep and still affect each other.
    pub fn range(&self) -> f32 {
        let touching = 2.0 * self.largest_radius;
        let closing = self.personal_space + 2.0 * self.max_substep;
        (touching + self.headway.max(closing)).max(touching * CROWDING_RANGE)
    }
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
