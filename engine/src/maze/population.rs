//! Adding, moving and removing the agents that start in a maze, and its spawners.

use super::{GroupId, Maze, MazeError, Moved, Occupant, Spawner, Starters, Tick, Wave};
use crate::geometry::Cell;

const MAX_AGENTS: usize = 2_000_000;

impl Maze {
    /// Puts an agent on a free floor cell.
    pub fn add_agent(&mut self, cell: Cell, occupant: Occupant) -> Result<(), MazeError> {
        self.add_agents([cell], occupant)
    }

    pub(crate) fn add_agents(
        &mut self,
        cells: impl IntoIterator<Item = Cell>,
        occupant: Occupant,
    ) -> Result<(), MazeError> {
        self.renumbering(Moved::Nothing, |maze| {
            cells.into_iter().try_for_each(|cell| maze.put_agent(None, cell, occupant))
        })
    }

    /// Moves the agent that starts on a cell, or changes what it is. If there is none, it adds one.
    pub fn replace_agent(
        &mut self,
        from: Cell,
        to: Cell,
        occupant: Occupant,
    ) -> Result<(), MazeError> {
        let old = self.agent_at(from).map(|_| from);
        self.check_agent(old, to, occupant)?;
        self.renumbering(Moved::Starter(from, to), |maze| maze.put_agent(old, to, occupant))
    }

    fn check_agent(
        &self,
        replacing: Option<Cell>,
        cell: Cell,
        occupant: Occupant,
    ) -> Result<(), MazeError> {
        self.check_floor(cell)?;
        if let Occupant::Agent(group) = occupant {
            self.group(group)?;
        }
        if replacing != Some(cell) && self.agent_at(cell).is_some() {
            return Err(MazeError::Occupied(cell));
        }
        self.check_room_for(replacing.is_none().into())
    }

    fn put_agent(
        &mut self,
        replacing: Option<Cell>,
        cell: Cell,
        occupant: Occupant,
    ) -> Result<(), MazeError> {
        self.check_agent(replacing, cell, occupant)?;
        replacing.into_iter().for_each(|old| _ = self.scenario.agents.remove(old));
        self.scenario.agents.insert(cell, occupant);
        Ok(())
    }

    /// Removes the agent that starts on a cell.
    pub fn remove_agent(&mut self, cell: Cell) -> Option<Occupant> {
        self.renumbering(Moved::Nothing, |maze| maze.scenario.agents.remove(cell))
    }

    /// Removes every agent that is present from the start.
    pub fn clear_agents(&mut self) {
        self.renumbering(Moved::Nothing, |maze| maze.scenario.agents = Starters::default());
    }

    /// Adds a spawner that lies within the maze and its margin, and is not all on walls.
    pub fn add_spawner(&mut self, spawner: Spawner) -> Result<(), MazeError> {
        if self.scenario.spawners.contains_key(&spawner.at) {
            self.check_place_of(&spawner)?;
            return Err(MazeError::SecondSpawner(spawner.at));
        }
        self.replace_spawner(spawner.at, spawner)
    }

    /// Puts another spawner in the place of the one whose top-left cell is `at`, or else adds it.
    pub fn replace_spawner(&mut self, at: Cell, spawner: Spawner) -> Result<(), MazeError> {
        self.check_place_of(&spawner)?;
        if spawner.at != at && self.scenario.spawners.contains_key(&spawner.at) {
            return Err(MazeError::SecondSpawner(spawner.at));
        }
        spawner.waves.iter().try_for_each(|wave| self.group(wave.group).map(drop))?;
        self.check_room_for(
            spawner
                .total()
                .saturating_sub(self.scenario.spawners.get(&at).map_or(0, Spawner::total)),
        )?;
        self.renumbering(Moved::Spawner(at, spawner.at), |maze| {
            maze.take_spawner(at);
            maze.scenario.to_spawn += spawner.total() as usize;
            maze.scenario.spawners.insert(spawner.at, spawner);
        });
        Ok(())
    }

    pub(super) fn slow_spawner(
        &mut self,
        at: Cell,
        interval_ms: u32,
        tick: Tick,
    ) -> Result<(), MazeError> {
        if tick > 0 {
            return Err(MazeError::bad_value("tick", "0 for an edit that slows a spawner", tick));
        }
        let none_there = || MazeError::bad_value("slow", "the top-left cell of a spawner", at);
        let mut spawner = self.scenario.spawners.get(&at).ok_or_else(none_there)?.clone();
        spawner
            .waves
            .iter_mut()
            .for_each(|wave| wave.interval_ms = wave.interval_ms.max(interval_ms));
        self.replace_spawner(at, spawner)
    }

    /// Adds a wave from a tick on, to the spawner on a cell or else to a new one.
    pub(super) fn send_wave(
        &mut self,
        at: Cell,
        (group, count): (GroupId, u32),
        tick: Tick,
    ) -> Result<(), MazeError> {
        let start_ms = self.ms_at(tick).try_into();
        let start_ms = start_ms
            .map_err(|_| MazeError::bad_value("tick", "within 49 days of the start", tick))?;
        let mut spawner =
            self.scenario.spawners.get(&at).cloned().unwrap_or(Spawner::new(at, Vec::new()));
        spawner.waves.push(Wave { start_ms, ..Wave::new(group, count) });
        self.replace_spawner(at, spawner)
    }

    /// Cuts the waves of the spawner on a cell to those who are due before a tick.
    pub(super) fn stop_spawner(&mut self, cell: Cell, tick: Tick) -> Result<(), MazeError> {
        let found = self
            .scenario
            .spawners
            .get(&cell)
            .or_else(|| self.spawners().find(|own| own.covers(cell)));
        let mut spawner = found
            .ok_or_else(|| MazeError::bad_value("remove", "a cell of a spawner", cell))?
            .clone();
        let last_ms = tick.checked_sub(1).map(|before| self.ms_at(before));
        spawner
            .waves
            .iter_mut()
            .for_each(|wave| wave.count = last_ms.map_or(0, |ms| wave.due_by(ms)));
        self.replace_spawner(spawner.at, spawner)
    }

    /// Removes the spawner whose top-left cell is `at`.
    pub fn remove_spawner(&mut self, at: Cell) -> Option<Spawner> {
        self.renumbering(Moved::Nothing, |maze| maze.take_spawner(at))
    }

    pub(super) fn take_spawner(&mut self, at: Cell) -> Option<Spawner> {
        let spawner = self.scenario.spawners.remove(&at)?;
        self.scenario.to_spawn -= spawner.total() as usize;
        Some(spawner)
    }

    pub(crate) fn check_room_for(&self, more: u64) -> Result<(), MazeError> {
        if more > (MAX_AGENTS - self.scenario.agents.len() - self.scenario.to_spawn) as u64 {
            return Err(MazeError::TooMany { what: "agents, waves included", limit: MAX_AGENTS });
        }
        Ok(())
    }

    pub(super) fn check_place_of(&self, spawner: &Spawner) -> Result<(), MazeError> {
        if let Some(cell) = self.corner_beyond(spawner, self.level.spawn_margin) {
            Err(MazeError::Outside { cell, size: self.size() })
        } else if spawner.cells().all(|cell| self.level.tiles.is_wall(cell)) {
            Err(MazeError::OnWall(spawner.at))
        } else {
            Ok(())
        }
    }
}
