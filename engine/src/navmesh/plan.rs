//! The moves from one tick to the next. `substep` lists their stages.

use glam::DVec2;

use super::{
    following::PathCursor, layout::Layout, locator::MeshPoint, path::SHORTEST_LEG, state::Agent,
    surface::MeshWalk,
};
use crate::{
    sim::{AgentId, Role},
    spatial::{
        Body, SQUEEZED_AMONG_UNITS, SortedDiscs, Tuning, hard_separation, soft_separation,
        squeezed, swerve, throttle,
    },
};

/// One agent's move over a whole tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Motion {
    pub end: MeshPoint,
    pub next: usize,
    pub is_displaced: bool,
    /// An agent stops at its exit, or a long tick could carry it past.
    is_at_exit: bool,
    /// Its advance along its path, and what that would have been with nothing in its way.
    pub advance: f32,
    pub free_advance: f32,
    /// How far it has to go at the start of the last substep.
    pub cost: f32,
    pub leader: Option<AgentId>,
    pub obstacle: Option<AgentId>,
}

#[derive(Clone)]
pub(super) struct Plan {
    /// Each agent's move, in the order of the agents.
    pub motions: Vec<Motion>,
    /// Single precision does for who is near whom.
    discs: SortedDiscs,
    /// Each agent's move in this substep, in the order of the discs.
    totals: Vec<DVec2>,
    walk: MeshWalk,
}

impl Plan {
    pub fn new(layout: &Layout, capacity: usize) -> Self {
        Self {
            motions: Vec::new(),
            discs: SortedDiscs::new(layout.tuning.range(), capacity),
            totals: Vec::new(),
            walk: MeshWalk::default(),
        }
    }

    pub fn work_out(&mut self, agents: &[Agent], layout: &Layout) {
        self.motions.clear();
        self.motions.extend(agents.iter().map(|agent| Motion {
            end: MeshPoint { point: agent.position, polygon: agent.polygon.unwrap_or_default() },
            next: agent.next,
            is_displaced: false,
            is_at_exit: agent.role == Role::Leaver,
            advance: 0.0,
            free_advance: 0.0,
            cost: f32::INFINITY,
            leader: None,
            obstacle: None,
        }));
        (0..layout.tuning.substeps).for_each(|_| self.substep(agents, layout));
    }

    fn substep(&mut self, agents: &[Agent], layout: &Layout) {
        let tuning = &layout.tuning;
        self.steer(agents, layout);
        self.give_way(tuning);
        self.push(soft_separation, tuning);
        for _ in 0..tuning.hard_passes {
            self.push(hard_separation, tuning);
        }
        self.keep_on_mesh(agents, layout);
    }

    /// Gives each agent its heading, and starts its total with its whole free stride.
    fn steer(&mut self, agents: &[Agent], layout: &Layout) {
        let present = (0..).zip(&self.motions).filter(|(_, motion)| !motion.is_at_exit);
        self.discs.sort(present.map(|(index, motion)| (index, motion.end.point.as_vec2())));
        self.totals.clear();
        self.discs.link(|index, _| {
            let (agent, motion) = (&agents[index], &mut self.motions[index]);
            let group = &layout.groups[agent.group.index()];
            let mut way = DVec2::ZERO;
            if let Some(path) = agent.active_path() {
                let (course, at) = (PathCursor { path, next: motion.next }, motion.end.point);
                (way, motion.cost) =
                    (course.ahead(at, group.stride.into()) - at, course.remaining(at) as f32);
            }
            let squeeze = if agent.is_fixed() {
                0.0
            } else {
                agent.patience.squeeze(layout.tuning.patience_ms)
            };
            self.totals.push(way);
            Body {
                id: agent.id,
                group: agent.group,
                is_frozen: agent.is_fixed(),
                is_alone: agent.target.is_some(),
                radius: squeezed(group.radius(), SQUEEZED_AMONG_UNITS, squeeze),
                stride: way.length() as f32,
                heading: way.normalize_or_zero().as_vec2(),
                cost: motion.cost,
                squeeze,
            }
        });
    }

    fn give_way(&mut self, tuning: &Tuning) {
        swerve(&mut self.discs, tuning);
        throttle(&mut self.discs, tuning);
        for (own, intent) in self.discs.intents.iter().enumerate() {
            if intent.obstacle.is_some() {
                self.totals[own] = (intent.heading * self.discs.bodies[own].stride).as_dvec2();
            }
            self.totals[own] *= f64::from(intent.throttle);
            self.discs.positions[own] += self.totals[own].as_vec2();
        }
    }

    fn push(&mut self, stage: fn(&mut SortedDiscs, &Tuning), tuning: &Tuning) {
        stage(&mut self.discs, tuning);
        for (total, shift) in self.totals.iter_mut().zip(&self.discs.shifts) {
            *total += shift.as_dvec2();
        }
    }

    fn keep_on_mesh(&mut self, agents: &[Agent], layout: &Layout) {
        for (own, &index) in self.discs.labels().iter().enumerate() {
            let (agent, motion) = (&agents[index as usize], &mut self.motions[index as usize]);
            let (group, body, start) =
                (&layout.groups[agent.group.index()], &self.discs.bodies[own], motion.end.point);
            if body.is_frozen {
                continue;
            }
            motion.end = self.walk.slide(&group.mesh, motion.end, start + self.totals[own]);
            if let Some(path) = agent.active_path() {
                let next = PathCursor { path, next: motion.next }.next_waypoint(
                    motion.end,
                    group.stride.into(),
                    &group.mesh,
                    &mut self.walk,
                );
                (motion.is_displaced, motion.next) = (next.is_none(), next.unwrap_or(motion.next));
            }
            motion.is_at_exit = agent.target.is_none() && group.is_at_exit(motion.end.point);
            if f64::from(body.stride) > SHORTEST_LEG.min(f64::from(group.stride) / 2.0) {
                motion.advance += (motion.end.point - start).as_vec2().dot(body.heading);
                motion.free_advance += body.stride;
            }
            motion.leader = self.discs.intents[own].leader.or(motion.leader);
            motion.obstacle = self.discs.intents[own].obstacle.or(motion.obstacle);
        }
    }
}
