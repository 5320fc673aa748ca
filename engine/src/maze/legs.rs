//! A way with checkpoints, links or a target, as legs that each have one goal.
//!
//! A model runs a maze in which each leg is a group, with its goal for exits. So it needs nothing but
//! a field for each, and the simulation's rules move agents from leg to leg.

use super::Occupant;
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::{
    Change, Edit, Feature, FeatureKind, Group, GroupId, Link, Maze, MazeError, MovingTarget,
    Spawner, Tick, Wave,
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

impl Maze {
    /// Whether anyone may make for something other than an exit.
    pub(crate) fn has_legs(&self) -> bool {
        [FeatureKind::Checkpoint, FeatureKind::Link, FeatureKind::Target]
            .into_iter()
            .any(|kind| self.ever_has(kind))
    }

    /// How many groups [`Self::legs_at`] has at most.
    pub(crate) fn leg_count(&self) -> usize {
        let checkpoints = self.groups_with_ids().map(|(id, _)| self.checkpoints_ever(id, 0).len());
        self.scenario.groups.len() * (1 + self.links_ever().len()) + checkpoints.sum::<usize>()
    }

    /// The maze as it is at a tick, with a group for each leg. Its own groups are the last legs, and keep
    /// their ids. Every tick has the same legs; one whose goal is not there has no exits.
    pub(crate) fn legs_at(self: &Arc<Self>, tick: Tick) -> Arc<Self> {
        if !self.has_legs() && !self.has_timed_features() {
            return Arc::clone(self);
        }
        let mut maze = self.as_at(tick).into_owned();
        for target in &maze.scenario.moving_targets {
            let (group, walls) = (target.group.index(), maze.tiles_at(tick));
            let visits =
                target.visits().into_iter().take_while(|visit| visit.0 <= self.ms_at(tick));
            let cell = visits.map(|visit| visit.1).filter(|&cell| walls.is_floor(cell)).last();
            (maze.scenario.groups[group].goal, maze.scenario.groups[group].exits) =
                (Goal::Target, cell.into_iter().collect());
        }
        let open: Vec<_> = maze.level.links.iter().flat_map(|link| link.directions()).collect();
        let links = self.links_ever();
        for (id, group) in self.groups_with_ids() {
            let leg = |goal, cell: Option<Cell>| Group {
                goal,
                owner: Some(id),
                exits: cell.into_iter().collect(),
                ..group.without_places()
            };
            let checkpoints = self.checkpoints_ever(id, tick).into_iter();
            maze.scenario.groups.extend(checkpoints.map(|cell| leg(Goal::Checkpoint, cell)));
            maze.scenario.groups.extend(
                links
                    .iter()
                    .map(|link| leg(Goal::Link(*link), open.contains(link).then_some(link.from))),
            );
        }
        maze.into()
    }

    /// A group as it is at a tick, with the cell of its target for its exit if it follows one.
    pub(crate) fn last_leg(&self, id: GroupId, tick: Tick) -> Result<Cow<'_, Group>, MazeError> {
        if !self.has_timed_features() && self.scenario.moving_targets.is_empty() {
            return self.group(id).map(Cow::Borrowed);
        }
        self.group(id)?;
        Ok(Cow::Owned(Arc::new(self.clone()).legs_at(tick).scenario.groups[id.index()].clone()))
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
            let cell = self.last_leg(target.group, tick).ok().and_then(|leg| leg.exits().next());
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
