//! One substep, as its list of stages.

use glam::Vec2;

use super::{
    Stage,
    layout::Layout,
    pressure::{pressure, pressure_push},
    state::Unit,
    walls::{WallCourse, hold_out_of_walls},
};
use crate::{
    sim::{AgentId, Role},
    spatial::{
        Body, Intent, Neighbours, SQUEEZED_AMONG_UNITS, SpatialHash, Throng, hard_separation,
        soft_separation, squeezed, swerve, throttle,
    },
};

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
    courses: Vec<WallCourse>,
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
            courses: Vec::with_capacity(capacity),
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
        self.neighbours
            .map_into(&mut self.bodies, |own, _| steered(unit(own), self.starts[own], layout));
    }

    pub fn run(&mut self, layout: &Layout, mut tracer: Option<&mut Tracer>) {
        let (tuning, tracer) = (&layout.tuning, &mut tracer);
        self.look_around(layout);
        self.integrate(tracer);
        self.push(Stage::Pressure, tracer, |throng, own, near| {
            pressure_push(throng, own, near, tuning)
        });
        self.push(Stage::SoftSeparation, tracer, |throng, own, near| {
            soft_separation(throng, own, near, tuning)
        });
        for _ in 0..tuning.hard_passes {
            self.push(Stage::HardSeparation, tracer, |throng, own, near| {
                hard_separation(throng, own, near, tuning)
            });
        }
        self.meet_walls(layout, tracer);
    }

    fn look_around(&mut self, layout: &Layout) {
        let throng = &Throng { bodies: &self.bodies, positions: &self.positions, intents: &[] };
        self.neighbours.map_into(&mut self.intents, |own, near| {
            let (heading, obstacle) = swerve(throng, own, near, &layout.tuning);
            let (throttle, leader) = throttle(throng, own, heading, near, &layout.tuning);
            Intent { heading, throttle, leader, obstacle, pressure: pressure(throng, own, near) }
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

    /// Runs a stage. Every unit reads the old positions, so neither order nor threads can matter.
    fn push(
        &mut self,
        stage: Stage,
        tracer: &mut Option<&mut Tracer>,
        shift: impl Fn(&Throng, usize, &[u32]) -> Vec2 + Sync,
    ) {
        std::mem::swap(&mut self.positions, &mut self.previous);
        let throng =
            &Throng { bodies: &self.bodies, positions: &self.previous, intents: &self.intents };
        self.neighbours.map_into(&mut self.positions, |own, near| {
            throng.positions[own]
                + if throng.bodies[own].is_frozen { Vec2::ZERO } else { shift(throng, own, near) }
        });
        if let Some((tracer, own)) = self.traced(tracer) {
            tracer.shifts[stage as usize] += self.positions[own] - self.previous[own];
        }
    }

    fn meet_walls(&mut self, layout: &Layout, tracer: &mut Option<&mut Tracer>) {
        self.neighbours.map_into(&mut self.courses, |own, _| {
            hold_out_of_walls(&self.bodies[own], self.starts[own], self.positions[own], layout)
        });
        if let Some((tracer, own)) = self.traced(tracer) {
            let WallCourse { put_back, pushed, end } = self.courses[own];
            tracer.shifts[Stage::WallPush as usize] += pushed - put_back;
            tracer.shifts[Stage::Projection as usize] +=
                (put_back - self.positions[own]) + (end - pushed);
        }
        for (position, course) in self.positions.iter_mut().zip(&self.courses) {
            for [from, to] in [[*position, course.put_back], [course.pushed, course.end]] {
                if from != to && self.projections.len() < self.courses.len() {
                    self.projections.push([from, to]);
                }
            }
            *position = course.end;
        }
    }

    fn traced<'a>(&self, tracer: &'a mut Option<&mut Tracer>) -> Option<(&'a mut Tracer, usize)> {
        let tracer = tracer.as_deref_mut()?;
        let own = self.bodies.iter().position(|body| body.id == tracer.unit)?;
        Some((tracer, own))
    }
}

/// The first stage: steering by the flow field.
#[inline]
fn steered(unit: &Unit, position: Vec2, layout: &Layout) -> Body {
    let (group, is_frozen) = (&layout.groups[unit.group.index()], unit.role == Role::Frozen);
    let (heading, cost) =
        if is_frozen { (Vec2::ZERO, f32::INFINITY) } else { group.flow.sample(position) };
    let squeeze = unit.squeeze(&layout.tuning);
    Body {
        id: unit.id,
        group: unit.group,
        is_frozen,
        is_alone: false,
        radius: squeezed(group.radius, SQUEEZED_AMONG_UNITS, squeeze),
        stride: group.stride,
        heading,
        cost,
        squeeze,
    }
}
