//! Checkpoints, links, targets, zones and towers, written once for every model.
//!
//! A model walks each agent to the goal of its leg, at the speed and cost of the ground. All else is here.

use std::sync::Arc;

use glam::Vec2;

use super::siege::breakable_cells;
use super::towers::Coverage;
use super::{AgentId, Fate, Fates, Frame, Roster, Status};
use crate::fields::Itineraries;
use crate::geometry::cell_at;
use crate::geometry::{Cell, Grid};
use crate::maze::{Change, FeatureKind, GroupId, Maze, MazeAtTick, Tick};

/// Wounds that add up to within this share of an agent's health have killed it.
const ROUNDING: f32 = 1e-5;

/// Going through this many agents costs as much as finding the one on a cell.
const AGENTS_A_LOOKUP: usize = 3;

/// Each cell's damage a second, and the cells that have any.
type Hazards = (Grid<f32>, Vec<Cell>);

/// An agent that is in the maze and expected to get somewhere.
#[derive(Clone, Copy)]
pub(crate) struct Walker {
    pub id: AgentId,
    pub leg: GroupId,
    pub position: Vec2,
}

/// A model's agents, in id order.
pub(crate) trait Bodies {
    fn len(&self) -> usize;

    /// `None` for one that is frozen or leaving.
    fn walker(&self, index: usize) -> Option<Walker>;

    /// Sends one on another leg.
    fn redirect(&mut self, index: usize, leg: GroupId);

    /// Whether a cell holds at most one, so that [`Self::index_on`] can find it.
    const ARE_IN_CELLS: bool = false;

    fn index_on(&self, _: Cell) -> Option<usize> {
        None
    }

    /// The indices are in order.
    fn remove(&mut self, indices: &[usize]);

    /// Puts one back on a cell, if there is room.
    fn land(&mut self, id: AgentId, leg: GroupId, cell: Cell) -> bool;
}

/// Drops the items at some indices, which are in order.
pub(crate) fn remove_at<T>(items: &mut Vec<T>, indices: &[usize]) {
    let Some(&first) = indices.first() else { return };
    let (mut gone, mut kept) = (indices.iter().peekable(), first);
    for index in first..items.len() {
        if gone.next_if_eq(&&index).is_none() {
            items.swap(kept, index);
            kept += 1;
        }
    }
    items.truncate(kept);
}

/// The rules of one epoch.
#[derive(Debug)]
pub(crate) struct Rules {
    pub(super) ways: Itineraries,
    /// The epoch's first tick, and the first with its walls. They differ once a target has moved.
    pub since: Tick,
    pub walls_since: Tick,
    pub(super) has_legs: bool,
    /// Whether agents of one group can meet head on.
    pub has_two_way_legs: bool,
    /// The legs of the checkpoints that were added on its first tick.
    new_stages: Vec<GroupId>,
    /// For each leg; 0 where it cannot be hurt. It is empty if none can.
    pub(super) healths: Vec<f32>,
    pub(super) speeds: Option<Arc<Grid<f32>>>,
    damages: Option<Arc<Hazards>>,
    coverage: Option<Arc<Coverage>>,
    breakable: Option<Arc<Grid<Option<u16>>>>,
}

impl Rules {
    /// `earlier` is an epoch with the same walls.
    pub fn at(maze: &Arc<Maze>, since: Tick, earlier: Option<&Self>) -> Self {
        let legs = Arc::new(MazeAtTick::new(maze, since));
        let mut healths: Vec<_> =
            legs.legs().iter().map(|leg| leg.health.unwrap_or(0.0) as f32).collect();
        let can_hurt = healths.iter().any(|&health| health > 0.0);
        healths.retain(|_| can_hurt);
        let (speeds, damages, coverage) = match earlier {
            Some(earlier) => {
                (earlier.speeds.clone(), earlier.damages.clone(), earlier.coverage.clone())
            }
            None => (
                legs.speeds().map(Arc::new),
                can_hurt.then(|| legs.damages()).flatten().map(|damages| {
                    let cells = damages
                        .size()
                        .cells()
                        .filter(|&cell| damages.get(cell) > Some(0.0))
                        .collect();
                    Arc::new((damages, cells))
                }),
                (can_hurt && !legs.towers().is_empty()).then(|| Coverage::of(&legs).into()),
            ),
        };
        let breakable =
            earlier.map_or_else(|| breakable_cells(&legs).map(Arc::new), |it| it.breakable.clone());
        let (walls_since, has_legs) = (maze.walls_since(since), maze.has_legs());
        let ways = Itineraries::of_legs(legs, since);
        let new_stages = maze
            .groups_with_ids()
            .filter_map(|(id, _)| ways.stage_numbered(id, maze.first_checkpoint_added(id, since)?));
        Self {
            has_two_way_legs: maze.ever_has(FeatureKind::Checkpoint)
                || maze.ever_has(FeatureKind::Link),
            new_stages: new_stages.collect(),
            ways,
            since,
            walls_since,
            has_legs,
            healths,
            speeds,
            damages,
            coverage,
            breakable,
        }
    }

    /// The maze as it is in this epoch.
    pub fn maze(&self) -> &Arc<MazeAtTick> {
        &self.ways.legs
    }

    /// What the ground multiplies an agent's speed by.
    #[inline]
    pub fn speed_at(&self, position: Vec2) -> f32 {
        self.speeds.as_ref().and_then(|speeds| speeds.get(cell_at(position))).unwrap_or(1.0)
    }

    pub fn has_speeds(&self) -> bool {
        self.speeds.is_some()
    }

    pub fn bytes(&self) -> usize {
        let maps = self.speeds.iter().count()
            + self.damages.iter().count()
            + self.breakable.iter().count();
        maps * self.maze().size().area() * size_of::<f32>()
    }

    /// 0 or less once it is dead, and for one that cannot be hurt.
    #[inline]
    pub(super) fn health_left(&self, fates: &Fates, id: AgentId, leg: GroupId) -> f32 {
        let health = self.healths.get(leg.index()).copied().unwrap_or(0.0);
        Some(health - fates.wound(id)).filter(|&left| left > ROUNDING * health).unwrap_or(0.0)
    }

    /// Applies them to a tick, after its agents have spawned and before any leaves.
    pub fn apply(&self, roster: &mut Roster, bodies: &mut impl Bodies) {
        let (tick, mut gone) = (roster.tick, Vec::new());
        if self.has_legs {
            self.land(&mut roster.fates, bodies, tick);
            self.lead(&mut roster.fates, bodies, tick, &mut gone);
            if !gone.is_empty() {
                bodies.remove(&std::mem::take(&mut gone));
                // Otherwise the next in line would take the room that they have left.
                self.land(&mut roster.fates, bodies, tick);
            }
        }
        if let Some(damages) = self.damages.as_ref().filter(|_| tick > 0) {
            self.wear_down(damages, &mut roster.fates, bodies, &mut gone);
        }
        if let Some(coverage) = &self.coverage {
            if tick == self.walls_since {
                self.list_towers(&mut roster.fates);
            }
            self.shoot(coverage, &mut roster.fates, bodies, tick, &mut gone);
        }
        if tick == self.walls_since {
            roster.fates.siege.list(self.maze().barricades());
        }
        if let Some(cells) = &self.breakable {
            self.attack(cells, &mut roster.fates, bodies, tick);
        }
        gone.sort_unstable();
        for Walker { id, position, .. } in gone.iter().filter_map(|&index| bodies.walker(index)) {
            let wound = roster.fates.wound(id);
            roster.fates.deaths.push(Fate { agent: id, tick, position, wound });
            roster.release(id);
        }
        self.withdraw(roster, bodies, &mut gone);
        bodies.remove(&gone);
    }

    /// Lets an agent out. It has leaked if it has health.
    pub fn let_out(&self, roster: &mut Roster, Walker { id, leg, position }: Walker) {
        roster.exited += 1;
        roster.release(id);
        if self.healths.get(leg.index()).is_some_and(|&health| health > 0.0) {
            let (tick, wound) = (roster.tick, roster.fates.wound(id));
            roster.fates.leaks.push(Fate { agent: id, tick, position, wound });
        }
    }

    fn withdraw(&self, roster: &mut Roster, bodies: &impl Bodies, gone: &mut Vec<usize>) {
        for edit in self.maze().edits_at(roster.tick) {
            let Change::Withdraw(id) = edit.change else { continue };
            let is_it =
                |&index: &usize| bodies.walker(index).is_some_and(|walker| walker.id.0 == id);
            let index = (0..bodies.len()).find(is_it).filter(|index| !gone.contains(index));
            let was_on_link =
                roster.fates.travellers.extract_if(.., |own| own.id.0 == id).count() > 0;
            if index.is_some() || was_on_link {
                gone.extend(index);
                gone.sort_unstable();
                roster.removed += 1;
                roster.release(AgentId(id));
            }
        }
    }

    fn wear_down<B: Bodies>(
        &self,
        (damages, cells): &Hazards,
        fates: &mut Fates,
        bodies: &B,
        dead: &mut Vec<usize>,
    ) {
        let seconds = self.maze().settings().tick_ms() as f32 / 1000.0;
        let mut hurt = |index: usize| {
            if let Some(Walker { id, leg, position }) = bodies.walker(index)
                && let Some(damage) = damages.get(cell_at(position)).filter(|&damage| damage > 0.0)
                && self.health_left(fates, id, leg) > 0.0
            {
                fates.hurt(id, self.health_left(fates, id, leg).min(damage * seconds));
                dead.extend((self.health_left(fates, id, leg) <= 0.0).then_some(index));
            }
        };
        if B::ARE_IN_CELLS && bodies.len() > AGENTS_A_LOOKUP * cells.len() {
            cells.iter().filter_map(|&cell| bodies.index_on(cell)).for_each(&mut hurt);
        } else {
            (0..bodies.len()).for_each(&mut hurt);
        }
    }

    /// Whether an agent is in the goal cell of a leg that is not its way out, or covers its middle.
    #[inline]
    pub(super) fn is_at_goal(&self, leg: GroupId, position: Vec2) -> bool {
        let leg = self.maze().leg(leg);
        let covers = |goal: Cell| {
            goal == cell_at(position)
                || self.maze().settings().model.has_discs()
                    && position.distance(goal.centre()) <= leg.radius as f32
        };
        !leg.leaves() && leg.ends().next().is_some_and(covers)
    }

    /// Whether agents on two legs squeeze past each other: they are of one group, or one heads for a
    /// checkpoint that the other's group visits too. Without that, a crowd would wall in the first
    /// to reach a checkpoint.
    pub fn can_squeeze_past(&self, legs: [GroupId; 2]) -> bool {
        if legs[0] == legs[1] {
            return false;
        }
        let (groups, owners) = (self.maze().groups(), legs.map(|leg| self.ways.owner(leg)));
        let goals = legs.map(|leg| self.maze().leg(leg).ends().next());
        let is_shared = |own: usize| {
            goals[own]
                .is_some_and(|goal| groups[owners[1 - own].index()].checkpoints().contains(&goal))
        };
        owners[0] == owners[1] || goals[0] != goals[1] && (is_shared(0) || is_shared(1))
    }

    /// Whether an agent or a barricade will be hurt if a frame's agents stay where they are.
    pub fn is_damage_due(&self, frame: &Frame) -> bool {
        let is_dangerous = |position: Vec2| {
            let damage = self.damages.as_ref().and_then(|own| own.0.get(cell_at(position)));
            damage > Some(0.0) || self.is_under_fire(position)
        };
        frame.fates.siege.is_under_way()
            || frame.agents.iter().any(|agent| {
                !matches!(agent.status, Status::Frozen | Status::OnLink | Status::Leaving)
                    && self.health_left(&frame.fates, agent.id, agent.group) > 0.0
                    && is_dangerous(agent.position)
            })
    }

    /// Moves agents on from the checkpoints that they have reached, and onto their links.
    fn lead(
        &self,
        fates: &mut Fates,
        bodies: &mut impl Bodies,
        tick: Tick,
        boarded: &mut Vec<usize>,
    ) {
        let (ways, gridlocked) = (&self.ways, self.gridlocked_links(fates, bodies, tick));
        for index in 0..bodies.len() {
            let Some(Walker { id, leg, position }) = bodies.walker(index) else { continue };
            let known = fates.legs_of(id).map(|[stage, _]| stage);
            let mut stage = known.unwrap_or_else(|| ways.first_stage(leg));
            if tick == self.since {
                stage = self
                    .new_stages
                    .iter()
                    .copied()
                    .find(|&new| ways.owner(new) == stage)
                    .unwrap_or(stage);
            }
            let is_done = |stage| {
                ways.owner(stage) != stage
                    && (!ways.is_there(stage) || self.is_at_goal(stage, position))
            };
            if is_done(stage) {
                stage = ways.stage_after(stage);
            }
            let mut chosen = leg;
            if known != Some(stage) || tick == self.since {
                chosen = ways.leg_for(stage, cell_at(position));
                fates.set_legs(id, [stage, chosen]);
            }
            if let Some(link) = self.link_of(chosen).filter(|_| self.is_at_goal(chosen, position))
                && self.has_room(link, fates, tick, &gridlocked)
            {
                self.board(link, Walker { id, leg: chosen, position }, fates, tick);
                boarded.push(index);
            } else if chosen != leg {
                bodies.redirect(index, chosen);
            }
        }
    }
}
