//! One substep, as its list of stages.

use glam::Vec2;

use super::Stage;
use super::bands::HordeBand;
use super::layout::Layout;
use super::motion::{CrowdInMotion, Motion};
use super::pressure::{measure_pressure, pressure_push};
use super::projection::project;
use super::steering::steer;
use super::walls::{WallSteps, hold_out_of_walls};
use crate::models::avoidance::{
    Barriers, SortedDiscs, Tuning, avoid_others, hard_separation, soft_separation, squeeze_past,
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
    barriers: Barriers,
    /// The motions of the band's own units up to the end of this substep, with their indices.
    outcomes: Vec<(u32, Motion)>,
    /// This tick's projections, from and to: as many as there are units at most.
    pub projections: Vec<[Vec2; 2]>,
}

impl Substep {
    pub fn new(layout: &Layout, capacity: usize) -> Self {
        Self {
            band: HordeBand::WHOLE,
            discs: SortedDiscs::new(layout.tuning.range(), capacity),
            barriers: Barriers::new(&layout.tuning, capacity),
            outcomes: Vec::with_capacity(capacity),
            projections: Vec::with_capacity(capacity),
        }
    }

    /// Takes the units on from where their motions have got to.
    pub fn run(&mut self, crowd: CrowdInMotion, layout: &Layout, mut tracer: Option<&mut Tracer>) {
        let (tuning, tracer) = (&layout.tuning, &mut tracer);
        self.gather(crowd, layout);
        if layout.rules.has_two_way_legs {
            squeeze_past(&mut self.discs, &layout.rules, tuning, |index| crowd.units[index].delay);
        }
        avoid_others(&mut self.discs, tuning, &layout.arena);
        measure_pressure(&mut self.discs);
        self.integrate(tracer);
        self.push(Stage::Pressure, pressure_push, tuning, tracer);
        self.push(Stage::SoftSeparation, soft_separation, tuning, tracer);
        for _ in 0..tuning.hard_passes {
            self.push(Stage::HardSeparation, hard_separation, tuning, tracer);
        }
        self.barriers.raise(&mut self.discs, tuning);
        self.meet_walls(crowd, layout, tracer);
    }

    pub fn hand_over(&self, motions: &mut [Motion]) {
        self.outcomes.iter().for_each(|&(index, motion)| motions[index as usize] = motion);
    }

    fn gather(&mut self, crowd: CrowdInMotion, layout: &Layout) {
        let motions = (0..crowd.units.len()).map(|index| (index as u32, crowd.motion(index)));
        let present =
            motions.filter(|(_, motion)| !motion.is_at_exit && self.band.needs(motion.end));
        self.discs.sort(present.map(|(index, motion)| (index, motion.end)));
        self.discs
            .link(|index, position| steer(&crowd.units[index], position, crowd.fields, layout));
    }

    fn integrate(&mut self, tracer: &mut Option<&mut Tracer>) {
        let SortedDiscs { positions, bodies, intents, .. } = &mut self.discs;
        for ((position, body), intent) in positions.iter_mut().zip(&*bodies).zip(&*intents) {
            *position += intent.heading * (body.stride * intent.throttle);
        }
        if let Some((tracer, own)) = self.traced(tracer) {
            let (body, intent) = (self.discs.bodies[own], self.discs.intents[own]);
            tracer.note(Stage::Flow, body.heading * body.stride);
            tracer.note(Stage::Passing, (intent.heading - body.heading) * body.stride);
            tracer
                .note(Stage::BackPressure, intent.heading * body.stride * (intent.throttle - 1.0));
        }
    }

    fn push(
        &mut self,
        stage: Stage,
        run: fn(&mut SortedDiscs, &Tuning),
        tuning: &Tuning,
        tracer: &mut Option<&mut Tracer>,
    ) {
        let traced =
            self.traced(tracer).map(|(tracer, own)| (tracer, own, self.discs.positions[own]));
        run(&mut self.discs, tuning);
        if let Some((tracer, own, before)) = traced {
            tracer.note(stage, self.discs.positions[own] - before);
        }
    }

    fn meet_walls(
        &mut self,
        crowd: CrowdInMotion,
        layout: &Layout,
        tracer: &mut Option<&mut Tracer>,
    ) {
        let SortedDiscs { bodies, intents, positions, .. } = &self.discs;
        let (indices, starts) = (self.discs.labels(), self.discs.starts());
        let mut traced = self.traced(tracer);
        self.outcomes.clear();
        for own in (0..starts.len()).filter(|&own| self.band.owns(starts[own])) {
            let (body, start) = (&bodies[own], starts[own]);
            let deflection = self.barriers.deflection(own, positions[own] - start);
            let position = deflection.map_or(positions[own], |shift| positions[own] + shift);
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
                tracer.note(Stage::HardSeparation, (position - positions[own]) + (end - clear));
            }
            let motion =
                crowd.motion(indices[own] as usize).continued(end, body, &intents[own], layout);
            self.outcomes.push((indices[own], motion));
        }
    }

    fn traced<'a>(&self, tracer: &'a mut Option<&mut Tracer>) -> Option<(&'a mut Tracer, usize)> {
        let tracer = tracer.as_deref_mut()?;
        let own = self.discs.bodies.iter().position(|body| body.id == tracer.unit)?;
        Some((tracer, own))
    }
}
