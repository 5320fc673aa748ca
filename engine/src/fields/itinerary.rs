//! The whole way that an agent means to go: by its checkpoints and through links, to its exit or target.

use std::f64::consts::SQRT_2;
use std::sync::{Arc, OnceLock};

use glam::Vec2;

use super::Arena;
use super::ways::{Jump, Steps, Ways};
use crate::geometry::Cell;
use crate::maze::{Goal, GroupId, Maze, MazeAtTick, Spawner, Tick};

/// A link costs at least this, so that no way goes to and fro for nothing.
const LEAST_LINK_COST: f64 = 0.01;

/// The cheapest way from cell to cell, with nobody else on it. For a loop it is the way to the last checkpoint.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Itinerary {
    /// The part that is walked, in cells.
    pub length: f64,
    /// What planners count for it: zones at their cost, and a link as the walk that takes as long.
    pub cost: f64,
}

/// The ways across a maze at one tick, from cell to cell. Each is worked out when it is first needed.
#[derive(Debug)]
pub(crate) struct Itineraries {
    pub(crate) legs: Arc<MazeAtTick>,
    tick: Tick,
    /// For each group, its checkpoints' legs in order, and then its own.
    stages: Vec<Vec<GroupId>>,
    /// For each group, the legs to the links that are there.
    links: Vec<Vec<GroupId>>,
    /// The ground and each leg's ways over it: with the zones' costs, and blind to them.
    solved: [(OnceLock<Arena>, Vec<OnceLock<Ways>>); 2],
}

#[derive(Clone, Copy)]
enum ItinerarySight {
    Weighing,
    Blind,
}

impl Itineraries {
    /// Those of a maze at a tick.
    pub fn of(maze: &Arc<Maze>, tick: Tick) -> Self {
        Self::of_legs(MazeAtTick::new(maze, tick).into(), tick)
    }

    pub(crate) fn of_legs(legs: Arc<MazeAtTick>, tick: Tick) -> Self {
        let owners = legs.legs().iter().filter(|group| group.owner.is_none()).count();
        let (mut stages, mut links) = (vec![Vec::new(); owners], vec![Vec::new(); owners]);
        for (id, leg) in legs.legs_with_ids() {
            match (leg.goal, leg.owner) {
                (Goal::Checkpoint, Some(owner)) => stages[owner.index()].push(id),
                (Goal::Link(_), Some(owner)) if leg.ends().len() > 0 => {
                    links[owner.index()].push(id)
                }
                _ => {}
            }
        }
        stages.iter_mut().zip(legs.legs_with_ids()).for_each(|(own, (id, _))| own.push(id));
        let solved = std::array::from_fn(|_| {
            (OnceLock::new(), legs.legs().iter().map(|_| OnceLock::new()).collect())
        });
        Self { legs, tick, stages, links, solved }
    }

    /// The way of an agent of a group that starts on a cell, unless it has none.
    pub fn starting_at(&self, cell: Cell, group: GroupId) -> Option<Itinerary> {
        self.stages.get(group.index())?;
        self.onward(cell, self.first_stage(group), ItinerarySight::Weighing)
    }

    pub(crate) fn of_wave(&self, spawner: &Spawner, group: GroupId) -> Option<Itinerary> {
        self.starting_at(self.start_of(spawner, group)?, group)
    }

    /// A spawner's middle, or else any of its cells that has a way on.
    pub(crate) fn start_of(&self, spawner: &Spawner, group: GroupId) -> Option<Cell> {
        let (arena, ways) = self.ways(self.first_stage(group), ItinerarySight::Weighing);
        let size = self.legs.size();
        // The grid has no margin, and takes such a spawner to the map's edge.
        let on_map = |cell: Cell| {
            Cell::new(
                cell.x.clamp(0, size.width() as i32 - 1),
                cell.y.clamp(0, size.height() as i32 - 1),
            )
        };
        let cells = [spawner.cell(spawner.size.area() / 2)].into_iter().chain(spawner.cells());
        let mut starts =
            cells.chain(spawner.cells().map(on_map).filter(|_| self.steps() == Steps::Straight));
        starts.find(|&cell| ways.costs[arena.index(cell)].is_finite())
    }

    /// What the rest of the way costs from a cell, and what the shortest would, zones or no zones.
    pub(crate) fn costs_from(&self, cell: Cell, stage: GroupId) -> Option<[f64; 2]> {
        let cheapest = self.onward(cell, stage, ItinerarySight::Weighing)?.cost;
        let has_costs = self.ways(stage, ItinerarySight::Weighing).0.has_costs();
        Some([
            cheapest,
            if has_costs {
                self.onward(cell, stage, ItinerarySight::Blind)?.cost
            } else {
                cheapest
            },
        ])
    }

    fn onward(&self, mut cell: Cell, stage: GroupId, sight: ItinerarySight) -> Option<Itinerary> {
        let mut itinerary = Itinerary::default();
        for stage in self.stages_from(stage) {
            let ((arena, ways), jumps) = (self.ways(stage, sight), self.jumps(stage));
            let weighed = self.ways(stage, ItinerarySight::Weighing).0;
            let mut index =
                Some(arena.index(cell)).filter(|&index| ways.costs[index].is_finite())?;
            while ways.next[index] as usize != index {
                let (next, jump) =
                    (ways.next[index] as usize, jumps.get(usize::from(ways.jumps[index])));
                let to = arena.cell(next);
                if let Some(jump) = jump.filter(|jump| jump.ends == [cell, to]) {
                    itinerary.cost += jump.cost;
                } else {
                    let length = if cell.steps_to(to) == 2 { SQRT_2 } else { 1.0 };
                    itinerary.length += length;
                    itinerary.cost += self.steps().cost(weighed, [index, next], length);
                }
                (cell, index) = (to, next);
            }
        }
        Some(itinerary)
    }

    pub(crate) fn owner(&self, leg: GroupId) -> GroupId {
        self.legs.leg(leg).owner.unwrap_or(leg)
    }

    /// Whether it is a checkpoint that is there, or a group's last leg.
    pub(crate) fn is_there(&self, stage: GroupId) -> bool {
        let leg = self.legs.leg(stage);
        leg.owner.is_none() || leg.ends().len() > 0
    }

    /// This stage and the later ones that are there. A loop ends with its last checkpoint.
    fn stages_from(&self, stage: GroupId) -> impl Iterator<Item = GroupId> {
        let (owner, first) = (self.owner(stage), self.first_stage(self.owner(stage)));
        let is_skipped = move |own: GroupId| {
            own == owner && own != stage && first != owner && self.legs.leg(owner).loops
        };
        let later = self.stages[owner.index()].iter().copied().skip_while(move |&own| own != stage);
        later.filter(move |&own| self.is_there(own) && !is_skipped(own))
    }

    pub(crate) fn stage_numbered(&self, group: GroupId, index: usize) -> Option<GroupId> {
        self.stages[group.index()].get(index).copied()
    }

    pub(crate) fn first_stage(&self, group: GroupId) -> GroupId {
        self.stages[group.index()]
            .iter()
            .copied()
            .find(|&stage| self.is_there(stage))
            .unwrap_or(group)
    }

    pub(crate) fn stage_after(&self, stage: GroupId) -> GroupId {
        self.stages_from(stage)
            .find(|&next| next != stage)
            .unwrap_or_else(|| self.first_stage(self.owner(stage)))
    }

    /// Its place among its group's checkpoints that are there, from 1.
    pub(crate) fn number_of(&self, stage: GroupId) -> usize {
        let earlier =
            self.stages[self.owner(stage).index()].iter().take_while(|&&own| own != stage);
        1 + earlier.filter(|&&own| self.is_there(own)).count()
    }

    /// The leg to take from a cell for a stage: that itself, or one to a link.
    pub(crate) fn leg_for(&self, stage: GroupId, cell: Cell) -> GroupId {
        let links = &self.links[self.owner(stage).index()];
        if links.is_empty() {
            return stage;
        }
        let (arena, ways) = self.ways(stage, ItinerarySight::Weighing);
        links.get(usize::from(ways.jumps[arena.index(cell)])).copied().unwrap_or(stage)
    }

    /// What the rest of the way costs from a position, to within a part of a cell.
    pub(crate) fn way_left(&self, stage: GroupId, Vec2 { x, y }: Vec2) -> f64 {
        let (cell, (arena, ways)) =
            (Cell::containing(Vec2::new(x, y)), self.ways(stage, ItinerarySight::Weighing));
        let (index, later) = (arena.index(cell), self.stages_from(stage).skip(1));
        let (Vec2 { x: ahead_x, y: ahead_y }, Vec2 { x: own_x, y: own_y }) =
            (arena.cell(ways.next[index] as usize).centre(), cell.centre());
        let toward = glam::Vec2::new(ahead_x - own_x, ahead_y - own_y).normalize_or_zero();
        let within = f64::from(toward.dot(glam::Vec2::new(x - own_x, y - own_y)));
        let mut from = self.legs.leg(stage).ends().next();
        let rest = later.map(|next| {
            let start = std::mem::replace(&mut from, self.legs.leg(next).ends().next());
            start.map_or(0.0, |start| {
                self.ways(next, ItinerarySight::Weighing).1.costs[arena.index(start)]
            })
        });
        ways.costs[index] - within + rest.sum::<f64>()
    }

    fn steps(&self) -> Steps {
        if self.legs.settings().model.has_discs() { Steps::Diagonal } else { Steps::Straight }
    }

    fn jumps(&self, stage: GroupId) -> Vec<Jump> {
        let jump = |&id: &GroupId| {
            let leg = self.legs.leg(id);
            let Goal::Link(link) = leg.goal else { return None };
            Some(Jump {
                ends: [link.from, link.to],
                cost: LEAST_LINK_COST.max(leg.speed * f64::from(link.ms) / 1000.0),
            })
        };
        self.links[self.owner(stage).index()].iter().filter_map(jump).collect()
    }

    fn ways(&self, stage: GroupId, sight: ItinerarySight) -> (&Arena, &Ways) {
        let ((arena, ways), legs) = (&self.solved[sight as usize], &*self.legs);
        let arena = arena.get_or_init(|| {
            let arena = match sight {
                ItinerarySight::Weighing => Arena::planned(legs, self.tick),
                ItinerarySight::Blind => Arena::new(legs, &legs.planned_walls_at(self.tick)),
            };
            if self.steps() == Steps::Straight { arena.without_margin(legs) } else { arena }
        });
        let goals = || arena.exits(legs.leg(stage));
        (
            arena,
            ways[stage.index()]
                .get_or_init(|| Ways::solve(arena, goals(), self.steps(), &self.jumps(stage))),
        )
    }
}
