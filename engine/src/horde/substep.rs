//! One substep, as its list of stages.

use glam::Vec2;

use super::{
    Stage,
    back_pressure::throttle,
    body::{Body, Throng},
    layout::Layout,
    passing::swerve,
    pressure::{pressure, pressure_push},
    projection::project,
    separation::{hard_separation, soft_separation},
    state::Unit,
    wall_push::wall_push,
};
use crate::{
    sim::AgentId,
    spatial::{Neighbours, SpatialHash},
};

/// What a unit makes of its surroundings at the start of a substep.
#[derive(Clone, Copy, Default)]
pub(super) struct Intent {
    /// Its heading after any swerve.
    pub heading: Vec2,
    /// The share of its free speed that back-pressure leaves it.
    pub throttle: f32,
    /// Who it slows down for.
    pub leader: Option<AgentId>,
    /// Who it swerves round.
    pub obstacle: Option<AgentId>,
}

/// Adds up what each stage does to one unit.
pub(super) struct Tracer {
    pub unit: AgentId,
    pub shifts: [Vec2; Stage::ALL.len()],
}

/// A substep's buffers. All but the hash are in the hash's order, so that neighbours on the map
/// are neighbours in memory.
#[derive(Clone)]
pub(super) struct Substep {
    pub hash: SpatialHash,
    pub neighbours: Neighbours,
    pub bodies: Vec<Body>,
    pub intents: Vec<Intent>,
    pub pressures: Vec<f32>,
    pub starts: Vec<Vec2>,
    pub positions: Vec<Vec2>,
    /// What the latest stage started from.
    previous: Vec<Vec2>,
    /// This tick's projections, from and to: as many as there are units at most.
    pub projections: Vec<[Vec2; 2]>,
}

impl Substep {
    pub fn new(layout: &Layout, capacity: usize) -> Self {
        let range = layout.tuning.range();
        Self {
            hash: SpatialHash::new(range, capacity),
            neighbours: Neighbours::new(range, capacity),
            bodies: Vec::with_capacity(capacity),
            intents: Vec::with_capacity(capacity),
            pressures: Vec::with_capacity(capacity),
            starts: Vec::with_capacity(capacity),
            positions: Vec::with_capacity(capacity),
            previous: Vec::with_capacity(capacity),
            projections: Vec::with_capacity(capacity),
        }
    }

    /// Finds the neighbours of the units that take part, and steers them by the flow.
    pub fn prepare(
        &mut self,
        units: &[Unit],
        position_of: impl Fn(usize) -> Vec2,
        takes_part: impl Fn(usize) -> bool,
        layout: &Layout,
    ) {
        let indices = (0..units.len()).filter(|&index| takes_part(index));
        self.hash.sort(indices.map(|index| (index as u32, position_of(index))));
        self.starts.clear();
        self.starts.extend(self.hash.order().iter().map(|&index| position_of(index as usize)));
        self.positions.clone_from(&self.starts);
        self.neighbours.gather(&self.hash, &self.starts);
        let unit = |own: usize| &units[self.hash.order()[own] as usize];
        self.neighbours.map_into(&mut self.bodies, |own, _| {
            Body::steered(unit(own), self.starts[own], layout)
        });
    }

    pub fn run(&mut self, layout: &Layout, mut tracer: Option<&mut Tracer>) {
        let (tuning, tracer) = (&layout.tuning, &mut tracer);
        self.look_around(layout);
        self.integrate(tracer);

        let pressures = std::mem::take(&mut self.pressures);
        self.push(Stage::Pressure, tracer, |throng, own, near| {
            pressure_push(throng, &pressures, own, near, tuning)
        });
        self.pressures = pressures;
        self.push(Stage::SoftSeparation, tracer, |throng, own, near| {
            soft_separation(throng, own, near, tuning)
        });
        for _ in 0..tuning.hard_passes {
            self.push(Stage::HardSeparation, tracer, |throng, own, near| {
                hard_separation(throng, own, near, tuning)
            });
        }
        self.hold_out_of_walls(layout, tracer);
    }

    fn look_around(&mut self, layout: &Layout) {
        let throng = &Throng { bodies: &self.bodies, positions: &self.positions };
        self.neighbours.map_into(&mut self.pressures, |own, near| pressure(throng, own, near));
        self.neighbours.map_into(&mut self.intents, |own, near| {
            let (heading, obstacle) = swerve(throng, own, near, &layout.tuning);
            let (throttle, leader) = throttle(throng, own, heading, near, &layout.tuning);
            Intent { heading, throttle, leader, obstacle }
        });
    }

    fn integrate(&mut self, tracer: &mut Option<&mut Tracer>) {
        for ((position, body), intent) in
            self.positions.iter_mut().zip(&self.bodies).zip(&self.intents)
        {
            *position += intent.heading * (body.stride * intent.throttle);
        }
        if let Some((tracer, own)) = self.traced(tracer) {
            let (body, intent) = (self.bodies[own], self.intents[own]);
            tracer.shifts[Stage::Flow as usize] += body.heading * body.stride;
            tracer.shifts[Stage::Passing as usize] += (intent.heading - body.heading) * body.stride;
            tracer.shifts[Stage::BackPressure as usize] +=
                intent.heading * body.stride * (intent.throttle - 1.0);
        }
    }

    /// The wall field says nothing inside a wall, so projection comes before its push as well as after.
    fn hold_out_of_walls(&mut self, layout: &Layout, tracer: &mut Option<&mut Tracer>) {
        self.put_back(layout, tracer);
        self.push(Stage::WallPush, tracer, |throng, own, _| {
            wall_push(&throng.bodies[own], throng.positions[own], layout)
        });
        self.put_back(layout, tracer);
    }

    fn put_back(&mut self, layout: &Layout, tracer: &mut Option<&mut Tracer>) {
        let starts = std::mem::take(&mut self.starts);
        self.relocate(Stage::Projection, tracer, |throng, own, _| {
            project(starts[own], throng.positions[own], &layout.arena)
        });
        self.starts = starts;

        let room = self.projections.capacity() - self.projections.len();
        let moves = self.previous.iter().zip(&self.positions).filter(|(from, to)| from != to);
        self.projections.extend(moves.map(|(&from, &to)| [from, to]).take(room));
    }

    fn push(
        &mut self,
        stage: Stage,
        tracer: &mut Option<&mut Tracer>,
        shift: impl Fn(&Throng, usize, &[u32]) -> Vec2 + Sync,
    ) {
        self.relocate(stage, tracer, |throng, own, near| {
            throng.positions[own] + shift(throng, own, near)
        });
    }

    /// Runs a stage. Every unit reads the old positions, so neither order nor threads can matter.
    fn relocate(
        &mut self,
        stage: Stage,
        tracer: &mut Option<&mut Tracer>,
        target: impl Fn(&Throng, usize, &[u32]) -> Vec2 + Sync,
    ) {
        std::mem::swap(&mut self.positions, &mut self.previous);
        let throng = &Throng { bodies: &self.bodies, positions: &self.previous };
        self.neighbours.map_into(&mut self.positions, |own, near| {
            if throng.bodies[own].is_frozen {
                throng.positions[own]
            } else {
                target(throng, own, near)
            }
        });
        if let Some((tracer, own)) = self.traced(tracer) {
            tracer.shifts[stage as usize] += self.positions[own] - self.previous[own];
        }
    }

    fn traced<'a>(&self, tracer: &'a mut Option<&mut Tracer>) -> Option<(&'a mut Tracer, usize)> {
        let tracer = tracer.as_deref_mut()?;
        let own = self.bodies.iter().position(|body| body.id == tracer.unit)?;
        Some((tracer, own))
    }
}
