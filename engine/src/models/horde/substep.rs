//! One substep, as its list of stages.

use glam::Vec2;

use super::Stage;
use super::bands::HordeBand;
use super::layout::HordeLayout;
use super::motion::{CrowdInMotion, UnitMotion};
use super::pressure::{Pressures, pressure_push};
use super::projection::project;
use super::steering::{body_of, steer};
use super::walls::{WallSteps, hold_out_of_walls, may_meet_wall};
use crate::models::avoidance::{
    Barriers, DiscIntents, SortedDiscs, avoid_others, hard_separation, soft_separation,
    squeeze_past,
};
use crate::sim::AgentId;

/// Adds up what each stage does to one unit.
pub(super) struct Tracer {
    pub unit: AgentId,
    pub shifts: [Vec2; Stage::ALL.len()],
}

impl Tracer {
    fn note(&mut self, stage: Stage, shift: Vec2) {
        self.shifts[stage as usize] += shift;
    }
}

/// A substep's buffers, for one band of the crowd.
#[derive(Clone)]
pub(super) struct Substep {
    pub band: HordeBand,
    discs: SortedDiscs,
    pressures: Pressures,
    barriers: Barriers,
    /// The motions of the band's own units in this substep, with their indices.
    outcomes: Vec<(u32, UnitMotion)>,
    /// This tick's projections, from and to: as many as there are units at most.
    pub projections: Vec<[Vec2; 2]>,
}

impl Substep {
    pub fn new(layout: &HordeLayout, capacity: usize) -> Self {
        Self {
            band: HordeBand::WHOLE,
            discs: SortedDiscs::new(layout.tuning.range(), capacity),
            pressures: Pressures::new(capacity),
            barriers: Barriers::new(&layout.tuning, capacity),
            outcomes: Vec::with_capacity(capacity),
            projections: Vec::with_capacity(capacity),
        }
    }

    /// Takes the units on from where their motions have got to.
    pub fn run(
        &mut self,
        crowd: CrowdInMotion,
        layout: &HordeLayout,
        mut tracer: Option<&mut Tracer>,
    ) {
        let (tuning, tracer) = (&layout.tuning, &mut tracer);
        self.gather(crowd, layout);
        if layout.rules.has_two_way_legs {
            squeeze_past(&mut self.discs, &layout.rules, tuning, |index| crowd.units[index].delay);
        }
        avoid_others(&mut self.discs, tuning, &layout.arena);
        self.pressures.measure(&self.discs);
        self.integrate(tracer);
        self.push(Stage::Pressure, tracer, |discs, pressures| {
            pressure_push(discs, pressures, tuning)
        });
        self.push(Stage::SoftSeparation, tracer, |discs, _| soft_separation(discs, tuning));
        for _ in 0..tuning.hard_passes {
            self.push(Stage::HardSeparation, tracer, |discs, _| hard_separation(discs, tuning));
        }
        self.barriers.raise(&mut self.discs, tuning);
        self.meet_walls(crowd, layout, tracer);
    }

    /// The same, and keeps the motions until every band has read the old ones.
    pub fn run_in_band(&mut self, crowd: CrowdInMotion, layout: &HordeLayout) {
        self.run(crowd, layout, None);
        let mut outcomes = std::mem::take(&mut self.outcomes);
        outcomes.clear();
        self.give_motions(layout, |index, motion| outcomes.push((index as u32, motion)));
        self.outcomes = outcomes;
    }

    pub fn hand_over(&self, substep: u32, motions: &mut [UnitMotion]) {
        for &(index, motion) in &self.outcomes {
            motions[index as usize].extend(substep, motion);
        }
    }

    fn gather(&mut self, crowd: CrowdInMotion, layout: &HordeLayout) {
        let motions = (0..crowd.units.len()).map(|index| (index as u32, crowd.motion(index)));
        let present =
            motions.filter(|(_, motion)| !motion.is_at_exit && self.band.needs(motion.end));
        self.discs.sort(present.map(|(index, motion)| (index, motion.end)));
        self.discs.embody(|index, position| body_of(&crowd.units[index], position, layout));
        steer(&mut self.discs.bodies, &self.discs.positions, crowd.fields, layout);
        self.discs.link(&layout.tuning);
    }

    fn integrate(&mut self, tracer: &mut Option<&mut Tracer>) {
        let SortedDiscs { positions, bodies, intents, .. } = &mut self.discs;
        let DiscIntents { headings, throttles, .. } = intents;
        let steered = bodies.iter().zip(headings.iter().zip(&*throttles));
        for (position, (body, (&heading, throttle))) in positions.iter_mut().zip(steered) {
            *position += heading * (body.stride * throttle);
        }
        if let Some((tracer, own)) = self.traced(tracer) {
            let (body, intents) = (self.discs.bodies[own], &self.discs.intents);
            let (heading, throttle) = (intents.headings[own], intents.throttles[own]);
            tracer.note(Stage::Flow, body.heading * body.stride);
            tracer.note(Stage::Passing, (heading - body.heading) * body.stride);
            tracer.note(Stage::BackPressure, heading * body.stride * (throttle - 1.0));
        }
    }

    fn push(
        &mut self,
        stage: Stage,
        tracer: &mut Option<&mut Tracer>,
        run: impl FnOnce(&mut SortedDiscs, &[f32]),
    ) {
        let traced =
            self.traced(tracer).map(|(tracer, own)| (tracer, own, self.discs.positions[own]));
        run(&mut self.discs, &self.pressures.values);
        if let Some((tracer, own, before)) = traced {
            tracer.note(stage, self.discs.positions[own] - before);
        }
    }

    /// Puts each of the band's own units where walls and barriers let it end the substep.
    #[inline(never)]
    fn meet_walls(
        &mut self,
        crowd: CrowdInMotion,
        layout: &HordeLayout,
        tracer: &mut Option<&mut Tracer>,
    ) {
        let mut traced = self.traced(tracer);
        let mut positions = std::mem::take(&mut self.discs.positions);
        let moves = self.discs.starts().iter().zip(&mut positions);
        for (own, (body, (&start, moved))) in self.discs.bodies.iter().zip(moves).enumerate() {
            let may_be_held = may_meet_wall(body, *moved - start) || self.barriers.has_any(own);
            if !(may_be_held && self.band.owns(start)) {
                continue;
            }
            let deflection = self.barriers.deflection(own, *moved - start);
            let position = deflection.map_or(*moved, |shift| *moved + shift);
            let WallSteps { put_back, pushed, held, clear } =
                hold_out_of_walls(body, start, position, layout);
            let share = self.barriers.share_before_stop(own, clear - start);
            let end = share
                .map_or(clear, |share| project(start, start.lerp(clear, share), &layout.arena));
            for [from, to] in [[position, put_back], [held, clear]] {
                if from != to && self.projections.len() < crowd.units.len() {
                    self.projections.push([from, to]);
                }
            }
            if let Some((tracer, _)) = traced.as_mut().filter(|traced| traced.1 == own) {
                tracer.note(Stage::WallPush, pushed - put_back);
                tracer.note(Stage::Projection, (put_back - position) + (clear - pushed));
                tracer.note(Stage::HardSeparation, (position - *moved) + (end - clear));
            }
            *moved = end;
        }
        self.discs.positions = positions;
    }

    /// Gives `keep` the index of each of the band's own units, and its motion in this substep.
    #[inline(never)]
    pub fn give_motions(&self, layout: &HordeLayout, mut keep: impl FnMut(usize, UnitMotion)) {
        let SortedDiscs { bodies, intents, positions, .. } = &self.discs;
        let (starts, count) = (self.discs.starts(), self.discs.starts().len());
        let (bodies, ends, pressures) =
            (&bodies[..count], &positions[..count], &self.pressures.values[..count]);
        let (leaders, obstacles) = (&intents.leaders[..count], &intents.obstacles[..count]);
        let (companies, indices) = (&intents.companies[..count], &self.discs.labels()[..count]);
        for own in 0..count {
            if !self.band.owns(starts[own]) {
                continue;
            }
            let (body, end) = (&bodies[own], ends[own]);
            let motion = UnitMotion {
                end,
                is_at_exit: layout.groups[body.group.index()].is_at_exit(end) && !body.is_frozen,
                // Adding 0 turns -0 into 0.
                advance: 0.0 + (end - starts[own]).dot(body.heading),
                free_advance: body.stride,
                cost: body.cost,
                pressure: pressures[own],
                company: companies[own],
                leader: leaders[own],
                obstacle: obstacles[own],
            };
            keep(indices[own] as usize, motion);
        }
    }

    fn traced<'a>(&self, tracer: &'a mut Option<&mut Tracer>) -> Option<(&'a mut Tracer, usize)> {
        let tracer = tracer.as_deref_mut()?;
        let own = self.discs.bodies.iter().position(|body| body.id == tracer.unit)?;
        Some((tracer, own))
    }
}
