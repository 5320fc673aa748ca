//! The moves from one tick to the next. `substep` lists their stages.

use std::sync::Arc;

use glam::DVec2;

use super::bodies::stopped;
use super::following::PathCursor;
use super::layout::MeshLayout;
use super::locator::MeshPoint;
use super::path::SHORTEST_LEG;
use super::routes::Guide;
use super::state::{MeshAgent, NavigationState, PathKind};
use super::surface::MeshWalk;
use crate::level::mesh::PlacedMesh;
use crate::models::avoidance::{
    Barriers, Body, Company, SQUEEZED_AMONG_UNITS, SortedDiscs, Tuning, avoid_others,
    hard_separation, soft_separation, squeeze_past, squeezed,
};
use crate::models::routing::TravelField;
use crate::sim::{AgentId, AgentRole};

/// A path and a field that agree less than this, as a cosine, go different ways.
const SAME_WAY: f32 = 0.7;
/// An agent that steers by the field checks its path on one tick in this many.
const PATH_CHECK_TICKS: u32 = 8;
/// It does on every tick once the crowd ahead costs less than this, as it will soon need the path.
const SOON_CLEAR: f32 = 1.0;

/// One agent's move over a whole tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Motion {
    pub end: MeshPoint,
    pub next: usize,
    pub is_displaced: bool,
    /// Whether it steers by the field, as there is a crowd ahead.
    is_guided: bool,
    /// Whether it keeps track of where it is along its path in this tick.
    minds_path: bool,
    /// Whether its path no longer goes the way that the field does.
    pub is_astray: bool,
    /// An agent stops at its exit, or a long tick could carry it past.
    is_at_exit: bool,
    /// Its advance along its path, and what that would have been with nothing in its way.
    pub advance: f32,
    pub free_advance: f32,
    /// How far it has to go at the start of the last substep.
    pub cost: f32,
    pub company: Company,
    pub leader: Option<AgentId>,
    pub obstacle: Option<AgentId>,
}

#[derive(Clone)]
pub(super) struct MeshPlan {
    /// Each agent's move, in the order of the agents.
    pub motions: Vec<Motion>,
    /// Single precision does for who is near whom.
    discs: SortedDiscs,
    /// Each agent's move in this substep, in the order of the discs.
    totals: Vec<DVec2>,
    barriers: Barriers,
    walk: MeshWalk,
}

impl MeshPlan {
    pub fn new(layout: &MeshLayout, capacity: usize) -> Self {
        Self {
            motions: Vec::new(),
            discs: SortedDiscs::new(layout.tuning.range(), capacity),
            totals: Vec::new(),
            barriers: Barriers::new(&layout.tuning, capacity),
            walk: MeshWalk::default(),
        }
    }

    pub fn work_out(
        &mut self,
        state: &NavigationState,
        fields: &[Arc<TravelField>],
        layout: &MeshLayout,
    ) {
        let (agents, tick) = (&state.agents[..], state.roster.tick);
        self.motions.clear();
        self.motions.extend(agents.iter().map(|agent| Motion {
            end: MeshPoint { point: agent.position, polygon: agent.polygon.unwrap_or_default() },
            next: agent.next,
            is_displaced: false,
            is_guided: false,
            minds_path: tick.wrapping_add(agent.id.0).is_multiple_of(PATH_CHECK_TICKS),
            is_astray: agent.is_astray,
            is_at_exit: agent.role == AgentRole::Leaver,
            advance: 0.0,
            free_advance: 0.0,
            cost: f32::INFINITY,
            leader: None,
            company: Company::default(),
            obstacle: None,
        }));
        (0..layout.tuning.substeps).for_each(|_| self.substep(agents, fields, layout));
    }

    fn substep(&mut self, agents: &[MeshAgent], fields: &[Arc<TravelField>], layout: &MeshLayout) {
        let tuning = &layout.tuning;
        self.steer(agents, fields, layout);
        if layout.rules.has_two_way_legs {
            squeeze_past(&mut self.discs, &layout.rules, tuning, |index| agents[index].delay);
        }
        self.give_way(layout);
        self.push(soft_separation, tuning);
        for _ in 0..tuning.hard_passes {
            self.push(hard_separation, tuning);
        }
        self.barriers.raise(&mut self.discs, tuning);
        self.keep_on_mesh(agents, layout);
    }

    /// Gives each agent its heading, and starts its total with its whole free stride.
    fn steer(&mut self, agents: &[MeshAgent], fields: &[Arc<TravelField>], layout: &MeshLayout) {
        let present = (0..).zip(&self.motions).filter(|(_, motion)| !motion.is_at_exit);
        self.discs.sort(present.map(|(index, motion)| (index, motion.end.point.as_vec2())));
        self.totals.clear();
        self.discs.embody(|index, position| {
            let (agent, motion) = (&agents[index], &mut self.motions[index]);
            let group = &layout.groups[agent.group.index()];
            let position = position + group.mesh.at(motion.end.polygon).sheet().as_vec2();
            let way = find_way(
                agent,
                motion,
                Guide::of(agent.group, fields, layout),
                group.stride * layout.rules.speed_at(position),
                &mut self.walk,
            );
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
                is_in_the_open: false,
                radius: squeezed(group.radius(), SQUEEZED_AMONG_UNITS, squeeze),
                stride: way.length() as f32,
                heading: way.normalize_or_zero().as_vec2(),
                cost: motion.cost,
                squeeze,
                urgency: agent.delay.urgency(),
                lane_width: layout
                    .routes
                    .as_ref()
                    .map_or(u8::MAX, |routes| routes.lane_width(position)),
            }
        });
        self.discs.link(&layout.tuning);
        if let Some(placed) =
            layout.rules.maze().placed_mesh().filter(|placed| placed.sheets().are_several())
        {
            self.part_floors(agents, placed, layout);
        }
    }

    /// Agents who are one above the other do not meet. Those on two storeys do, where a stair joins them.
    fn part_floors(&mut self, agents: &[MeshAgent], placed: &PlacedMesh, layout: &MeshLayout) {
        let sheet = |&index: &u32| {
            let (agent, end) = (&agents[index as usize], self.motions[index as usize].end);
            agent
                .polygon
                .map_or(agent.sheet, |_| {
                    layout.groups[agent.group.index()].mesh.at(end.polygon).sheet()
                })
                .as_vec2()
        };
        self.discs.sheets = self.discs.labels().iter().map(sheet).collect();
        let SortedDiscs { links, sheets, positions, .. } = &mut self.discs;
        let mut heights = vec![None; positions.len()];
        let mut height = |own: usize| {
            *heights[own].get_or_insert_with(|| {
                placed.position_at((positions[own] + sheets[own]).as_dvec2()).height
            })
        };
        links.retain(|link| {
            let [first, second] = link.ends();
            sheets[first] == sheets[second]
                || (height(first) - height(second)).abs() < placed.headroom()
        });
    }

    fn give_way(&mut self, layout: &MeshLayout) {
        avoid_others(&mut self.discs, &layout.tuning, &layout.arena);
        let intents = &self.discs.intents;
        for (own, body) in self.discs.bodies.iter().enumerate() {
            if intents.obstacles[own].is_some() || intents.headings[own] != body.heading {
                self.totals[own] = (intents.headings[own] * body.stride).as_dvec2();
            }
            self.totals[own] *= f64::from(intents.throttles[own]);
            self.discs.positions[own] += self.totals[own].as_vec2();
        }
    }

    fn push(&mut self, stage: fn(&mut SortedDiscs, &Tuning), tuning: &Tuning) {
        stage(&mut self.discs, tuning);
        for (total, shift) in self.totals.iter_mut().zip(&self.discs.shifts) {
            *total += shift.as_dvec2();
        }
    }

    fn keep_on_mesh(&mut self, agents: &[MeshAgent], layout: &MeshLayout) {
        for (own, &index) in self.discs.labels().iter().enumerate() {
            let (agent, motion) = (&agents[index as usize], &mut self.motions[index as usize]);
            let (group, body, start) =
                (&layout.groups[agent.group.index()], &self.discs.bodies[own], motion.end.point);
            if body.is_frozen {
                continue;
            }
            let (from, step) = (motion.end, self.totals[own]);
            let sheet = group.mesh.at(from.polygon).sheet();
            let deflection = self.barriers.deflection(own, step.as_vec2());
            let step = deflection.map_or(step, |shift| step + shift.as_dvec2());
            motion.end = self.walk.slide(&group.mesh, from, start + step);
            if let Some(share) =
                self.barriers.share_before_stop(own, (motion.end.point - start).as_vec2())
            {
                motion.end =
                    self.walk.slide(&group.mesh, from, start.lerp(motion.end.point, share.into()));
            }
            if let Some(barricades) = &layout.barricades {
                let end =
                    stopped(barricades, [start + sheet, motion.end.point + sheet], group.radius())
                        - sheet;
                motion.end = self.walk.slide(&group.mesh, from, end);
            }
            if let Some(path) = agent.active_path().filter(|_| motion.minds_path) {
                let next = PathCursor { path, next: motion.next }.next_waypoint(
                    motion.end,
                    group.stride.into(),
                    &group.mesh,
                    &mut self.walk,
                );
                // With the field to steer by, it need not stop for a new path.
                motion.is_astray |= next.is_none();
                motion.is_displaced = next.is_none() && !motion.is_guided;
                motion.next = next.unwrap_or(motion.next);
            }
            motion.is_at_exit =
                agent.target.is_none() && group.is_at_exit(group.mesh.on_sheet(motion.end));
            let free_stride = group.stride * layout.rules.speed_at((start + sheet).as_vec2());
            if f64::from(body.stride) > SHORTEST_LEG.min(f64::from(free_stride) / 2.0) {
                motion.advance += (motion.end.point - start).as_vec2().dot(body.heading);
                motion.free_advance += body.stride;
            }
            motion.company = self.discs.intents.companies[own];
            motion.leader = self.discs.intents.leaders[own].or(motion.leader);
            motion.obstacle = self.discs.intents.obstacles[own].or(motion.obstacle);
        }
    }
}

/// An agent's free step: down the field if there is a crowd ahead, and else along its path.
#[inline(always)]
fn find_way(
    agent: &MeshAgent,
    motion: &mut Motion,
    guide: Option<Guide>,
    stride: f32,
    walk: &mut MeshWalk,
) -> DVec2 {
    let Some((path, found)) = agent.active_path().zip(agent.found.as_ref()) else {
        return DVec2::ZERO;
    };
    let guide = guide.filter(|_| found.kind != PathKind::Unguided);
    let reading =
        guide.map(|guide| guide.read(motion.end, walk)).filter(|reading| reading.cost.is_finite());
    let (cursor, at) = (PathCursor { path, next: motion.next }, motion.end.point);
    let along_path = || cursor.ahead(at, stride.into()) - at;
    let Some(reading) = reading else {
        (motion.cost, motion.is_guided, motion.minds_path) =
            (cursor.remaining(at) as f32, false, true);
        return along_path();
    };
    (motion.cost, motion.is_guided) = (reading.cost, reading.is_delayed());
    motion.minds_path |= reading.delay < SOON_CLEAR && !reading.always_leads;
    if motion.minds_path && (motion.is_guided || found.kind == PathKind::RoundCrowd) {
        motion.is_astray = reading.heading.dot(along_path().as_vec2()) < SAME_WAY * stride;
    }
    if motion.is_guided { (reading.heading * stride).as_dvec2() } else { along_path() }
}
