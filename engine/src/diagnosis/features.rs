//! Queues and stands that a link, a checkpoint, a zone or a barricade is to blame for.

use glam::Vec2;

use super::Cause;
use super::bottleneck::{Bottleneck, WayOut};
use super::episode::Suspect;
use crate::geometry::{Cell, Rect};
use crate::maze::{Barricade, Maze};
use crate::sim::{AgentView, BARRICADE_REACH, Frame, Status};

/// How many cells before and after the crowd's edge a checkpoint or a zone's edge can lie.
const NEAR_EDGE: usize = 3;
/// Those who have been to a checkpoint may get clear of the crowd round it this many steps away.
const CROWD_ROUND: u32 = 12;

/// Puts a feature in the place of what the walls alone suggest, if the agent got clear at one.
pub(super) fn blame(found: Bottleneck, way: &WayOut, agent: &AgentView, maze: &Maze) -> Bottleneck {
    let near = || {
        way.cells
            .iter()
            .copied()
            .take(way.edge + 1 + NEAR_EDGE)
            .skip(way.edge.saturating_sub(NEAR_EDGE))
    };
    let at = |cell, cause, line| Bottleneck {
        suspect: Suspect::place(cell, cause),
        line,
        corners: Vec::new(),
    };
    let checkpoints = maze.groups()[agent.group.index()].checkpoints();
    let is_slow =
        |cell| maze.zones().iter().any(|zone| zone.speed < 1.0 && zone.area().contains(cell));
    let zone_edge =
        || near().zip(near().skip(1)).find(|&(before, cell)| is_slow(cell) && !is_slow(before));
    let amid_crowd = || {
        let steps = |cell: &Cell| cell.steps_to(found.suspect.cell);
        let nearest = checkpoints.iter().copied().min_by_key(steps);
        nearest.filter(|cell| found.suspect.cause == Cause::Crowd && steps(cell) <= CROWD_ROUND)
    };
    let is_walled =
        matches!(found.suspect.cause, Cause::Door { .. } | Cause::Exit { .. } | Cause::Agent(_));
    if agent.status == Status::OnLink && way.cells.len() <= way.edge + 1 + NEAR_EDGE {
        at(agent.cell(), Cause::Link, Some(Rect::new(agent.cell(), 1, 1)))
    } else if let Some(cell) = near().find(|cell| checkpoints.contains(cell)).or_else(amid_crowd) {
        at(cell, Cause::Checkpoint, Some(Rect::new(cell, 1, 1)))
    } else if let Some((_, cell)) = (!is_walled).then(zone_edge).flatten() {
        at(cell, Cause::Zone, found.line)
    } else {
        found
    }
}

/// The barricade that an agent stands against, and its nearest cell.
pub(super) fn barricade_against(agent: &AgentView, frame: &Frame) -> Option<(Rect, Cell)> {
    let maze = frame.course.as_ref().filter(|maze| !maze.barricades().is_empty())?;
    let (here, reach) = (agent.position, agent.radius + BARRICADE_REACH);
    let [first, last] =
        [here - reach, here + reach].map(|corner| Rect::new(Cell::containing(corner), 1, 1));
    first.union(last).cells().find(|&cell| frame.walls.is_wall(cell))?;
    maze.barricades().iter().find_map(|&Barricade { area, .. }| {
        let own = agent.cell();
        let cell = Cell::new(
            own.x.clamp(area.min.x, area.max.x - 1),
            own.y.clamp(area.min.y, area.max.y - 1),
        );
        let distance = ((here - cell.centre()).abs() - 0.5).max(Vec2::ZERO).length();
        (distance <= reach).then_some((area, cell))
    })
}
