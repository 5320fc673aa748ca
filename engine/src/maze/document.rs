use std::collections::BTreeSet;
use std::sync::Arc;

use super::{
    Annotations, Barricade, Change, DefenceTiles, Edit, Feature, Group, GroupId, Level, MazeError,
    Number, Obstacle, Origin, Scenario, Settings, Spawner, Tick, Tile,
};
use crate::geometry::{Cell, Grid, Size};
use crate::recording::Recorded;

const MAX_GROUPS: usize = u16::MAX as usize;
/// Each group needs a field over the whole maze, so their product is what memory depends on.
const MAX_FIELD_CELLS: usize = 512_000_000;

/// An agent that is in the maze from the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    /// It heads for its group's exits.
    Agent(GroupId),
    /// It takes up room, never moves, and is not expected to leave.
    Frozen,
}

/// A level and everything needed to run a crowd through it.
///
/// Every method that changes a maze checks the change first, so a `Maze` is always valid. One that
/// renumbers agents keeps edits and breakpoints with the agents that they name.
#[derive(Clone, Debug, PartialEq)]
pub struct Maze {
    pub(super) level: Level,
    pub(super) scenario: Scenario,
    /// It plays in place of the scenario.
    pub(super) recording: Option<Recorded>,
    pub(super) annotations: Annotations,
    pub(super) origin: Origin,
    pub defence_tiles: Option<DefenceTiles>,
}

impl Maze {
    /// A maze of these walls, with one group and no exit.
    pub fn new(tiles: Grid<Tile>) -> Self {
        Self {
            level: Level::new(tiles),
            scenario: Scenario::default(),
            recording: None,
            annotations: Annotations::default(),
            origin: Origin::default(),
            defence_tiles: None,
        }
    }

    pub fn annotations(&self) -> &Annotations {
        &self.annotations
    }

    pub fn annotations_mut(&mut self) -> &mut Annotations {
        &mut self.annotations
    }

    /// What the designer calls the maze. It may be empty.
    pub fn name(&self) -> &str {
        &self.annotations.name
    }

    /// The width and height, without the exit row.
    pub fn size(&self) -> Size {
        self.level.tiles.size()
    }

    /// The walls as drawn. [`Self::walls_at`] adds edits and obstacles.
    pub fn tiles(&self) -> &Grid<Tile> {
        &self.level.tiles
    }

    pub(crate) fn shared_tiles(&self) -> &Arc<Grid<Tile>> {
        &self.level.tiles
    }

    /// The groups; there is always at least one.
    pub fn groups(&self) -> &[Group] {
        &self.scenario.groups
    }

    /// The groups, each with its id.
    pub fn groups_with_ids(&self) -> impl Iterator<Item = (GroupId, &Group)> {
        self.scenario.groups.iter().enumerate().map(|(index, group)| (GroupId(index as u16), group))
    }

    /// One group, or an error that says which there are.
    pub fn group(&self, id: GroupId) -> Result<&Group, MazeError> {
        let (index, count) = (id.index(), self.scenario.groups.len());
        self.scenario.groups.get(index).ok_or(MazeError::UnknownGroup { index, count })
    }

    /// The agents present from the start, in reading order, which is the order of their ids.
    pub fn agents(&self) -> impl ExactSizeIterator<Item = (Cell, Occupant)> {
        self.scenario.agents.iter()
    }

    /// The agent that starts on a cell.
    pub fn agent_at(&self, cell: Cell) -> Option<Occupant> {
        self.scenario.agents.get(cell)
    }

    /// The spawners, in reading order.
    pub fn spawners(&self) -> impl ExactSizeIterator<Item = &Spawner> {
        self.scenario.spawners.values()
    }

    /// How many agents the spawners send over the whole run.
    pub fn agents_to_spawn(&self) -> usize {
        self.scenario.to_spawn
    }

    /// How many agents a run has in all, frozen ones included. Their ids are below this; those of a
    /// recording may leave gaps.
    pub fn total_agents(&self) -> usize {
        self.recording().map_or(self.scenario.agents.len() + self.scenario.to_spawn, |recorded| {
            recorded.recording.id_bound()
        })
    }

    /// How many different agents a run has. It is less than [`Self::total_agents`] where ids have gaps.
    pub fn crowd_size(&self) -> usize {
        self.recording().map_or(self.total_agents(), |recorded| recorded.recording.agents())
    }

    /// The radius of a group's agents: its own, or else the maze's.
    pub fn radius_of(&self, group: &Group) -> f64 {
        group.radius.unwrap_or(self.scenario.settings.get(Number::Radius))
    }

    /// The cells that a brisk agent covers in a tick.
    pub(crate) fn usual_step(&self) -> f32 {
        let fastest = || self.scenario.groups.iter().map(Group::speed).fold(0.0, f64::max);
        let simulated = || fastest() * f64::from(self.scenario.settings.tick_ms()) / 1000.0;
        self.recording().map_or_else(simulated, Recorded::usual_step).max(1e-6) as f32
    }

    /// Whether a run has anyone who is expected to leave.
    pub fn has_crowd(&self) -> bool {
        self.recording.is_some()
            || self.scenario.to_spawn > 0
            || self.agents().any(|(_, occupant)| occupant != Occupant::Frozen)
    }

    /// The polygon obstacles.
    pub fn obstacles(&self) -> &[Obstacle] {
        &self.level.obstacles
    }

    /// The timed edits, by tick and then in the order they were added.
    pub fn edits(&self) -> &[Edit] {
        &self.level.edits
    }

    /// The model and its settings.
    pub fn settings(&self) -> &Settings {
        &self.scenario.settings
    }

    /// The settings, to change them.
    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.scenario.settings
    }

    /// Changes a setting by its name in files. `speed`, `health` and `attack` apply to every group,
    /// `barricade_health` to every barricade that has health, and
    /// `tower_range`, `tower_damage`, `tower_interval_ms` and `tower_aim` to every tower.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), MazeError> {
        if name == Group::SPEED.name {
            let speed = Group::SPEED.parse(value)?;
            self.scenario.groups.iter_mut().try_for_each(|group| group.set_speed(speed))
        } else if name == Group::HEALTH.name {
            let health = Group::HEALTH.check(Group::HEALTH.parse(value)?)?;
            self.scenario.groups.iter_mut().for_each(|group| group.health = Some(health));
            Ok(())
        } else if name == Group::ATTACK.name {
            let attack = Group::ATTACK.check(Group::ATTACK.parse(value)?)?;
            self.scenario.groups.iter_mut().for_each(|group| group.attack = attack);
            Ok(())
        } else if name == "barricade_health" {
            let health = Barricade::HEALTH.check(Barricade::HEALTH.parse(value)?)?;
            self.map_features(|_, feature| match feature {
                Feature::Barricade(own) if own.health.is_some() => {
                    Some(Feature::Barricade(Barricade { health: Some(health), ..own }))
                }
                other => Some(other),
            });
            Ok(())
        } else if let Some(set) =
            name.strip_prefix("tower_").and_then(|name| self.set_for_towers(name, value))
        {
            set
        } else if name == Self::SPAWN_MARGIN.name {
            self.set_spawn_margin(Self::SPAWN_MARGIN.check(Self::SPAWN_MARGIN.parse(value)?)? as u32)
        } else {
            self.scenario.settings.set_by_name(name, value)
        }
    }

    /// Renames the maze.
    pub fn set_name(&mut self, name: impl Into<String>) {
        self.annotations.name = name.into();
    }

    /// Adds a group with the default speed and no exit.
    pub fn add_group(&mut self) -> Result<GroupId, MazeError> {
        let limit = Self::most_groups(self.size());
        if self.scenario.groups.len() >= limit {
            return Err(MazeError::TooMany { what: "groups at this size", limit });
        }
        let id = GroupId(self.scenario.groups.len() as u16);
        self.scenario.groups.push(Group::numbered(id));
        Ok(id)
    }

    /// Renames a group.
    pub fn set_group_name(&mut self, id: GroupId, name: String) -> Result<(), MazeError> {
        self.group_mut(id).map(|group| group.name = name)
    }

    /// Sets a group's speed, in cells a second.
    pub fn set_group_speed(&mut self, id: GroupId, speed: f64) -> Result<(), MazeError> {
        self.group_mut(id)?.set_speed(speed)
    }

    /// Gives a group a radius of its own, or with `None` the maze's again.
    pub fn set_group_radius(&mut self, id: GroupId, radius: Option<f64>) -> Result<(), MazeError> {
        self.group_mut(id)?.radius =
            radius.map(|radius| Number::Radius.spec().check(radius)).transpose()?;
        Ok(())
    }

    /// Makes a floor cell an exit of a group. A cell can be an exit of several.
    pub fn add_exit(&mut self, id: GroupId, cell: Cell) -> Result<(), MazeError> {
        self.check_floor(cell)?;
        self.group_mut(id)?.exits.insert(cell);
        Ok(())
    }

    /// Removes a group's exit, and says whether there was one.
    pub fn remove_exit(&mut self, id: GroupId, cell: Cell) -> bool {
        self.group_mut(id).is_ok_and(|group| group.exits.remove(&cell))
    }

    /// Adds an obstacle with a new id and a simple polygon for a footprint.
    pub fn add_obstacle(&mut self, obstacle: Obstacle) -> Result<(), MazeError> {
        self.check_obstacle(&obstacle, None)?;
        Arc::make_mut(&mut self.level.obstacle_ids).insert(obstacle.id.clone());
        self.level.obstacles.push(obstacle);
        Ok(())
    }

    /// Adds a timed edit, after any others at its tick.
    pub fn add_edit(&mut self, edit: Edit) -> Result<(), MazeError> {
        match edit.change {
            Change::Slow(at, interval_ms) => return self.slow_spawner(at, interval_ms, edit.tick),
            Change::Send(group, at, count) => return self.send_wave(at, (group, count), edit.tick),
            Change::Stop(at) => return self.stop_spawner(at, edit.tick),
            Change::Add(ref feature) => {
                // Only a cell that is drawn as a wall needs the edits gone through.
                let is_floor = |cell| {
                    self.level.tiles.is_floor(cell) || self.tiles_at(edit.tick).is_floor(cell)
                };
                self.check_feature(feature, |cell| {
                    is_floor(cell).then_some(()).ok_or(MazeError::OnWall(cell))
                })?;
            }
            _ => {}
        }
        self.restore_edit(edit)
    }

    /// The same for a saved one. What it adds may be on a wall, as later changes to the maze can leave it.
    pub fn restore_edit(&mut self, edit: Edit) -> Result<(), MazeError> {
        match edit.change {
            Change::Add(ref feature) => self.check_feature(feature, |_| Ok(()))?,
            Change::Remove(_, cell) => self.check_inside(cell)?,
            _ => {}
        }
        edit.change.check_numbers()?;
        edit.change.tile().map(|(cell, _)| self.check_inside(cell)).transpose()?;
        if let Some(id) = edit.change.obstacle().filter(|&id| !self.level.obstacle_ids.contains(id))
        {
            return Err(MazeError::BadObstacle { id: id.into(), fault: "does not exist" });
        }
        let position = self.level.edits.partition_point(|other| other.tick <= edit.tick);
        self.level.edits.insert(position, edit);
        Ok(())
    }

    /// Removes the last edit equal to this one, and says whether there was one.
    pub fn remove_edit(&mut self, edit: &Edit) -> bool {
        let position = self.level.edits.iter().rposition(|other| other == edit);
        position.map(|position| self.level.edits.remove(position)).is_some()
    }

    /// Makes cells wall or floor from a tick on. An edit of that tick that did the opposite is taken back,
    /// rather than another piled on it.
    pub fn paint_from(&mut self, tick: Tick, cells: &[Cell], tile: Tile) -> Result<(), MazeError> {
        cells.iter().try_for_each(|&cell| self.check_inside(cell))?;
        let painted = BTreeSet::from_iter(cells.iter().copied());
        let is_opposite = |(cell, own): (Cell, Tile)| own != tile && painted.contains(&cell);
        self.level
            .edits
            .retain(|edit| edit.tick != tick || !edit.change.tile().is_some_and(is_opposite));
        let (tiles, change) =
            (self.tiles_at(tick), if tile == Tile::Wall { Change::Wall } else { Change::Floor });
        let needed = painted.iter().filter(|&&cell| tiles.get(cell) != Some(tile));
        let position = self.level.edits.partition_point(|other| other.tick <= tick);
        self.level
            .edits
            .splice(position..position, needed.map(|&cell| Edit::new(tick, change(cell))));
        Ok(())
    }

    pub(crate) fn most_groups(size: Size) -> usize {
        MAX_GROUPS.min(MAX_FIELD_CELLS / size.area())
    }

    /// `replacing` is an id that it may have although that is taken.
    pub(super) fn check_obstacle(
        &self,
        obstacle: &Obstacle,
        replacing: Option<&str>,
    ) -> Result<(), MazeError> {
        let taken =
            replacing != Some(&obstacle.id) && self.level.obstacle_ids.contains(&obstacle.id);
        let fault = obstacle.fault().or(taken.then_some("has the id of another"));
        fault.map_or(Ok(()), |fault| Err(MazeError::BadObstacle { id: obstacle.id.clone(), fault }))
    }

    pub(super) fn group_mut(&mut self, id: GroupId) -> Result<&mut Group, MazeError> {
        self.group(id)?;
        Ok(&mut self.scenario.groups[id.index()])
    }

    pub fn check_inside(&self, cell: Cell) -> Result<(), MazeError> {
        let size = self.size();
        if size.contains(cell) { Ok(()) } else { Err(MazeError::Outside { cell, size }) }
    }

    pub(super) fn check_floor(&self, cell: Cell) -> Result<(), MazeError> {
        self.check_inside(cell)?;
        if self.level.tiles.is_floor(cell) { Ok(()) } else { Err(MazeError::OnWall(cell)) }
    }
}
