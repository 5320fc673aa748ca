use crate::fields::DistanceField;
use crate::geometry::{Cell, Random, Rect};
use crate::maze::{GroupId, Maze, MazeError, Occupant};

/// Adds `count` agents of a group on distinct free cells that reach one of its exits at tick 0.
///
/// The cells depend only on the maze and its seed. Either all the agents are added, or none.
pub fn scatter(maze: &mut Maze, group: GroupId, count: usize) -> Result<(), MazeError> {
    scatter_in(Rect::of(maze.size()), maze, group, count)
}

/// The same within an area.
pub fn scatter_in(
    area: Rect,
    maze: &mut Maze,
    group: GroupId,
    count: usize,
) -> Result<(), MazeError> {
    if count == 0 {
        return Ok(());
    }
    if !maze.has_way_out() && !maze.has_stops() {
        return Err(MazeError::NoExit);
    }
    let field = DistanceField::of(maze, group, 0)?;
    let mut free: Vec<Cell> = (maze.size().cells())
        .filter(|&cell| area.contains(cell))
        .filter(|&cell| field.get(cell).is_some_and(|steps| steps > 0))
        .filter(|&cell| maze.tiles().is_floor(cell) && maze.agent_at(cell).is_none())
        .collect();
    if count > free.len() {
        return Err(MazeError::NoRoom { wanted: count, free: free.len() });
    }
    maze.check_room_for(count as u64)?;

    let mut random = Random::new(maze.settings().seed, maze.agents().len() as u64);
    maze.add_agents(
        (0..count).map(|_| free.swap_remove(random.below(free.len()))),
        Occupant::Agent(group),
    )
}
