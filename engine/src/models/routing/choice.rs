//! What the crowd changed about one agent's way, read off the fields that it steers by.

use glam::Vec2;

use super::routes::PLUGGED;
use super::{Congestion, Router, Routes, TravelField};
use crate::geometry::Cell;
use crate::maze::GroupId;

/// A way is crowded if that makes it longer by at least this many cells' walk.
const NOTICEABLE_DELAY: f32 = 1.0;
/// Two ways that pass this many cells apart differ by more than a lane.
const APART: f32 = 3.0;

/// One way from an agent to an exit.
#[derive(Clone, Debug, PartialEq)]
pub struct ExitRoute {
    /// Where it goes, from the agent on.
    pub points: Vec<Vec2>,
    /// Its length in cells.
    pub length: f32,
    /// How long the agent reckons that it takes, with the crowd as it stands. `None` if an agent
    /// that does not move is in the way.
    pub seconds: Option<f32>,
    /// Where it is most crowded or is blocked, if it is either.
    pub crowded_at: Option<Cell>,
}

/// The way that an agent takes, beside the shortest.
#[derive(Clone, Debug, PartialEq)]
pub struct RouteChoice {
    /// The way that it takes.
    pub chosen: ExitRoute,
    /// The shortest way, if it has turned that down.
    pub rejected: Option<ExitRoute>,
}

impl Router {
    /// The choice of an agent that walks so many cells a second, unless it has no way out.
    pub fn choice(
        &self,
        (congestion, routes): (&Congestion, &Routes),
        group: GroupId,
        position: Vec2,
        speed: f32,
    ) -> Option<RouteChoice> {
        let (destination, mut slowness) =
            (&routes.destinations[routes.of_group[group.index()]], Vec::new());
        destination.write_slowness(congestion, &mut slowness);
        let chosen = route(&self.fields()[group.index()], position, speed, &slowness, true)?;
        let shortest = route(&destination.empty, position, speed, &slowness, false)?;
        let seconds = |route: &ExitRoute| route.seconds.unwrap_or(f32::INFINITY);
        let is_avoided = |cell: Cell| {
            let mut points = chosen.points.iter().copied();
            shortest.seconds.is_none() || points.all(|at| at.distance(cell.centre()) > APART)
        };
        let is_rejected =
            seconds(&chosen) < seconds(&shortest) && shortest.crowded_at.is_some_and(is_avoided);
        Some(RouteChoice { chosen, rejected: is_rejected.then_some(shortest) })
    }
}

/// Follows a field down. Its steps are a staircase, so lengths come from how far its cost drops.
fn route(
    field: &TravelField,
    position: Vec2,
    speed: f32,
    slowness: &[f32],
    counts_crowd: bool,
) -> Option<ExitRoute> {
    let nodes: Vec<usize> = field.nodes_from(position, |_| true).collect();
    let mut length = field.nodes[*nodes.last()?].cost();
    let (mut cost, mut worst) = (length, nodes[0]);
    for pair in nodes.windows(2) {
        let drop = field.nodes[pair[0]].cost() - field.nodes[pair[1]].cost();
        let step = if counts_crowd { drop / slowness[pair[0]] } else { drop };
        (length, cost) = (length + step, cost + step * slowness[pair[0]]);
        if slowness[pair[0]] > slowness[worst] {
            worst = pair[0];
        }
    }
    let points: Vec<Vec2> = nodes.iter().map(|&node| field.roadmap.position(node)).collect();
    let smoothed = points.windows(2).map(|pair| pair[0].midpoint(pair[1]));
    let points = [position].into_iter().chain(smoothed).chain(points.last().copied());
    Some(ExitRoute {
        points: points.collect(),
        length,
        seconds: (slowness[worst] < PLUGGED).then_some(cost / speed),
        crowded_at: (cost - length >= NOTICEABLE_DELAY)
            .then(|| Cell::containing(field.roadmap.position(worst))),
    })
}
