//! Simulated agents inside walls. This is asked on every tick, since one tick there is a fault.

use crate::geometry::Cell;
use crate::geometry::cell_at;
use crate::maze::Maze;
use crate::sim::{AgentView, Frame, Status};
use glam::Vec2;

/// A point agent walks along a wall's very face.
const FACE: f32 = 0.01;

/// An obstacle need not fill the cells that it covers, so only drawn walls count.
pub(super) fn agents_in_walls<'a>(
    frame: &'a Frame,
    maze: &'a Maze,
) -> impl Iterator<Item = &'a AgentView> {
    let mut drawn = None;
    let suspects = frame.agents.iter().filter(|agent| {
        frame.walls.is_wall(cell_at(agent.position)) && agent.status != Status::OnLink
    });
    suspects.filter(move |agent| {
        let (drawn, Vec2 { x, y }) =
            (drawn.get_or_insert_with(|| maze.tiles_at(frame.tick)), agent.position);
        let around = [
            [x - FACE, y - FACE],
            [x + FACE, y - FACE],
            [x - FACE, y + FACE],
            [x + FACE, y + FACE],
        ];
        around.into_iter().all(|point| drawn.is_wall(Cell::containing(point.into())))
            && !maze.is_on_fringe(agent.cell())
    })
}
