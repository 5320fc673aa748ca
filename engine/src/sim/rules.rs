//! Checkpoints, links, targets, zones and towers, written once for every model.
//!
//! A model walks each agent to the goal of its leg, at the speed and cost of the ground. All else is here.

use std::sync::Arc;

use glam::Vec2;

use super::{AgentId, Fate, Fates, Roster, fates::Traveller, towers::Coverage};
use crate::{
    fields::{Itineraries, cell_at},
    grid::{Cell, Direction, Grid},
    maze::{Change, FeatureKind, Goal, GroupId, Link, Maze, Tick},
};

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

    /// Whether others have kept it from getting on for a moment.
    fn is_held(&self, index: usize) -> bool;

    /// They are of one size.
    fn change_places(&mut self, indices: [usize; 2]);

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
    /// Whether the planners have yet to take in its latest walls.
    pub lags: bool,
    pub(super) has_legs: bool,
    /// Whether agents of one group can meet head on.
    pub(super) has_two_way_legs: bool,
    /// The legs of the checkpoints that were added on its first tick.
    new_stages: Vec<GroupId>,
    /// For each leg; 0 where it cannot be hurt. It is empty if none can.
    pub(super) healths: Vec<f32>,
    pub(super) speeds: Option<Arc<Grid<f32>>>,
    damages: Option<Arc<Hazards>>,
    coverage: Option<Arc<Coverage>>,
}

impl Rules {
    /// `earlier` is an epoch with the same walls.
    pub fn at(maze: &Arc<Maze>, since: Tick, earlier: Option<&Self>) -> Self {
        let legs = maze.legs_at(since);
        let mut healths: Vec<_> =
            legs.groups().iter().map(|leg| leg.health().unwrap_or(0.0) as f32).collect();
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
            lags: false,
            has_legs,
            healths,
            speeds,
            damages,
            coverage,
        }
    }

    /// The maze as it is in this epoch, with a group for each leg.
    pub fn maze(&self) -> &Arc<Maze> {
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
        let maps = self.speeds.iter().count() + self.damages.iter().count();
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
            self.squeeze_past(&roster.fates, bodies, tick);
            self.lead(&mut roster.fates, bodies, tick, &mut gone);
            bodies.remove(&std::mem::take(&mut gone));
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
        gone.sort_unstable();
        for Walker { id, position, .. } in gone.iter().filter_map(|&index| bodies.walker(index)) {
            let wound = roster.fates.wound(id);
            roster.fates.deaths.push(Fate { agent: id, tick, position: position.into(), wound });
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
            roster.fates.leaks.push(Fate { agent: id, tick, position: position.into(), wound });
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
        let leg = &self.maze().groups()[leg.index()];
        let covers = |goal: Cell| {
            goal == cell_at(position)
                || self.maze().settings().model.has_discs()
                    && position.distance(goal.centre().into()) <= self.maze().radius_of(leg) as f32
        };
        !leg.leaves() && leg.exits().next().is_some_and(covers)
    }

    pub(super) fn link_of(&self, leg: GroupId) -> Option<Link> {
        if let Goal::Link(link) = self.maze().groups()[leg.index()].goal {
            Some(link)
        } else {
            None
        }
    }

    /// Moves agents on from the checkpoints that they have reached, and onto their links.
    fn lead(
        &self,
        fates: &mut Fates,
        bodies: &mut impl Bodies,
        tick: Tick,
        boarded: &mut Vec<usize>,
    ) {
        let ways = &self.ways;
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
                && self.has_room(link, fates, tick)
            {
                // It has yet to walk to the middle of the cell.
                let walk = position.distance(link.from.centre().into())
                    / self.maze().groups()[leg.index()].speed() as f32;
                let ticks =
                    (link.ms as f32 + 1000.0 * walk) / self.maze().settings().tick_ms() as f32;
                let due = tick.saturating_add((ticks.round() as Tick).max(1));
                fates.travellers.push(Traveller { id, leg: chosen, ticks: [tick, due] });
                boarded.push(index);
            } else if chosen != leg {
                bodies.redirect(index, chosen);
            }
        }
    }

    /// Nobody gets on while another cannot get off.
    fn has_room(&self, link: Link, fates: &Fates, tick: Tick) -> bool {
        let on_it = || fates.travellers.iter().filter(|own| self.link_of(own.leg) == Some(link));
        on_it().next().is_none_or(|first| first.ticks[1] > tick)
            && link.capacity.is_none_or(|most| on_it().count() < most as usize)
    }

    fn land(&self, fates: &mut Fates, bodies: &mut impl Bodies, tick: Tick) {
        let (mut travellers, mut full) = (std::mem::take(&mut fates.travellers), Vec::new());
        travellers.retain(|&Traveller { id, leg, ticks }| {
            let due = self.link_of(leg).filter(|link| ticks[1] <= tick && !full.contains(&link.to));
            let Some((link, [stage, _])) = due.zip(fates.legs_of(id)) else { return true };
            // The far end may be taken by one who waits to come the other way.
            let cells =
                [link.to].into_iter().chain(Direction::ALL.map(|side| link.to.neighbour(side)));
            let mut legs = cells.map(|cell| (cell, self.ways.leg_for(stage, cell)));
            let landed = legs.find(|&(cell, leg)| bodies.land(id, leg, cell));
            landed.into_iter().for_each(|(_, leg)| fates.set_legs(id, [stage, leg]));
            full.extend(landed.is_none().then_some(link.to));
            landed.is_none()
        });
        fates.travellers = travellers;
    }
}
