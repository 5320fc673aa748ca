//! Queues and stands that a link, a checkpoint, a zone or a barricade is to blame for.

use glam::Vec2;

use super::{
    Cause,
    bottleneck::{Bottleneck, WayOut},
    spell::Suspect,
};
use crate::{
    grid::{Cell, Rect},
    maze::Maze,
    sim::{AgentView, Status},
};

/// How many cells before and after the crowd's edge a checkpoint or a zone's edge can lie.
const NEAR_EDGE: usize = 3;
/// A barricade holds an agent from this many cells beyond its radius.
const TOUCH: f32 = 0.35;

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
    let is_walled =
        matches!(found.suspect.cause, Cause::Door { .. } | Cause::Exit { .. } | Cause::Agent(_));
    if agent.status == Status::OnLink && way.cells.len() <= way.edge + 1 + NEAR_EDGE {
        at(agent.cell(), Cause::Link, Some(Rect::new(agent.cell(), 1, 1)))
    } else if let Some(cell) = near().find(|cell| checkpoints.contains(cell)) {
        at(cell, Cause::Checkpoint, Some(Rect::new(cell, 1, 1)))
    } else if let Some((_, cell)) = (!is_walled).then(zone_edge).flatten() {
        at(cell, Cause::Zone, found.line)
    } else {
        found
    }
}

/// The cell of a barricade that an agent stands against.
pub(super) fn barricade_against(agent: &AgentView, maze: &Maze) -> Option<Cell> {
    let here = Vec2::from(agent.position);
    maze.barricades().iter().find_map(|area| {
        let own = agent.cell();
        let cell = Cell::new(
            own.x.clamp(area.min.x, area.max.x - 1),
            own.y.clamp(area.min.y, area.max.y - 1),
        );
        let distance = ((here - Vec2::from(cell.centre())).abs() - 0.5).max(Vec2::ZERO).length();
        (distance <= agent.radius + TOUCH).then_some(cell)
    })
}
