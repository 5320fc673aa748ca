use std::sync::{Arc, OnceLock};

use glam::Vec2;

use super::routes::routes;
use crate::fields::{Arena, ByExits, FlowField, WallField};
use crate::geometry::cell_at;
use crate::geometry::{Cell, Grid, Rect};
use crate::maze::{Maze, Number, Spawner, Steering, Tile};
use crate::models::avoidance::Tuning;
use crate::models::routing::Routes;
use crate::sim::{Epoch, ReusableEpochs, Rules};

/// No stage asks how far a wall is that is farther than this from a unit.
const WALL_REACH: f32 = 3.5;

/// The horde's static data for one epoch: walls, fields, and the settings as a substep uses them.
#[derive(Debug)]
pub(super) struct HordeLayout {
    pub rules: Rules,
    pub walls: Arc<Grid<Tile>>,
    pub arena: Arc<Arena>,
    /// The ground as the fields see it.
    planned: Arc<Arena>,
    /// Out to [`WALL_REACH`] beyond the largest unit.
    pub wall_field: Arc<WallField>,
    /// All of it, which only a view needs.
    whole_wall_field: Arc<OnceLock<Arc<WallField>>>,
    pub groups: Vec<HordeGroup>,
    flows: ByExits<FlowField>,
    pub spawners: Vec<Spawner>,
    pub tuning: Tuning,
    /// Only spread steering has these.
    pub routes: Option<Arc<Routes>>,
}

#[derive(Debug)]
pub(super) struct HordeGroup {
    pub flow: Arc<FlowField>,
    pub radius: f32,
    /// How far a free unit goes in a substep.
    pub stride: f32,
    /// Whether its units may be unable to stand on an exit, and so leave on covering one's middle.
    leaves_by_covering: bool,
    /// Whether its goal is a way out at all.
    leaves: bool,
}

impl HordeGroup {
    #[inline(always)]
    pub fn is_at_exit(&self, position: Vec2) -> bool {
        (self.flow.is_exit(position) || self.leaves_by_covering && self.covers_exit(position))
            && self.leaves
    }

    #[inline(never)]
    fn covers_exit(&self, position: Vec2) -> bool {
        let (home, reach) = (cell_at(position), self.radius.ceil() as i32);
        let is_covered = |cell: Cell| {
            self.flow.get(cell) == Some(0.0) && position.distance(cell.centre()) <= self.radius
        };
        // Nobody covers an exit through a wall.
        self.flow.get(home).is_some_and(|cost| cost <= 1.5 * self.radius + 1.0)
            && Rect::new(home, 1, 1).grown(reach).cells().any(is_covered)
    }
}

impl HordeLayout {
    pub fn whole_wall_field(&self) -> &Arc<WallField> {
        let per_cell = self.rules.maze().settings().get(Number::WallSamples) as u32;
        self.whole_wall_field.get_or_init(|| WallField::build(&self.arena, per_cell).into())
    }
}

fn wall_field(
    maze: &Maze,
    arena: &Arena,
    tuning: &Tuning,
    latest: Option<&HordeLayout>,
) -> WallField {
    let (per_cell, limit) =
        (maze.settings().get(Number::WallSamples) as u32, tuning.largest_radius + WALL_REACH);
    let repair = |old: &HordeLayout| {
        old.wall_field.repaired(arena, &arena.changes_from(&old.arena)?, per_cell, limit)
    };
    latest.and_then(repair).unwrap_or_else(|| WallField::near_walls(arena, per_cell, limit))
}

impl Epoch for HordeLayout {
    fn build(rules: Rules, reusable: ReusableEpochs<Self>) -> Self {
        let (maze, since) = (&*Arc::clone(rules.maze()), rules.since);
        let (tuning, seconds) = Tuning::new(maze);
        let (walls, arena, wall_field, whole_wall_field) = match reusable.same_walls {
            Some(own) => (
                own.walls.clone(),
                own.arena.clone(),
                own.wall_field.clone(),
                own.whole_wall_field.clone(),
            ),
            None => {
                let walls = maze.walls_at(since);
                let arena = Arc::new(Arena::new(maze, &walls));
                let wall_field = wall_field(maze, &arena, &tuning, reusable.latest).into();
                (walls, arena, wall_field, Arc::default())
            }
        };
        let planned = match reusable.same_walls {
            Some(own) => Arc::clone(&own.planned),
            None if maze.barricades().is_empty() && maze.zones().is_empty() => Arc::clone(&arena),
            None => Arena::planned(maze, since).into(),
        };
        let spreads = tuning.steering == Steering::Spread;
        let flows = ByExits::build(maze, reusable.same_walls.map(|own| &own.flows), |group| {
            (reusable.latest.and_then(|old| old.flows.get(group)?.repaired(&planned, group)))
                .unwrap_or_else(|| FlowField::build(Arc::clone(&planned), group))
        });
        let new_routes =
            || routes(maze, &planned, &tuning, reusable.map(|own| own.routes.as_deref())).into();
        let group_layout = |group| HordeGroup {
            flow: flows.of(group),
            radius: group.radius as f32,
            stride: group.speed as f32 * seconds,
            leaves_by_covering: spreads && group.radius > 0.5,
            leaves: group.leaves(),
        };
        Self {
            wall_field,
            groups: maze.legs().iter().map(group_layout).collect(),
            spawners: maze.spawners().cloned().collect(),
            routes: spreads.then(new_routes),
            whole_wall_field,
            flows,
            planned,
            rules,
            walls,
            arena,
            tuning,
        }
    }

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn bytes(&self) -> usize {
        self.walls.size().area()
            + self.arena.cells().len()
            + self.wall_field.bytes()
            + self.flows.values().map(FlowField::bytes).sum::<usize>()
            + self.rules.bytes()
            + self.routes.as_deref().map_or(0, Routes::bytes)
    }
}
