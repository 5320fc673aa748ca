//! Agents that stand for good because they are as near their goal as they can get.

use super::blockers::Movement;
use crate::geometry::{Cell, Grid};
use crate::maze::Tile;
use crate::sim::{AgentView, Status};

/// Goals this many cells apart are one place.
const SAME_GOAL: f32 = 1.0;

/// A crowd that is sent to one point cannot all stand on it, so one that stops behind another who
/// has arrived there has arrived too. With no known intent, so has one that stops in the open.
pub(super) fn park(
    agents: &mut [AgentView],
    movements: &[Movement],
    blockers: &[Option<usize>],
    walls: &Grid<Tile>,
) {
    let mut behind = Vec::new();
    for index in (0..agents.len()).filter(|&index| movements[index].is_done) {
        let (agent, movement) = (&mut agents[index], movements[index]);
        let faces_wall = movement.wish.is_some_and(|wish| {
            let ahead = agent.position + wish.heading * (agent.radius + 0.3);
            walls.is_wall(Cell::containing(ahead))
        });
        match blockers[index] {
            Some(blocker) => behind.push((blocker, index)),
            None if movement.may_rest && !faces_wall => agent.status = Status::Parked,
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
            let shares_goal = match (movements[index].goal, movements[front].goal) {
                (Some(own), Some(theirs)) => {
                    let here = agents[index].position;
                    own.distance(theirs) <= SAME_GOAL
                        && walls.is_clear([here, own + (here - movements[index].plan)])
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
