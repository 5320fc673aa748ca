use std::sync::Arc;

use super::agent::GridAgent;
use super::fork::Fork;
use super::spawn::on_map;
use crate::fields::{ByExits, DistanceField, Slopes};
use crate::geometry::{Grid, Lattice};
use crate::maze::Group;
use crate::maze::{Maze, Number, Planner, Settings, Spawner, Tile};
use crate::sim::{Epoch, ReusableEpochs, Rules};

/// The grid model's static data for one epoch: walls, fields, and the settings in the form that a
/// tick uses.
#[derive(Debug)]
pub(super) struct GridLayout {
    pub rules: Rules,
    pub lattice: Lattice,
    pub forks: [Option<Fork>; Slopes::COUNT],
    pub walls: Arc<Grid<Tile>>,
    pub groups: Vec<GridGroup>,
    fields: ByExits<DistanceField>,
    /// What the ground multiplies the time of a step by, for each place. It is empty without zones.
    slowness: Vec<f32>,
    pub spawners: Vec<Spawner>,
    pub planner: Planner,
    pub tick_ms: u32,
    pub lookahead: u32,
    pub detour_radius: u32,
}

#[derive(Debug)]
pub(super) struct GridGroup {
    pub field: Arc<DistanceField>,
    pub step_ms: u32,
    pub leaves: bool,
}

impl Epoch for GridLayout {
    fn build(
        rules: Rules,
        ReusableEpochs { same_walls: earlier, latest }: ReusableEpochs<Self>,
    ) -> Self {
        let (maze, since) = (&*Arc::clone(rules.maze()), rules.since);
        let (settings, lattice) = (maze.settings(), Lattice::new(maze.size()));
        let walls =
            earlier.map_or_else(|| maze.walls_at(since), |earlier| Arc::clone(&earlier.walls));
        let is_plain = |maze: &Maze| {
            maze.barricades().is_empty() && maze.zones().iter().all(|zone| zone.cost == 1.0)
        };
        let latest = latest.filter(|old| is_plain(maze) && is_plain(old.rules.maze()));
        let fields = ByExits::build(maze, earlier.map(|earlier| &earlier.fields), |group| {
            let exit_row = settings.exit_row && group.leaves();
            (latest.and_then(|old| {
                old.fields.get(group)?.repaired([&old.walls, &walls], group, exit_row)
            }))
            .unwrap_or_else(|| DistanceField::build(maze, since, group))
        });
        let group_layout = |group| GridGroup {
            field: fields.of(group),
            step_ms: step_ms(group.speed),
            leaves: group.leaves(),
        };
        let mut slowness = if rules.has_speeds() { lattice.buffer(1.0) } else { Vec::new() };
        for cell in maze.size().cells().take(slowness.len()) {
            slowness[lattice.place(cell).index()] = rules.speed_at(cell.centre()).recip();
        }
        let detour_radius = settings.get(Number::DetourRadius) as u32;
        Self {
            lattice,
            forks: Fork::table(&lattice, detour_radius),
            slowness,
            groups: maze.legs().iter().map(group_layout).collect(),
            spawners: maze.spawners().map(|spawner| on_map(spawner, maze, &walls)).collect(),
            walls,
            fields,
            rules,
            planner: settings.planner,
            tick_ms: settings.tick_ms(),
            lookahead: settings.get(Number::Lookahead) as u32,
            detour_radius,
        }
    }

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn bytes(&self) -> usize {
        let fields: usize = self.fields.values().map(DistanceField::bytes).sum();
        self.walls.size().area() + fields + size_of_val(&*self.slowness) + self.rules.bytes()
    }
}

impl GridLayout {
    #[inline(always)]
    pub fn field_of(&self, agent: &GridAgent) -> &DistanceField {
        &self.groups[agent.group.index()].field
    }

    #[inline(always)]
    pub fn step_ms_of(&self, agent: &GridAgent) -> u32 {
        let step_ms = self.groups[agent.group.index()].step_ms;
        self.slowness
            .get(agent.place.index())
            .map_or(step_ms, |slowness| (step_ms as f32 * slowness + 0.5) as u32)
    }

    /// Whether the coming tick completes the time that the agent needs for a step.
    #[inline(always)]
    pub fn is_ready(&self, agent: &GridAgent) -> bool {
        agent.accumulated_ms + self.tick_ms >= self.step_ms_of(agent)
    }
}

fn step_ms(speed: f64) -> u32 {
    (1000.0 / speed).round() as u32
}

/// A group's real speed on the grid in cells a second, given that a step takes whole ticks.
pub fn effective_speed(group: &Group, settings: &Settings) -> f64 {
    1000.0 / f64::from(step_ms(group.speed()).next_multiple_of(settings.tick_ms()))
}
