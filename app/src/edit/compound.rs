//! The changes that take more than one call to the maze.

use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{
    Change, Edit, GroupId, Maze, MazeError, Obstacle, Spawner, Target, Tick, Tile, Wave,
};
use jamscope_engine::sim::AgentId;

pub fn toggle_spawner(maze: &mut Maze, group: GroupId, cell: Cell) -> Result<(), MazeError> {
    let existing = maze.spawners().find(|spawner| spawner.covers(cell)).map(|spawner| spawner.at);
    if existing.and_then(|at| maze.remove_spawner(at)).is_some() {
        return Ok(());
    }
    maze.add_spawner(Spawner::new(cell, vec![Wave::new(group, Wave::default().count)]))
}

pub fn toggle_door(maze: &mut Maze, tick: Tick, cell: Cell) -> Result<(), MazeError> {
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
pub fn set_target(
    maze: &mut Maze,
    tick: Tick,
    AgentId(agent): AgentId,
    target: Option<Target>,
) -> Result<(), MazeError> {
    while let Some(old) =
        maze.edits().iter().find(|edit| edit.tick == tick && edit.change.agent() == Some(agent))
    {
        maze.remove_edit(&old.clone());
    }
    if maze.target_at(agent, tick) == target {
        return Ok(());
    }
    maze.add_edit(Edit::new(
        tick,
        target.map_or(Change::Release(agent), |target| Change::Target(agent, target)),
    ))
}

pub fn take_edits(maze: &mut Maze, tick: Tick) -> Vec<Change> {
    let edits: Vec<_> = maze.edits().iter().filter(|edit| edit.tick == tick).cloned().collect();
    edits.iter().rev().for_each(|edit| _ = maze.remove_edit(edit));
    edits.into_iter().map(|edit| edit.change).collect()
}

pub fn add_obstacle(maze: &mut Maze, mut obstacle: Obstacle, tick: Tick) -> Result<(), MazeError> {
    let taken = std::collections::HashSet::<_>::from_iter(
        maze.obstacles().iter().map(|obstacle| &obstacle.id),
    );
    let is_free = |id: &String| !taken.contains(id);
    obstacle.id =
        (1..).map(|number| format!("obstacle_{number}")).find(is_free).unwrap_or_default();
    let appearing = Edit::new(tick, Change::Appear(obstacle.id.clone()));
    maze.add_obstacle(obstacle)?;
    if tick > 0 { maze.add_edit(appearing) } else { Ok(()) }
}

/// An edit at tick 0 becomes part of the level, where that comes to the same.
pub fn build_in(maze: &mut Maze, edit: Edit) -> Result<(), MazeError> {
    let subject = |edit: &Edit| {
        (edit.change.tile().map(|(cell, _)| cell), edit.change.obstacle().map(str::to_owned))
    };
    let stands_alone =
        edit.tick == 0 && maze.edits().iter().all(|other| subject(other) != subject(&edit));
    match &edit.change {
        Change::Floor(cell) if stands_alone => maze.paint([*cell], Tile::Floor),
        Change::Vanish(id) if stands_alone => _ = maze.remove_obstacle(id),
        _ => maze.add_edit(edit)?,
    }
    Ok(())
}

pub fn change_spawner(
    maze: &mut Maze,
    at: Cell,
    change: impl FnOnce(&mut Spawner),
) -> Result<(), MazeError> {
    let Some(mut spawner) = maze.spawners().find(|spawner| spawner.at == at).cloned() else {
        return Ok(());
    };
    change(&mut spawner);
    maze.replace_spawner(at, spawner)
}
