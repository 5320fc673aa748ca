//! Puts into a model's frame what only the rules know: groups for legs, agents on links, and who has
//! reached a target.

use super::fates::Traveller;
use super::{AgentView, Frame, Rules, Status, TRAILING};
use crate::geometry::cell_at;
use crate::geometry::{Cell, Grid, Rect};
use crate::maze::{Goal, GroupId, Tile};

/// An agent this many cells from its target's cell has reached it.
const REACH: f32 = 1.5;
/// Until a target has stood for a while, those within so many cells of it stop and start as it does.
const TRAIN: f32 = 12.0;
const SETTLING_MS: u64 = 3000;

impl Rules {
    pub(super) fn complete(&self, frame: &mut Frame) {
        let legs = self.maze().legs_with_ids();
        for (leg, group) in legs.filter(|leg| leg.1.goal == Goal::Target) {
            let is_walking = self.since != self.walls_since
                && self.maze().ms_at(frame.tick - self.since) < SETTLING_MS;
            for target in group.ends() {
                gather(&mut frame.agents, leg, target, is_walking.then_some(&frame.walls));
                let own = frame.agents.iter_mut().filter(|agent| is_walking && agent.group == leg);
                own.filter(|agent| is_in_train(agent, target, &frame.walls)).for_each(park);
            }
        }
        for agent in &mut frame.agents {
            let (leg, is_there) = (agent.group, self.is_at_goal(agent.group, agent.position));
            agent.group = self.ways.owner(leg);
            match self.link_of(leg) {
                _ if !is_there || agent.status == Status::Frozen => {}
                Some(link) => {
                    let ahead = frame
                        .fates
                        .travellers
                        .iter()
                        .rfind(|own| self.link_of(own.leg) == Some(link));
                    (agent.status, agent.progress, agent.blocker) =
                        (Status::Stalled, 0.0, ahead.map(|own| own.id));
                }
                None if self.ways.stage_after(leg) == leg => park(agent),
                None => {}
            }
        }
        if !frame.fates.travellers.is_empty() {
            frame.agents.extend(
                frame.fates.travellers.iter().filter_map(|own| self.on_link(own, frame.tick)),
            );
            frame.agents.sort_by_key(|agent| agent.id);
        }
    }

    fn on_link(
        &self,
        &Traveller { id, leg, start, ticks: [boarded, due] }: &Traveller,
        tick: u32,
    ) -> Option<AgentView> {
        let (link, maze) = (self.link_of(leg)?, self.maze());
        let at = |tick: u32| {
            let share = (tick.min(due) - boarded) as f32 / (due - boarded).max(1) as f32;
            start.lerp(link.to.centre(), share)
        };
        Some(AgentView {
            id,
            group: self.ways.owner(leg),
            position: at(tick),
            next: at(tick.saturating_add(1)),
            radius: maze.leg(leg).radius as f32,
            status: Status::OnLink,
            progress: 1.0,
            blocker: None,
        })
    }
}

/// Whether an agent has slowed down close behind its target, with no wall between them.
fn is_in_train(agent: &AgentView, target: Cell, walls: &Grid<Tile>) -> bool {
    agent.progress < TRAILING
        && !matches!(agent.status, Status::Frozen | Status::Unreachable)
        && agent.position.distance(target.centre()) < TRAIN
        && walls.is_clear([agent.position, target.centre()])
}

fn park(agent: &mut AgentView) {
    (agent.status, agent.progress, agent.blocker) = (Status::Parked, 1.0, None);
}

/// Not all can stand at the target, so those who are held up in one crowd with those who do have reached
/// it too. Any who walk freely part that crowd from a jam further back. While the target moves,
/// `walls` do too.
fn gather(agents: &mut [AgentView], leg: GroupId, target: Cell, walls: Option<&Grid<Tile>>) {
    let is_near =
        |agent: &AgentView| agent.position.distance(target.centre()) <= REACH + agent.radius;
    let is_held = |agent: &AgentView| {
        agent.group == leg
            && !matches!(agent.status, Status::Frozen | Status::Unreachable)
            && (agent.progress < TRAILING || is_near(agent))
    };
    let held = || agents.iter().filter(|agent| is_held(agent));
    let Some(radius) = held().next().map(|agent| agent.radius) else { return };
    // In squares as wide as a body, neighbours in a crowd are in squares that touch.
    let square = |agent: &AgentView| cell_at(agent.position / (2.0 * radius).max(1.0));
    let Some(area) = held()
        .map(|agent| Rect::new(square(agent), 1, 1))
        .reduce(Rect::union)
        .map(|area| area.grown(1))
    else {
        return;
    };
    let index = |cell: Cell| ((cell.y - area.min.y) * area.width() + cell.x - area.min.x) as usize;
    let mut is_apart = vec![false; (area.width() * area.height()) as usize];
    held().for_each(|agent| is_apart[index(square(agent))] = true);
    let mut front: Vec<_> = held().filter(|agent| is_near(agent)).map(square).collect();
    while let Some(cell) = front.pop() {
        let middle = cell.centre() * (2.0 * radius).max(1.0);
        let is_in_sight = || walls.is_none_or(|walls| walls.is_clear([middle, target.centre()]));
        if is_apart[index(cell)] && is_in_sight() {
            is_apart[index(cell)] = false;
            front.extend(
                Rect::new(cell, 1, 1).grown(1).cells().filter(|&other| is_apart[index(other)]),
            );
        }
    }
    agents
        .iter_mut()
        .filter(|agent| is_held(agent) && !is_apart[index(square(agent))])
        .for_each(park);
}
