//! Agents that stand for good because they are as near their goal as they can get.

use glam::Vec2;

use super::blockers::Gait;
use crate::geometry::{Cell, Grid};
use crate::maze::Tile;
use crate::sim::{AgentView, Status};

/// Goals this many cells apart are one place.
const SAME_GOAL: f32 = 1.0;

/// A crowd that is sent to one point cannot all stand on it, so one that stops behind another who
/// has arrived there has arrived too. With no known intent, so has one that stops in the open.
pub(super) fn park(
    agents: &mut [AgentView],
    gaits: &[Gait],
    blockers: &[Option<usize>],
    walls: &Grid<Tile>,
) {
    let mut behind = Vec::new();
    for index in (0..agents.len()).filter(|&index| gaits[index].is_done) {
        let (agent, gait) = (&mut agents[index], gaits[index]);
        let faces_wall = gait.wish.is_some_and(|wish| {
            let ahead = Vec2::from(agent.position) + wish.heading * (agent.radius + 0.3);
            walls.is_wall(Cell::containing(ahead.into()))
        });
        match blockers[index] {
            Some(blocker) => behind.push((blocker, index)),
            None if gait.may_rest && !faces_wall => agent.status = Status::Parked,
            None => {}
        }
    }
    behind.sort_unstable();
    let is_parked = |&index: &usize| agents[index].status == Status::Parked;
    let mut arrived: Vec<_> = (0..agents.len()).filter(is_parked).collect();
    while let Some(front) = arrived.pop() {
        agents[front].progress = 1.0;
        let from = &behind[behind.partition_point(|pair| pair.0 < front)..];
        for &(_, index) in from.iter().take_while(|pair| pair.0 == front) {
            let shares_goal = match (gaits[index].goal, gaits[front].goal) {
                (Some(own), Some(theirs)) => {
                    let here = Vec2::from(agents[index].position);
                    own.distance(theirs) <= SAME_GOAL
                        && walls.is_clear([here, own + (here - gaits[index].plan)])
                }
                (own, theirs) => own == theirs && agents[index].group == agents[front].group,
            };
            if shares_goal && agents[index].status != Status::Parked {
                agents[index].status = Status::Parked;
                arrived.push(index);
            }
        }
    }
}
