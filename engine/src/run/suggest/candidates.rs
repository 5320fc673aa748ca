//! The remedies that are worth trying for one jam.

use std::collections::{HashSet, VecDeque};

use super::{Remedy, RemedyKind};
use crate::diagnosis::passage::{Axis, Cut, Passages};
use crate::diagnosis::{Cause, Jam, JamKind};
use crate::fields::DistanceField;
use crate::geometry::{Cell, Direction, Grid, Rect, polygon};
use crate::maze::{Change, Edit, Maze, Obstacle, Spawner, Tick, Tile};

/// How many steps from a jam's cause a remedy can start.
const REACH: u32 = 4;
/// A thicker wall is not cut through, and a longer lane is not widened.
const THICKEST: usize = 12;
const LONGEST_LANE: i32 = 32;
/// How far beyond its posts a second door is tried.
const SECOND_DOOR_OFFSETS: [i32; 4] = [3, 4, 5, 7];
const MOST_OF_A_KIND: usize = 3;
/// How many times its own interval a spawner is tried at, beside the pace of its jam.
const SLOWER: [f64; 2] = [1.25, 2.0];

pub(super) fn near(jam: &Jam, maze: &Maze) -> Vec<Remedy> {
    let walls = maze.walls_at(jam.peak_tick);
    let mut passages = Passages::new(maze);
    passages.set_walls(&walls);
    let passage = passages.narrowest_at(jam.cell);
    let site = JamSurroundings {
        maze,
        jam,
        walls: &walls,
        drawn: &maze.tiles_at(jam.peak_tick),
        passages,
    };

    // The way out of a sealed room can be anywhere along its walls.
    let is_sealed = jam.kind == JamKind::Unreachable && jam.cause == Cause::Crowd;
    let floor = site.floor_around(if is_sealed { u32::MAX } else { REACH });
    let is_door = matches!(jam.cause, Cause::Door { .. } | Cause::Gap { .. });
    let mut found = match passage {
        _ if is_sealed => site.openings(&floor, true),
        Some(door) if is_door => [site.widenings(door), site.second_doors(door)].concat(),
        _ => {
            let widenings = passage.map(|lane| site.widenings(lane)).unwrap_or_default();
            [widenings, site.corner_cuts(&floor), site.openings(&floor, false)].concat()
        }
    };
    found.extend(site.removals(&floor));
    found.extend(site.slowdowns());
    found
}

/// The maze at a jam's worst tick.
struct JamSurroundings<'a> {
    maze: &'a Maze,
    jam: &'a Jam,
    walls: &'a Grid<Tile>,
    /// The walls without the obstacles.
    drawn: &'a Grid<Tile>,
    passages: Passages,
}

impl JamSurroundings<'_> {
    /// Nearest first.
    fn floor_around(&self, reach: u32) -> Vec<Cell> {
        let start = self.jam.cell;
        let (mut found, mut seen, mut queue) =
            (Vec::new(), HashSet::from([start]), VecDeque::from([(start, 0)]));
        while let Some((cell, steps)) = queue.pop_front() {
            found.push(cell);
            let onward = Direction::ALL.map(|side| cell.neighbour(side)).into_iter();
            queue.extend(
                onward
                    .filter(|&next| steps < reach && self.walls.is_floor(next) && seen.insert(next))
                    .map(|next| (next, steps + 1)),
            );
        }
        found
    }

    /// Either side of a passage, for as far as it is that narrow. The maze's outer wall stays.
    fn widenings(&self, cut: Cut) -> Vec<Remedy> {
        let along = cut.axis.other();
        let is_as_narrow = |&steps: &i32| {
            let further = self.passages.cut(along.shift(cut.middle, steps), cut.axis);
            further.is_some_and(|further| {
                further.line.min == along.shift(cut.line.min, steps) && further.width == cut.width
            })
        };
        let [before, after] = [-1, 1].map(|way| {
            (1..=LONGEST_LANE).map(|steps| way * steps).take_while(is_as_narrow).count() as i32
        });
        let inside = Rect::of(self.maze.size()).grown(-1);
        let side = |post: Cell| {
            let is_inner =
                (cut.axis.of(inside.min)..cut.axis.of(inside.max)).contains(&cut.axis.of(post));
            let cells = (-before..=after).map(|steps| along.shift(post, steps));
            self.opening(RemedyKind::Widen, cut.middle, cells)
                .filter(|_| is_inner && before + after < LONGEST_LANE)
        };
        cut.posts().into_iter().filter_map(side).collect()
    }

    /// The nearest on each side, through the wall that a door is in.
    fn second_doors(&self, door: Cut) -> Vec<Remedy> {
        let through = |wall: Cell| {
            let along = door.axis.other();
            let run = |way: i32| {
                (0..).map(move |steps| along.shift(wall, way * steps)).take(THICKEST + 1)
            };
            let from =
                run(-1).find(|&cell| !self.walls.is_wall(cell)).filter(|&from| from != wall)?;
            self.door_from(from, along, 1, |_| self.walls.is_floor(from))
        };
        let side = |(post, way): (Cell, i32)| {
            SECOND_DOOR_OFFSETS
                .into_iter()
                .find_map(|steps| through(door.axis.shift(post, way * steps)))
        };
        door.posts().into_iter().zip([-1, 1]).filter_map(side).collect()
    }

    /// Doors from the floor round the jam. Those out of a sealed room must lead to an exit.
    fn openings(&self, floor: &[Cell], is_sealed: bool) -> Vec<Remedy> {
        let groups = self.maze.groups_with_ids().filter(|_| is_sealed);
        let fields: Vec<_> = groups
            .filter_map(|(id, _)| DistanceField::of(self.maze, id, self.jam.peak_tick).ok())
            .collect();
        let leads_out = |beyond: Cell| {
            let is_way_out = |field: &DistanceField| {
                field.get(beyond).is_some() && field.get(self.jam.cell).is_none()
            };
            if is_sealed { fields.iter().any(is_way_out) } else { !floor.contains(&beyond) }
        };
        let ways = [(Axis::X, -1), (Axis::Y, -1), (Axis::Y, 1), (Axis::X, 1)];
        let doors = floor.iter().flat_map(|&from| {
            ways.into_iter()
                .filter_map(move |(axis, way)| self.door_from(from, axis, way, leads_out))
        });
        let mut apart: Vec<Remedy> = Vec::new();
        for door in doors {
            if apart.iter().all(|other| other.at.steps_to(door.at) > 2) {
                apart.push(door);
            }
            if apart.len() == 2 * MOST_OF_A_KIND {
                break;
            }
        }
        apart
    }

    /// A straight cut from a floor cell through a wall, as wide as the largest agent. A single cell
    /// may also come out sideways, as where two rooms touch at a corner.
    fn door_from(
        &self,
        from: Cell,
        axis: Axis,
        way: i32,
        is_gain: impl Fn(Cell) -> bool,
    ) -> Option<Remedy> {
        let line = (1..).map(|steps| axis.shift(from, way * steps));
        let mut cells: Vec<_> =
            line.take_while(|&cell| self.walls.is_wall(cell)).take(THICKEST).collect();
        let (first, beyond) = (*cells.first()?, axis.shift(from, way * (cells.len() as i32 + 1)));
        let comes_out = |cell: Cell| self.walls.is_floor(cell) && is_gain(cell);
        if !comes_out(beyond) {
            let is_sealed = self.jam.kind == JamKind::Unreachable;
            [-1, 1]
                .iter()
                .find(|&&side| is_sealed && comes_out(axis.other().shift(first, side)))?;
            cells.truncate(1);
        }
        let radii = self.maze.groups().iter().map(|group| self.maze.radius_of(group));
        let widest = radii.filter(|_| self.maze.settings().model.has_discs()).fold(0.0, f64::max);
        let sides = 0..=(2.0 * widest) as i32;
        let cells =
            sides.flat_map(|side| cells.iter().map(move |&cell| axis.other().shift(cell, side)));
        self.opening(RemedyKind::OpenDoor, first, cells.filter(|&cell| !self.walls.is_floor(cell)))
    }

    /// The tip of each corner nearby, alone and with the two cells behind it.
    fn corner_cuts(&self, floor: &[Cell]) -> Vec<Remedy> {
        let corners = floor
            .iter()
            .flat_map(|&cell| self.passages.corners_at(cell).map(move |wall| (cell, wall)));
        let cuts = |(cell, tip): (Cell, Cell)| {
            let behind =
                [Cell::new(2 * tip.x - cell.x, tip.y), Cell::new(tip.x, 2 * tip.y - cell.y)];
            let deep = [tip]
                .into_iter()
                .chain(behind.into_iter().filter(|&cell| self.walls.is_wall(cell)));
            [
                self.opening(RemedyKind::CutCorner, tip, [tip]),
                self.opening(RemedyKind::CutCorner, tip, deep),
            ]
        };
        let of_walls = corners.filter(|&(_, tip)| self.passages.pillar_at(tip).is_none());
        of_walls.take(2).flat_map(cuts).flatten().collect()
    }

    fn removals(&self, floor: &[Cell]) -> Vec<Remedy> {
        let beside: HashSet<_> =
            floor.iter().flat_map(|&cell| Rect::new(cell, 1, 1).grown(1).cells()).collect();
        let remove = |obstacle: Obstacle| {
            let corners = obstacle
                .footprint
                .iter()
                .map(|corner| Cell::containing(corner.map(|value| value as f32).into()));
            let cells: Vec<_> = polygon::covered_cells(&obstacle.footprint, self.maze.size())
                .chain(corners)
                .collect();
            let at = *cells.iter().find(|cell| beside.contains(cell))?;
            let is_free =
                !obstacle.passable && !cells.iter().any(|&cell| self.maze.is_locked(cell));
            let edit =
                self.undoing(&Change::Appear(obstacle.id.clone()), Change::Vanish(obstacle.id));
            is_free.then(|| self.remedy(RemedyKind::RemoveObstacle, at, vec![edit]))
        };
        let obstacles = self.maze.obstacles_at(self.jam.peak_tick).into_iter().filter_map(remove);

        let near = Rect::new(self.jam.cell, 1, 1).grown(REACH as i32).cells();
        let walls = near.filter(|&cell| self.drawn.is_wall(cell) && beside.contains(&cell));
        let mut pillars: Vec<_> = walls.filter_map(|wall| self.passages.pillar_at(wall)).collect();
        pillars.iter_mut().for_each(|cells| cells.sort());
        pillars.sort();
        pillars.dedup();
        let pillars = pillars
            .into_iter()
            .filter_map(|cells| self.opening(RemedyKind::RemoveObstacle, cells[0], cells));
        obstacles.take(MOST_OF_A_KIND).chain(pillars.take(MOST_OF_A_KIND)).collect()
    }

    /// The busiest spawners, each at the pace that the queue lets through and a little slower than now.
    fn slowdowns(&self) -> Vec<Remedy> {
        let Some(flow) = self.jam.flow else { return Vec::new() };
        let mut spawners: Vec<_> =
            self.maze.spawners().filter(|spawner| spawner.total() > 1).collect();
        spawners.sort_by_key(|spawner| {
            (std::cmp::Reverse(spawner.total()), spawner.at.steps_to(self.jam.cell))
        });
        let slowed = |spawner: &Spawner| {
            let own = spawner
                .waves
                .iter()
                .map(|wave| f64::from(wave.interval_ms))
                .fold(f64::MAX, f64::min);
            let share = spawner.total() as f64 / self.maze.agents_to_spawn() as f64;
            let at_pace = 60_000.0 / (f64::from(flow.passing_per_minute.max(1)) * share);
            let intervals =
                [0.9 * at_pace, at_pace].into_iter().chain(SLOWER.map(|times| times * own));
            let slower = intervals.filter(move |&ms| ms >= own + 1.0 && ms <= 1.05 * at_pace);
            let at = spawner.at;
            slower.map(move |ms| {
                self.remedy(
                    RemedyKind::SlowSpawner,
                    at,
                    vec![Edit::new(0, Change::Slow(at, ms as u32))],
                )
            })
        };
        spawners.into_iter().take(2).flat_map(slowed).collect()
    }

    /// `None` unless each of the cells is a drawn wall that may be opened.
    fn opening(
        &self,
        kind: RemedyKind,
        at: Cell,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Option<Remedy> {
        let open = |cell| {
            let may_open = self.drawn.is_wall(cell) && !self.maze.is_locked(cell);
            may_open.then(|| self.undoing(&Change::Wall(cell), Change::Floor(cell)))
        };
        Some(self.remedy(kind, at, cells.into_iter().map(open).collect::<Option<_>>()?))
    }

    fn remedy(&self, kind: RemedyKind, at: Cell, edits: Vec<Edit>) -> Remedy {
        Remedy { kind, at, edits, jam: self.jam.cell }
    }

    /// From the start, unless a timed edit is what is in the way: then from that one's tick.
    fn undoing(&self, cause: &Change, change: Change) -> Edit {
        let is_cause = |edit: &&Edit| edit.tick <= self.jam.peak_tick && edit.change == *cause;
        Edit::new(
            self.maze.edits().iter().rfind(is_cause).map_or(Tick::MIN, |edit| edit.tick),
            change,
        )
    }
}
