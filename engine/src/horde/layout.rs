use std::sync::Arc;

use glam::Vec2;

use super::routes::routes;
use crate::{
    fields::{Arena, ByExits, FlowField, WallField, cell_at},
    grid::{Cell, Grid, Rect},
    maze::{Number, Spawner, Steering, Tile},
    routing::Routes,
    sim::{Epoch, Rules},
    spatial::Tuning,
};

/// The horde's static data for one epoch: walls, fields, and the settings as a substep uses them.
#[derive(Debug)]
pub(super) struct Layout {
    pub rules: Rules,
    pub walls: Arc<Grid<Tile>>,
    pub arena: Arc<Arena>,
    /// The ground as the fields see it.
    planned: Arc<Arena>,
    pub wall_field: Arc<WallField>,
    pub groups: Vec<GroupLayout>,
    flows: ByExits<FlowField>,
    pub spawners: Vec<Spawner>,
    pub tuning: Tuning,
    /// Only spread steering has these.
    pub routes: Option<Routes>,
}

#[derive(Debug)]
pub(super) struct GroupLayout {
    pub flow: Arc<FlowField>,
    pub radius: f32,
    /// How far a free unit goes in a substep.
    pub stride: f32,
    /// Whether its units may be unable to stand on an exit, and so leave on covering one's middle.
    leaves_by_covering: bool,
    /// Whether its goal is a way out at all.
    leaves: bool,
}

impl GroupLayout {
    #[inline]
    pub fn is_at_exit(&self, position: Vec2) -> bool {
        (self.flow.is_exit(position) || self.leaves_by_covering && self.covers_exit(position))
            && self.leaves
    }

    fn covers_exit(&self, position: Vec2) -> bool {
        let (home, reach) = (cell_at(position), self.radius.ceil() as i32);
        let is_covered = |cell: Cell| {
            self.flow.get(cell) == Some(0.0)
                && position.distance(cell.centre().into()) <= self.radius
        };
        // Nobody covers an exit through a wall.
        self.flow.get(home).is_some_and(|cost| cost <= 1.5 * self.radius + 1.0)
            && Rect::new(home, 1, 1).grown(reach).cells().any(is_covered)
    }
}

impl Epoch for Layout {
    fn build(rules: Rules, earlier: Option<&Self>) -> Self {
        let (maze, since) = (&*Arc::clone(rules.maze()), rules.since);
        let (walls, arena, planned, wall_field) = match earlier {
            Some(own) => {
                (own.walls.clone(), own.arena.clone(), own.planned.clone(), own.wall_field.clone())
            }
            None => {
                let walls = maze.walls_at(since);
                let arena = Arc::new(Arena::new(maze, &walls));
                let is_plain = maze.barricades().is_empty() && maze.zones().is_empty();
                let planned =
                    if is_plain { Arc::clone(&arena) } else { Arena::planned(maze, since).into() };
                let wall_field =
                    WallField::build(&arena, maze.settings().get(Number::WallSamples) as u32);
                (walls, arena, planned, wall_field.into())
            }
        };
        let (tuning, seconds) = Tuning::new(maze);
        let spreads = tuning.steering == Steering::Spread;
        let flows = ByExits::build(maze, earlier.map(|own| &own.flows), |group| {
            FlowField::build(Arc::clone(&planned), group)
        });
        let group_layout = |group| GroupLayout {
            flow: flows.of(group),
            radius: maze.radius_of(group) as f32,
            stride: group.speed() as f32 * seconds,
            leaves_by_covering: spreads && maze.radius_of(group) > 0.5,
            leaves: group.leaves(),
        };
        Self {
            wall_field,
            groups: maze.groups().iter().map(group_layout).collect(),
            spawners: maze.spawners().cloned().collect(),
            routes: spreads.then(|| {
                routes(maze, &planned, &tuning, earlier.and_then(|own| own.routes.as_ref()))
            }),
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
            + self.routes.as_ref().map_or(0, Routes::bytes)
    }
}
