use std::sync::Arc;

use glam::Vec2;
use jamscope_engine::diagnosis::{Breakpoint, JamKind};
use jamscope_engine::generate::scatter_in;
use jamscope_engine::geometry::{Cell, Rect, Size};
use jamscope_engine::maze::{
    Change, Edit, Feature, Gauge, GroupId, Maze, MazeError, Model, Mute, Number, Obstacle,
    Occupant, Planner, Spawner, Steering, Target, Tick, Underlay, Wave,
};
use jamscope_engine::recording::{Activity, Placement, Recorded};
use jamscope_engine::sim::AgentId;

use super::compound::*;
use super::{Painting, Rearrangement, Thing, features};

/// A change to a maze, and one step of undo.
#[derive(Clone, Debug, PartialEq)]
pub enum MazeChange {
    Rename(String),
    SetModel(Model),
    SetPlanner(Planner),
    SetSteering(Steering),
    SetSeed(u64),
    SetExitRow(bool),
    SetNumber(Number, f64),
    SetSpawnMargin(u32),
    AddGroup,
    RenameGroup(GroupId, String),
    SetRadius(GroupId, f64),
    SetSpeed(GroupId, f64),
    SetHealth(GroupId, Option<f64>),
    SetAttack(GroupId, f64),
    SetLoops(GroupId, bool),
    /// With tick 0 each of these changes the level, and otherwise makes timed edits.
    ToggleExit(GroupId, Cell, Tick),
    AddFeature(Feature, Tick),
    /// Changes its figures, wherever in the run it comes from.
    SetFeature(Feature, Feature),
    /// So many agents come on a cell from a tick on.
    Send(Tick, GroupId, Cell, u32),
    Withdraw(Tick, AgentId),
    Rearrange(Rearrangement),
    ToggleAgent(Occupant, Cell),
    /// Within an area, or else anywhere.
    Scatter(GroupId, usize, Option<Rect>),
    ClearAgents,
    ToggleSpawner(GroupId, Cell),
    SetWaves(Cell, Vec<Wave>),
    /// Closes an open cell or opens a closed one, from a tick on.
    ToggleDoor(Tick, Cell),
    /// Gives an agent a target from a tick on, or with `None` releases it.
    SetTarget(Tick, AgentId, Option<Target>),
    SendAll(Tick, Vec<AgentId>, Target),
    RemoveEdit(Edit),
    MoveEdits(Tick, Tick),
    RemoveEdits(Tick),
    Paint(Painting),
    /// With where the old top-left cell comes to lie.
    Resize(Size, Cell),
    RemoveGroup(GroupId),
    SetOccupant(Cell, Occupant),
    AddSpawner(Spawner),
    AddGauge(Gauge),
    /// It gets an id of its own, and after tick 0 an edit that makes it appear then.
    AddObstacle(Obstacle, Tick),
    SetObstacle(String, Obstacle),
    NameRegion(Cell, String),
    /// Drags a thing from one position to another.
    Drag(Thing, [Vec2; 2], Tick),
    Remove(Thing, Tick),
    ApplyFix(Vec<Edit>),
    Replace(Box<Maze>),
    Unlink,
    RestoreRedrawn,
    SetUnderlay(Option<Underlay>),
    SetRecording(Option<Recorded>),
    PlaceRecording(Placement),
    SimulateRecordedCrowd,
    ToggleBreakpoint(Breakpoint),
    Mute(Mute),
    Unmute(JamKind, Cell),
    /// Says whether a recorded state is one in which agents stand on purpose.
    SetResting(Arc<str>, bool),
}

impl MazeChange {
    pub fn label(&self) -> &'static str {
        match self {
            Self::AddGroup => "Add group",
            Self::Scatter(..) => "Scatter",
            Self::ClearAgents => "Remove all agents",
            Self::RemoveEdit(_) => "Remove edit",
            Self::ToggleBreakpoint(_) => "Remove breakpoint",
            Self::Mute(Mute { at: Some(_), .. }) => "Mute here",
            Self::Mute(_) => "Mute this kind",
            Self::Unmute(..) => "Unmute",
            Self::Unlink => "Stop following it",
            Self::RestoreRedrawn => "Discard my wall changes",
            Self::SetUnderlay(None) => "Remove the picture",
            Self::SetRecording(None) => "Remove the recording",
            Self::Remove(..) => "Remove",
            Self::RemoveEdits(_) => "Remove these edits",
            Self::RemoveGroup(_) => "Remove the group",
            Self::SetOccupant(_, Occupant::Frozen) => "Freeze",
            Self::SetOccupant(..) => "Unfreeze",
            Self::SetTarget(.., None) => "Release",
            Self::Withdraw(..) => "Remove from here on",
            _ => "",
        }
    }

    pub fn continues(&self, previous: &Self) -> bool {
        match (self, previous) {
            (Self::Rename(_), Self::Rename(_)) | (Self::SetSeed(_), Self::SetSeed(_)) => true,
            (Self::SetNumber(a, _), Self::SetNumber(b, _)) => a == b,
            (Self::SetSpawnMargin(_), Self::SetSpawnMargin(_)) => true,
            (Self::SetSpeed(a, _), Self::SetSpeed(b, _))
            | (Self::SetRadius(a, _), Self::SetRadius(b, _))
            | (Self::SetAttack(a, _), Self::SetAttack(b, _))
            | (Self::SetHealth(a, Some(_)), Self::SetHealth(b, Some(_)))
            | (Self::RenameGroup(a, _), Self::RenameGroup(b, _)) => a == b,
            (Self::SetTarget(t, a, Some(new)), Self::SetTarget(u, b, Some(old))) => {
                (t, a, new.at) == (u, b, old.at)
            }
            (Self::PlaceRecording(_), Self::PlaceRecording(_)) => true,
            (Self::SetFeature(old, _), Self::SetFeature(_, made)) => old == made,
            (Self::SetUnderlay(Some(a)), Self::SetUnderlay(Some(b))) => a.path == b.path,
            (Self::NameRegion(a, _), Self::NameRegion(b, _)) => a == b,
            (Self::SetObstacle(id, new), Self::SetObstacle(_, old)) => {
                *id == old.id && (new.kind, new.passable) == (old.kind, old.passable)
            }
            (Self::SetWaves(a, new), Self::SetWaves(b, old)) => a == b && new.len() == old.len(),
            _ => false,
        }
    }

    pub fn apply(self, maze: &mut Maze) -> Result<(), MazeError> {
        match self {
            Self::Rename(name) => maze.set_name(name),
            Self::SetModel(model) => maze.settings_mut().model = model,
            Self::SetPlanner(planner) => maze.settings_mut().planner = planner,
            Self::SetSteering(steering) => maze.settings_mut().steering = steering,
            Self::SetSeed(seed) => maze.settings_mut().seed = seed,
            Self::SetExitRow(on) => maze.settings_mut().exit_row = on,
            Self::SetNumber(number, value) => maze.settings_mut().set(number, value)?,
            Self::SetSpawnMargin(cells) => maze.set_spawn_margin(cells)?,
            Self::RenameGroup(group, name) => maze.set_group_name(group, name)?,
            Self::SetRadius(group, radius) => maze.set_group_radius(group, Some(radius))?,
            Self::AddGroup => _ = maze.add_group()?,
            Self::SetSpeed(group, speed) => maze.set_group_speed(group, speed)?,
            Self::SetHealth(group, health) => maze.set_group_health(group, health)?,
            Self::SetAttack(group, attack) => maze.set_group_attack(group, attack)?,
            Self::SetLoops(group, loops) => maze.set_group_loops(group, loops)?,
            Self::ToggleExit(group, cell, tick) => {
                let exit = Feature::Exit(group, cell);
                if maze.as_at(tick).group(group)?.exits_at(cell) {
                    features::remove(&exit, tick, maze)
                } else {
                    features::add(exit, tick, maze)
                }?
            }
            Self::AddFeature(feature, tick) => {
                features::give_first_tower_targets(&feature, maze)?;
                features::add(feature, tick, maze)?
            }
            Self::SetFeature(old, new) => maze.replace_feature(&old, new)?,
            Self::Send(tick, group, at, count) => {
                maze.add_edit(Edit::new(tick, Change::Send(group, at, count)))?
            }
            Self::Withdraw(tick, agent) => {
                maze.add_edit(Edit::new(tick, Change::Withdraw(agent.0)))?
            }
            Self::Rearrange(rearrangement) => rearrangement.apply(maze)?,
            Self::SendAll(tick, agents, target) => agents
                .into_iter()
                .try_for_each(|agent| set_target(maze, tick, agent, Some(target)))?,
            Self::ToggleAgent(occupant, cell) => match maze.agent_at(cell) {
                Some(old) if old == occupant => _ = maze.remove_agent(cell),
                _ => maze.replace_agent(cell, cell, occupant)?,
            },
            Self::Scatter(group, count, area) => {
                scatter_in(area.unwrap_or(Rect::of(maze.size())), maze, group, count)?
            }
            Self::ClearAgents => maze.clear_agents(),
            Self::ToggleSpawner(group, cell) => toggle_spawner(maze, group, cell)?,
            Self::SetWaves(at, waves) => change_spawner(maze, at, |spawner| spawner.waves = waves)?,
            Self::ToggleDoor(tick, cell) => toggle_door(maze, tick, cell)?,
            Self::RemoveEdit(edit) => _ = maze.remove_edit(&edit),
            Self::AddGauge(gauge) => maze.annotations_mut().add_gauge(gauge)?,
            Self::MoveEdits(from, to) => take_edits(maze, from)
                .into_iter()
                .try_for_each(|change| maze.add_edit(Edit::new(to, change)))?,
            Self::RemoveEdits(tick) => _ = take_edits(maze, tick),
            Self::Paint(painting) => painting.apply(maze)?,
            Self::Resize(size, shift) => maze.resize_shifted(size, shift)?,
            Self::RemoveGroup(group) => maze.remove_group(group)?,
            Self::SetOccupant(cell, occupant) => maze.replace_agent(cell, cell, occupant)?,
            Self::AddSpawner(spawner) => maze.add_spawner(spawner)?,
            Self::AddObstacle(obstacle, tick) => add_obstacle(maze, obstacle, tick)?,
            Self::SetObstacle(id, obstacle) => maze.replace_obstacle(&id, obstacle)?,
            Self::NameRegion(cell, name) => maze.name_region(cell, name)?,
            Self::Drag(thing, ends, tick) => thing.drag(ends, tick, maze)?,
            Self::Remove(thing, tick) => thing.remove(tick, maze)?,
            Self::Replace(other) => *maze = *other,
            Self::ToggleBreakpoint(breakpoint) => {
                if !maze.annotations_mut().remove_breakpoint(breakpoint) {
                    maze.annotations_mut().add_breakpoint(breakpoint)?;
                }
            }
            Self::Mute(mute) => maze.annotations_mut().add_mute(mute)?,
            Self::Unmute(kind, cell) => maze.annotations_mut().unmute(kind, cell),
            Self::SetResting(state, rests) => {
                let mut recorded = maze.recording().cloned();
                if let Some(recorded) = &mut recorded {
                    recorded.activities.insert(state, Activity::chosen(rests));
                }
                maze.set_recording(recorded)?;
            }
            Self::Unlink => maze.set_source(None)?,

            Self::RestoreRedrawn => maze.restore_redrawn(),
            Self::SetUnderlay(underlay) => maze.set_underlay(underlay)?,
            Self::SetRecording(recorded) => maze.play(recorded)?,
            Self::SimulateRecordedCrowd => maze.simulate_recorded_crowd()?,
            Self::PlaceRecording(placement) => maze.place_recording(placement)?,
            Self::ApplyFix(edits) => edits.into_iter().try_for_each(|edit| build_in(maze, edit))?,
            Self::SetTarget(tick, agent, target) => set_target(maze, tick, agent, target)?,
        }
        Ok(())
    }
}
