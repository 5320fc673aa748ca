//! Where an agent really walks, found by sending one through the maze alone.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec2;

use super::{ModelView, Run};
use crate::fields::Itineraries;
use crate::geometry::Cell;
use crate::maze::{GroupId, Maze, Spawner, Tick};
use crate::sim::{ReusableEpochs, Simulation, Status};

/// An agent that waits this long with nobody in its way gets no further.
const GIVES_UP_MS: u64 = 20_000;
/// A walk's points are at least this many cells apart.
const SPACING: f32 = 0.25;
/// From this many cells off an earlier walk, an agent goes the same way.
const JOINS_WITHIN: f32 = 0.1;

/// One agent's walk to its exit or target. A loop ends at its last checkpoint.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Walk {
    /// The points that it goes through, from its start until it arrives or joins an earlier walk.
    pub points: Vec<Vec2>,
    /// All of it that is not on links, in cells.
    pub length: f64,
}

/// The walks across a maze as it is at one tick, under the maze's own model and settings.
pub struct Walks {
    ground: Arc<Maze>,
    ways: Itineraries,
    /// The first walk's fields and meshes, which serve the others too.
    fields: Option<ModelView>,
    /// The points of the walks so far, each with the length that is left from it.
    trodden: HashMap<CellOnLeg, Vec<(Vec2, f64)>>,
}

/// A cell, and the leg on which an agent crosses it.
type CellOnLeg = (GroupId, Cell);

impl Walks {
    /// Those of a maze at a tick.
    pub fn of(maze: &Maze, tick: Tick) -> Self {
        let ground = Arc::new(maze.deserted_at(tick));
        Self { ways: Itineraries::of(&ground, 0), ground, fields: None, trodden: HashMap::new() }
    }

    /// The walk of a spawner's first wave: from its middle, or else from any of its cells.
    pub fn of_spawner(&mut self, spawner: &Spawner) -> Option<Walk> {
        let group = spawner.waves.first()?.group;
        let start = match spawner.size.area() {
            1 => spawner.at,
            _ => self.ways.start_of(spawner, group)?,
        };
        self.starting_at(start, group)
    }

    /// The walk of an agent of a group that starts on a cell, unless it does not arrive.
    pub fn starting_at(&mut self, cell: Cell, group: GroupId) -> Option<Walk> {
        if self.ground.tiles().is_wall(cell) {
            return None;
        }
        self.ground.group(group).ok()?;
        let reusable = ReusableEpochs { same_walls: self.fields.as_ref(), latest: None };
        let run = Run::start(self.ground.with_walker(cell, group).into(), reusable).ok()?;
        self.fields.get_or_insert_with(|| run.view());

        let mut steps = Vec::new();
        let walk = self.follow(run, &mut steps)?;
        for (place, point, walked) in steps {
            self.trodden.entry(place).or_default().push((point, walk.length - walked));
        }
        Some(walk)
    }

    /// Runs until the one agent arrives. `steps` gets each of its positions, with the length up to there.
    fn follow(&self, mut run: Run, steps: &mut Vec<(CellOnLeg, Vec2, f64)>) -> Option<Walk> {
        let (mut walk, mut last_stage, mut last_progress) = (Walk::default(), None, 0);
        loop {
            let agent = run.frame().agents.first()?;
            let (here, stage) = (agent.position, run.frame().stage_of(agent.id));
            let place = (stage.unwrap_or(agent.group), agent.cell());
            if walk.points.last().is_none_or(|last| last.distance(here) >= SPACING) {
                walk.points.push(here);
            }
            let starts_again =
                self.ground.groups()[agent.group.index()].loops() && stage < last_stage;
            if starts_again || matches!(agent.status, Status::Leaving | Status::Parked) {
                // A disc arrives at a cell's edge, and lengths are counted from middle to middle.
                return Some(walk.ending(here, (agent.cell().centre(), 0.0)));
            } else if agent.status != Status::OnLink {
                let mut earlier = self.trodden.get(&place).into_iter().flatten();
                if let Some(&joined) =
                    earlier.find(|(point, _)| point.distance(here) <= JOINS_WITHIN)
                {
                    return Some(walk.ending(here, joined));
                }
                steps.push((place, here, walk.length));
                walk.length += f64::from(here.distance(agent.next));
            }
            if run.waiting().count() == 0 {
                last_progress = run.tick();
            }
            if agent.status == Status::Unreachable
                || self.ground.ms_at(run.tick() - last_progress) >= GIVES_UP_MS
            {
                return None;
            }
            last_stage = stage;
            run.step();
        }
    }
}

impl Walk {
    /// It goes on from `here` to a last point, from which `rest` is left.
    fn ending(mut self, here: Vec2, (last, rest): (Vec2, f64)) -> Self {
        self.length += f64::from(here.distance(last)) + rest;
        self.points.extend(Some(last).filter(|last| self.points.last() != Some(last)));
        self
    }
}
