use crate::{
    maze::Maze,
    sim::{AgentView, Frame},
};

/// An obstacle need not fill the cells that it covers, so only drawn walls count.
pub fn detect<'a>(frame: &'a Frame, maze: &Maze) -> Vec<&'a AgentView> {
    let mut drawn = None;
    let mut is_drawn = |cell| drawn.get_or_insert_with(|| maze.tiles_at(frame.tick)).is_wall(cell);
    frame
        .agents
        .iter()
        .filter(|agent| frame.walls.is_wall(agent.cell()) && is_drawn(agent.cell()))
        .filter(|agent| !maze.is_on_fringe(agent.cell()))
        .collect()
}
