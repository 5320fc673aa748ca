use glam::{DVec2, Vec2};
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{
    Change, Edit, Feature, FeatureKind, Gauge, Maze, MazeError, MovingTarget, Obstacle, Tick,
};

use super::compound::change_spawner;
use super::features;
use crate::render::Area;
use crate::views::{cell_area, narrow};

/// Obstacles and gauges move by this share of a cell.
const GRAIN: f32 = 0.25;

/// Something on the maze that can be moved or deleted.
#[derive(Clone, Debug, PartialEq)]
pub enum Thing {
    /// One that starts on this cell.
    Agent(Cell),
    /// With the number of the link's end or the path's cell that is held.
    Feature(Feature, usize),
    /// A group's moving target, where it is at this tick.
    Chased(MovingTarget, Tick),
    Spawner(Cell),
    Region(Cell),
    Gauge(usize),
    Obstacle(String),
    Corner(String, usize),
}

pub fn snapped(at: Vec2) -> [f64; 2] {
    ((at / GRAIN).round() * GRAIN).as_dvec2().into()
}

impl Thing {
    /// The smallest thing at a position, or within `slack` of it. Agents are there only at tick 0.
    pub fn at(at: Vec2, slack: f32, maze: &Maze, tick: Tick) -> Option<Self> {
        let (cell, obstacles) = (Cell::containing(at), maze.obstacles_at(tick));
        let is_near = |&point: &[f64; 2]| narrow(point).distance(at) <= slack;
        let corner = |obstacle: &Obstacle| {
            Some(Self::Corner(obstacle.id.clone(), obstacle.footprint.iter().position(is_near)?))
        };
        let is_on = |gauge: &Gauge| {
            let [a, b] = gauge.corners().map(narrow);
            let nearest = match gauge {
                Gauge::Line(_) => {
                    a.lerp(b, ((at - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0))
                }
                _ => at.clamp(a.min(b), a.max(b)),
            };
            nearest.distance(at) <= slack
        };
        let now = maze.as_at(tick);
        let is_here = |target: &&MovingTarget| {
            narrow(target.position(maze.ms_at(tick))).distance(at) <= slack.max(0.6)
        };
        let chased = now.moving_targets().iter().find(is_here).filter(|_| tick > 0);
        let feature = |is_ground: bool| {
            let is_wanted = |kind| matches!(kind, FeatureKind::Zone) == is_ground;
            FeatureKind::ALL
                .iter()
                .copied()
                .filter(|&kind| is_wanted(kind))
                .rev()
                .find_map(|kind| Self::feature_at(kind, cell, &now))
        };
        (obstacles.iter().find_map(corner))
            .or_else(|| chased.map(|target| Self::Chased(target.clone(), tick)))
            .or_else(|| maze.agent_at(cell).filter(|_| tick == 0).map(|_| Self::Agent(cell)))
            .or_else(|| feature(false))
            .or_else(|| {
                maze.region_names()
                    .find(|named| named.0.steps_to(cell) <= 1)
                    .map(|named| Self::Region(named.0))
            })
            .or_else(|| {
                maze.spawners()
                    .find(|spawner| spawner.covers(cell))
                    .map(|spawner| Self::Spawner(spawner.at))
            })
            .or_else(|| {
                obstacles
                    .iter()
                    .rfind(|obstacle| obstacle.contains(at.as_dvec2().into()))
                    .map(|obstacle| Self::Obstacle(obstacle.id.clone()))
            })
            .or_else(|| maze.annotations().gauges().iter().position(is_on).map(Self::Gauge))
            .or_else(|| feature(true))
    }

    /// The uppermost feature of a kind on a cell.
    pub fn feature_at(kind: FeatureKind, cell: Cell, maze: &Maze) -> Option<Self> {
        let held = |feature: Feature| {
            let part = feature.areas().iter().position(|area| area.contains(cell))?;
            Some(Self::Feature(feature, part))
        };
        maze.features().filter(|feature| feature.kind() == kind).filter_map(held).last()
    }

    /// The box round it at a tick, unless it is not there.
    pub fn bounds(&self, maze: &Maze, tick: Tick) -> Option<Area> {
        let cell =
            |cell: Cell, is_there: bool| is_there.then(|| Area::around(cell.centre(), Vec2::ONE));
        let around = |points: &[[f64; 2]]| {
            let points = points.iter().copied().map(narrow);
            Some(Area { min: points.clone().reduce(Vec2::min)?, max: points.reduce(Vec2::max)? })
        };
        match self {
            &Self::Agent(at) => cell(at, maze.agent_at(at).is_some()),
            Self::Feature(feature, part) => {
                let is_there = maze.as_at(tick).features().any(|own| own == *feature);
                feature.areas().get(*part).filter(|_| is_there).map(|&area| cell_area(area))
            }
            Self::Chased(target, _) => {
                let now = maze.as_at(tick);
                let own = now.moving_targets().iter().find(|own| own.group == target.group)?;
                Some(Area::around(narrow(own.position(maze.ms_at(tick))), Vec2::ONE))
            }
            &Self::Region(at) => cell(at, maze.region_names().any(|named| named.0 == at)),
            &Self::Spawner(at) => {
                let (size, min) =
                    (maze.spawners().find(|spawner| spawner.at == at)?.size, cell(at, true)?.min);
                Some(Area {
                    min,
                    max: min + glam::UVec2::new(size.width(), size.height()).as_vec2(),
                })
            }
            Self::Gauge(index) => around(&maze.annotations().gauges().get(*index)?.corners()),
            Self::Obstacle(id) | Self::Corner(id, _) => around(
                &maze.obstacles_at(tick).iter().find(|obstacle| obstacle.id == *id)?.footprint,
            ),
        }
    }

    /// What it is called once it has been dragged from one position to another.
    pub fn moved(&self, [from, to]: [Vec2; 2]) -> Self {
        let [from, to] = [from, to].map(Cell::containing);
        let shift = |cell: Cell| Cell::new(cell.x + to.x - from.x, cell.y + to.y - from.y);
        match *self {
            Self::Agent(at) => Self::Agent(shift(at)),
            Self::Feature(ref feature, part) => {
                let held = feature.areas().get(part).copied();
                Self::Feature(
                    feature
                        .placed(|area| if Some(area) == held { shift(area.min) } else { area.min }),
                    part,
                )
            }
            Self::Spawner(at) => Self::Spawner(shift(at)),
            Self::Region(at) => Self::Region(shift(at)),
            _ => self.clone(),
        }
    }

    /// Only features and whole obstacles can move during a run; for all else `tick` is of no account.
    pub fn drag(&self, ends: [Vec2; 2], tick: Tick, maze: &mut Maze) -> Result<(), MazeError> {
        let by = DVec2::from(snapped(ends[1] - ends[0]));
        let shift = |point: [f64; 2]| <[f64; 2]>::from(DVec2::from(point) + by);
        match (self, self.moved(ends)) {
            (&Self::Agent(old), Self::Agent(new)) => {
                maze.agent_at(old).map_or(Ok(()), |occupant| maze.replace_agent(old, new, occupant))
            }
            (Self::Feature(old, _), Self::Feature(new, _)) => {
                features::replace(old, new, tick, maze)
            }
            (Self::Chased(target, now), _) if by != DVec2::ZERO => {
                let moved = features::with_path(target, vec![Cell::containing(ends[1])]);
                features::add(Feature::Target(moved), *now, maze)
            }
            (&Self::Region(old), Self::Region(new)) => {
                maze.unname_region(old).map_or(Ok(()), |name| maze.name_region(new, name))
            }
            (&Self::Spawner(old), Self::Spawner(new)) => {
                change_spawner(maze, old, |spawner| spawner.at = new)
            }
            (&Self::Gauge(index), _) => match maze.annotations().gauges().get(index) {
                Some(Gauge::Line(ends)) => maze.replace_gauge(index, Gauge::Line(ends.map(shift))),
                Some(other) => maze.replace_gauge(index, Gauge::Box(other.corners().map(shift))),
                None => Ok(()),
            },
            (Self::Obstacle(id), _) if tick > 0 && by != DVec2::ZERO => {
                let latest =
                    maze.edits().iter().rev().filter(|edit| edit.tick <= tick).find_map(|edit| {
                        match &edit.change {
                            Change::Move(moved, offset) if moved == id => Some(*offset),
                            _ => None,
                        }
                    });
                let offset = latest.unwrap_or_default();
                maze.remove_edit(&Edit::new(tick, Change::Move(id.clone(), offset)));
                maze.add_edit(Edit::new(tick, Change::Move(id.clone(), shift(offset))))
            }
            (Self::Obstacle(id), _) => reshape(maze, id, |corners| {
                corners.iter_mut().for_each(|corner| *corner = shift(*corner))
            }),
            (Self::Corner(id, index), _) => reshape(maze, id, |corners| {
                corners.get_mut(*index).into_iter().for_each(|corner| *corner = shift(*corner))
            }),
            _ => Ok(()),
        }
    }

    pub fn remove(&self, tick: Tick, maze: &mut Maze) -> Result<(), MazeError> {
        match self {
            Self::Agent(at) => _ = maze.remove_agent(*at),
            Self::Feature(feature, _) => features::remove(feature, tick, maze)?,
            Self::Chased(target, _) => {
                features::remove(&Feature::Target(target.clone()), tick, maze)?
            }
            Self::Spawner(at) if tick > 0 => maze.add_edit(Edit::new(tick, Change::Stop(*at)))?,
            Self::Spawner(at) => _ = maze.remove_spawner(*at),
            Self::Region(at) => _ = maze.unname_region(*at),
            Self::Gauge(index) => _ = maze.annotations_mut().remove_gauge(*index),
            Self::Obstacle(id) | Self::Corner(id, _) if tick > 0 => {
                maze.add_edit(Edit::new(tick, Change::Vanish(id.clone())))?
            }
            Self::Obstacle(id) | Self::Corner(id, _) => _ = maze.remove_obstacle(id),
        }
        Ok(())
    }
}

fn reshape(
    maze: &mut Maze,
    id: &str,
    change: impl FnOnce(&mut [[f64; 2]]),
) -> Result<(), MazeError> {
    let Some(mut obstacle) = maze.obstacles().iter().find(|obstacle| obstacle.id == id).cloned()
    else {
        return Ok(());
    };
    change(&mut obstacle.footprint);
    maze.replace_obstacle(id, obstacle)
}
