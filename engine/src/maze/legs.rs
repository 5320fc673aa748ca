//! A way with checkpoints, links or a target, as legs that each have one goal.
//!
//! A model walks each agent to the goal of its leg, so it needs only a field for each leg. The
//! simulation's rules move agents from one leg to the next.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Deref;
use std::sync::Arc;

use super::{
    Change, Edit, Feature, FeatureKind, Group, GroupId, Link, Maze, MazeError, MovingTarget,
    Occupant, Spawner, Tick, Wave,
};
use crate::geometry::Cell;

/// What a leg leads to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Goal {
    Exits,
    Target,
    Checkpoint,
    /// The near end of a one-way link.
    Link(Link),
}

/// One part of a group's way, with all that a model must know of the agents that walk it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Leg {
    pub goal: Goal,
    /// The group whose way it is part of. It is `None` for a last leg, which has that group's own id.
    pub owner: Option<GroupId>,
    /// The cells on which it ends, in reading order. It has none while its goal is not there.
    ends: Vec<Cell>,
    pub speed: f64,
    pub radius: f64,
    pub health: Option<f64>,
    pub attack: f64,
    pub loops: bool,
}

impl Leg {
    /// The leg on which a group walks to its exits.
    pub fn to_exits(group: &Group, maze: &Maze) -> Self {
        Self::new(group, maze, Goal::Exits, group.exits())
    }

    fn new(group: &Group, maze: &Maze, goal: Goal, ends: impl IntoIterator<Item = Cell>) -> Self {
        let Group { speed, health, attack, loops, .. } = *group;
        let (ends, radius) = (Vec::from_iter(ends), maze.radius_of(group));
        Self { goal, owner: None, ends, speed, radius, health, attack, loops }
    }

    pub fn ends(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.ends.iter().copied()
    }

    /// Whether an agent that comes to its end leaves the maze.
    pub fn leaves(&self) -> bool {
        self.goal == Goal::Exits
    }

    /// Legs that agree on this can share a field.
    pub fn destination(&self) -> (bool, Vec<Cell>) {
        (self.leaves(), self.ends.clone())
    }
}

/// A maze as it is at one tick, with the legs that its agents walk then.
#[derive(Debug, PartialEq)]
pub(crate) struct MazeAtTick {
    maze: Arc<Maze>,
    legs: Vec<Leg>,
}

impl MazeAtTick {
    /// Every tick has the same legs. The groups' last legs come first, so that they have the groups' ids.
    pub fn new(maze: &Arc<Maze>, tick: Tick) -> Self {
        let now = match maze.as_at(tick) {
            Cow::Borrowed(_) => Arc::clone(maze),
            Cow::Owned(changed) => changed.into(),
        };
        let mut legs = Vec::from_iter(now.groups_with_ids().map(|it| now.last_leg_of(it, tick)));
        let open: Vec<_> = now.level.links.iter().flat_map(|link| link.directions()).collect();
        let links = maze.links_ever();
        for (id, group) in maze.groups_with_ids() {
            let leg = |goal, end: Option<Cell>| Leg {
                owner: Some(id),
                ..Leg::new(group, maze, goal, end)
            };
            let checkpoints = maze.checkpoints_ever(id, tick).into_iter();
            legs.extend(checkpoints.map(|cell| leg(Goal::Checkpoint, cell)));
            for link in &links {
                legs.push(leg(Goal::Link(*link), open.contains(link).then_some(link.from)));
            }
        }
        Self { maze: now, legs }
    }

    pub fn legs(&self) -> &[Leg] {
        &self.legs
    }

    pub fn leg(&self, id: GroupId) -> &Leg {
        &self.legs[id.index()]
    }

    pub fn legs_with_ids(&self) -> impl Iterator<Item = (GroupId, &Leg)> {
        self.legs.iter().enumerate().map(|(index, leg)| (GroupId(index as u16), leg))
    }
}

impl Deref for MazeAtTick {
    type Target = Maze;

    fn deref(&self) -> &Maze {
        &self.maze
    }
}

impl Maze {
    /// Whether anyone may head for something other than an exit.
    pub(crate) fn has_legs(&self) -> bool {
        [FeatureKind::Checkpoint, FeatureKind::Link, FeatureKind::Target]
            .into_iter()
            .any(|kind| self.ever_has(kind))
    }

    /// How many legs it has.
    pub(crate) fn leg_count(&self) -> usize {
        let checkpoints = self.groups_with_ids().map(|(id, _)| self.checkpoints_ever(id, 0).len());
        self.scenario.groups.len() * (1 + self.links_ever().len()) + checkpoints.sum::<usize>()
    }

    /// The leg on which a group walks to its exits or its target at a tick.
    pub(crate) fn last_leg(&self, id: GroupId, tick: Tick) -> Result<Leg, MazeError> {
        let now = self.as_at(tick);
        Ok(now.last_leg_of((id, now.group(id)?), tick))
    }

    /// `self` is as it is at the tick.
    fn last_leg_of(&self, (id, group): (GroupId, &Group), tick: Tick) -> Leg {
        let Some(target) = self.scenario.moving_targets.iter().rfind(|it| it.group == id) else {
            return Leg::to_exits(group, self);
        };
        let walls = self.tiles_at(tick);
        let visits = target.visits().into_iter().take_while(|visit| visit.0 <= self.ms_at(tick));
        let cell = visits.map(|visit| visit.1).filter(|&cell| walls.is_floor(cell)).last();
        Leg::new(group, self, Goal::Target, cell)
    }

    /// The same ground with nobody on it, and one group whose only exit is a cell.
    pub(crate) fn leading_to(&self, cell: Cell) -> Self {
        let mut maze = self.clone();
        maze.scenario.groups =
            vec![Group { exits: [cell].into(), ..Group::numbered(GroupId::FIRST) }];
        (
            maze.scenario.agents,
            maze.scenario.spawners,
            maze.scenario.to_spawn,
            maze.level.links,
            maze.scenario.moving_targets,
        ) = Default::default();
        (maze.settings_mut().exit_row, maze.settings_mut().model) = (false, super::Model::Navmesh);
        maze
    }

    /// The ground as planners see it at a tick, kept so for good, with nobody on it and nothing that hurts.
    pub(crate) fn deserted_at(&self, tick: Tick) -> Self {
        let mut maze = self.as_at(tick).into_owned();
        (maze.level.tiles, maze.level.obstacles) = (self.tiles_at(tick), self.obstacles_at(tick));
        for target in &mut maze.scenario.moving_targets {
            let cell = self.last_leg(target.group, tick).ok().and_then(|leg| leg.ends().next());
            *target = MovingTarget::new(target.group, vec![cell.unwrap_or(target.path[0])]);
        }
        maze.scenario.groups.iter_mut().for_each(|group| group.health = None);
        (
            maze.scenario.agents,
            maze.scenario.spawners,
            maze.scenario.to_spawn,
            maze.level.edits,
            maze.level.barricades,
        ) = Default::default();
        maze
    }

    /// A [deserted](Self::deserted_at) maze with one agent, which appears at once on a cell.
    pub(crate) fn with_walker(&self, cell: Cell, group: GroupId) -> Self {
        let mut maze = self.clone();
        maze.scenario.spawners.insert(cell, Spawner::new(cell, vec![Wave::new(group, 1)]));
        maze.scenario.to_spawn = 1;
        maze
    }

    fn links_ever(&self) -> Vec<Link> {
        let added = self.added_features().filter_map(|feature| {
            if let Feature::Link(link) = feature { Some(link) } else { None }
        });
        self.level.links.iter().chain(added).flat_map(|link| link.directions()).collect()
    }

    /// All that a group ever has, in order: the cell of each that is there at a tick.
    fn checkpoints_ever(&self, group: GroupId, tick: Tick) -> Vec<Option<Cell>> {
        let mut all: Vec<_> =
            self.scenario.groups[group.index()].checkpoints.iter().copied().map(Some).collect();
        for edit in &self.level.edits {
            match edit.change {
                Change::Add(Feature::Checkpoint(own, cell)) if own == group => {
                    all.push((edit.tick <= tick).then_some(cell))
                }
                Change::Remove(FeatureKind::Checkpoint, cell) if edit.tick <= tick => {
                    all.iter_mut().for_each(|own| _ = own.take_if(|own| *own == cell));
                }
                _ => {}
            }
        }
        all
    }

    /// Of all that a group ever has, the index of the first checkpoint that is added on a tick.
    pub(crate) fn first_checkpoint_added(&self, group: GroupId, tick: Tick) -> Option<usize> {
        let is_it = |edit: &&Edit| matches!(edit.change, Change::Add(Feature::Checkpoint(own, _)) if own == group);
        self.edits_at(tick).iter().find(is_it)?;
        let earlier = self.level.edits.iter().take_while(|edit| edit.tick < tick).filter(is_it);
        Some(self.scenario.groups[group.index()].checkpoints.len() + earlier.count())
    }

    /// The ticks, in order, at which a target may have come to another cell.
    pub(crate) fn target_moves(&self) -> Vec<Tick> {
        let timed = self.level.edits.iter().filter_map(|edit| match &edit.change {
            Change::Add(Feature::Target(target)) => {
                Some(MovingTarget { start_ms: self.ms_at(edit.tick), ..target.clone() })
            }
            _ => None,
        });
        let visits = self
            .scenario
            .moving_targets
            .iter()
            .cloned()
            .chain(timed)
            .flat_map(|target| target.visits());
        let tick_of =
            |ms: u64| ms.div_ceil(self.settings().tick_ms().into()).try_into().unwrap_or(Tick::MAX);
        let mut ticks: Vec<_> = visits.map(|(ms, _)| tick_of(ms)).collect();
        ticks.sort_unstable();
        ticks.dedup();
        ticks
    }

    /// Whether it has a crowd, and nobody in that is meant to leave.
    pub fn is_endless(&self) -> bool {
        let starters = self.agents().filter_map(|(_, occupant)| match occupant {
            Occupant::Agent(group) => Some(group),
            Occupant::Frozen => None,
        });
        let waves = self.spawners().flat_map(|spawner| &spawner.waves).map(|wave| wave.group);
        self.has_stops()
            && self.has_crowd()
            && self.recording().is_none()
            && BTreeSet::from_iter(starters.chain(waves)).into_iter().all(|group| self.stays(group))
    }

    /// Whether a group is not meant to leave in the end: it follows a target, or goes round a loop.
    pub fn stays(&self, id: GroupId) -> bool {
        let end = self.as_at(Tick::MAX);
        end.scenario.moving_targets.iter().any(|target| target.group == id)
            || end.group(id).is_ok_and(|group| group.loops && !group.checkpoints.is_empty())
    }
}
