use jamscope_engine::{
    generate::scatter,
    grid::Cell,
    maze::{
        Change, Edit, Gauge, GroupId, Maze, MazeError, Model, Number, Occupant, Planner, Spawner,
        Target, Tick, Wave,
    },
    sim::AgentId,
};

use super::document::Contents;

/// A change to a maze, and one step of undo.
#[derive(Clone, Debug, PartialEq)]
pub enum Alteration {
    Rename(String),
    SetModel(Model),
    SetPlanner(Planner),
    SetSeed(u64),
    SetExitRow(bool),
    SetNumber(Number, f64),
    SetSpawnMargin(u32),
    AddGroup,
    RenameGroup(GroupId, String),
    SetRadius(GroupId, f64),
    SetSpeed(GroupId, f64),
    ToggleExit(GroupId, Cell),
    ToggleAgent(Occupant, Cell),
    Scatter(GroupId, usize),
    ClearAgents,
    ToggleSpawner(GroupId, Cell),
    SetWaves(Cell, Vec<Wave>),
    /// Closes an open cell or opens a closed one, from a tick on.
    ToggleDoor(Tick, Cell),
    /// Gives an agent a target from a tick on, or with `None` releases it.
    SetTarget(Tick, AgentId, Option<Target>),
    RemoveEdit(Edit),
    AddGauge(Gauge),
    RemoveGauge(usize),
}

impl Alteration {
    pub fn label(&self) -> &'static str {
        match self {
            Self::AddGroup => "Add group",
            Self::Scatter(..) => "Scatter",
            Self::ClearAgents => "Remove all agents",
            Self::RemoveEdit(_) => "Remove edit",
            Self::RemoveGauge(_) => "Remove gauge",
            Self::SetTarget(.., None) => "Release",
            _ => "",
        }
    }

    fn continues(&self, previous: &Self) -> bool {
        match (self, previous) {
            (Self::Rename(_), Self::Rename(_)) | (Self::SetSeed(_), Self::SetSeed(_)) => true,
            (Self::SetNumber(a, _), Self::SetNumber(b, _)) => a == b,
            (Self::SetSpawnMargin(_), Self::SetSpawnMargin(_)) => true,
            (Self::SetSpeed(a, _), Self::SetSpeed(b, _))
            | (Self::SetRadius(a, _), Self::SetRadius(b, _))
            | (Self::RenameGroup(a, _), Self::RenameGroup(b, _)) => a == b,
            (Self::SetTarget(t, a, Some(new)), Self::SetTarget(u, b, Some(old))) => {
                (t, a, new.at) == (u, b, old.at)
            }
            (Self::SetWaves(a, new), Self::SetWaves(b, old)) => a == b && new.len() == old.len(),
            _ => false,
        }
    }

    fn apply(self, maze: &mut Maze) -> Result<(), MazeError> {
        match self {
            Self::Rename(name) => maze.set_name(name),
            Self::SetModel(model) => maze.settings_mut().model = model,
            Self::SetPlanner(planner) => maze.settings_mut().planner = planner,
            Self::SetSeed(seed) => maze.settings_mut().seed = seed,
            Self::SetExitRow(on) => maze.settings_mut().exit_row = on,
            Self::SetNumber(number, value) => maze.settings_mut().set(number, value)?,
            Self::SetSpawnMargin(cells) => maze.set_spawn_margin(cells)?,
            Self::RenameGroup(group, name) => maze.set_group_name(group, name)?,
            Self::SetRadius(group, radius) => maze.set_group_radius(group, Some(radius))?,
            Self::AddGroup => _ = maze.add_group()?,
            Self::SetSpeed(group, speed) => maze.set_group_speed(group, speed)?,
            Self::ToggleExit(group, cell) => {
                if !maze.remove_exit(group, cell) {
                    maze.add_exit(group, cell)?;
                }
            }
            Self::ToggleAgent(occupant, cell) => {
                if maze.remove_agent(cell) != Some(occupant) {
                    maze.add_agent(cell, occupant)?;
                }
            }
            Self::Scatter(group, count) => scatter(maze, group, count)?,
            Self::ClearAgents => maze.clear_agents(),
            Self::ToggleSpawner(group, cell) => toggle_spawner(maze, group, cell)?,
            Self::SetWaves(at, waves) => {
                if let Some(mut spawner) = maze.remove_spawner(at) {
                    spawner.waves = waves;
                    maze.add_spawner(spawner)?;
                }
            }
            Self::ToggleDoor(tick, cell) => toggle_door(maze, tick, cell)?,
            Self::RemoveEdit(edit) => _ = maze.remove_edit(&edit),
            Self::AddGauge(gauge) => maze.add_gauge(gauge)?,
            Self::RemoveGauge(index) => _ = maze.remove_gauge(index),
            Self::SetTarget(tick, agent, target) => set_target(maze, tick, agent, target)?,
        }
        Ok(())
    }
}

impl Contents for Maze {
    type Change = Alteration;
    type Error = MazeError;

    fn name(&self) -> &str {
        self.name()
    }

    fn apply(&mut self, change: Alteration) -> Result<(), MazeError> {
        change.apply(self)
    }

    fn continues(change: &Alteration, previous: &Alteration) -> bool {
        change.continues(previous)
    }
}

fn toggle_spawner(maze: &mut Maze, group: GroupId, cell: Cell) -> Result<(), MazeError> {
    let existing = maze.spawners().find(|spawner| spawner.covers(cell)).map(|spawner| spawner.at);
    if existing.and_then(|at| maze.remove_spawner(at)).is_some() {
        return Ok(());
    }
    maze.add_spawner(Spawner::new(cell, vec![Wave::new(group, Wave::default().count)]))
}

fn toggle_door(maze: &mut Maze, tick: Tick, cell: Cell) -> Result<(), MazeError> {
    let is_open = maze.walls_at(tick).is_floor(cell);
    let (close, open) = (Change::Wall(cell), Change::Floor(cell));
    let (wanted, opposite) = if is_open { (close, open) } else { (open, close) };
    // A second click takes the first one back, rather than piling one edit on another.
    if maze.remove_edit(&Edit::new(tick, opposite)) && maze.walls_at(tick).is_floor(cell) != is_open
    {
        return Ok(());
    }
    maze.add_edit(Edit::new(tick, wanted))
}

/// It takes the place of whatever the agent was told at the same tick.
fn set_target(
    maze: &mut Maze,
    tick: Tick,
    AgentId(agent): AgentId,
    target: Option<Target>,
) -> Result<(), MazeError> {
    while let Some(old) =
        maze.edits().iter().find(|it| it.tick == tick && it.change.agent() == Some(agent))
    {
        maze.remove_edit(&old.clone());
    }
    if maze.target_at(agent, tick) == target {
        return Ok(());
    }
    maze.add_edit(Edit::new(
        tick,
        target.map_or(Change::Release(agent), |it| Change::Target(agent, it)),
    ))
}
