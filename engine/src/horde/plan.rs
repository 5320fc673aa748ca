use glam::Vec2;

use super::{
    layout::Layout,
    state::Unit,
    substep::{Substep, Tracer},
};
use crate::{
    grid::Cell,
    sim::{AgentId, Role},
    spatial::Neighbours,
};

/// One unit's move over a whole tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Motion {
    pub end: Vec2,
    /// A unit stops at its exit, or a long tick could carry it past.
    pub is_at_exit: bool,
    /// Its advance along the flow, and what that would have been with nothing in its way.
    pub advance: f32,
    pub free_advance: f32,
    /// How far it has to go at the start of the last substep.
    pub cost: f32,
    /// At the start of the tick.
    pub pressure: f32,
    pub leader: Option<AgentId>,
    pub obstacle: Option<AgentId>,
}

/// The moves from this tick to the next, and the buffers that it takes to find them.
#[derive(Clone)]
pub(super) struct Plan {
    pub substep: Substep,
    /// One for each unit, in the same order.
    pub motions: Vec<Motion>,
}

impl Plan {
    pub fn new(layout: &Layout, capacity: usize) -> Self {
        Self { substep: Substep::new(layout, capacity), motions: Vec::with_capacity(capacity) }
    }

    pub fn work_out(&mut self, units: &[Unit], layout: &Layout, mut tracer: Option<&mut Tracer>) {
        self.substep.projections.clear();
        self.motions.clear();
        self.motions.extend(units.iter().map(|unit| Motion {
            end: unit.position,
            is_at_exit: unit.role == Role::Leaver,
            advance: 0.0,
            free_advance: 0.0,
            cost: 0.0,
            pressure: 0.0,
            leader: None,
            obstacle: None,
        }));
        Neighbours::with_threads(units.len(), || {
            for number in 0..layout.tuning.substeps {
                let motions = &self.motions;
                self.substep.prepare(
                    units,
                    |index| motions[index].end,
                    |index| !motions[index].is_at_exit,
                    layout,
                );
                self.substep.run(layout, tracer.as_deref_mut());
                self.collect(number, layout);
            }
        });
    }

    fn collect(&mut self, substep_number: u32, layout: &Layout) {
        let Substep { hash, bodies, intents, starts, positions, .. } = &self.substep;
        for (own, &index) in hash.order().iter().enumerate() {
            let (motion, body, end) =
                (&mut self.motions[index as usize], &bodies[own], positions[own]);
            let cost = layout.groups[body.group.index()].flow.get(Cell::containing(end.into()));
            motion.end = end;
            motion.cost = body.cost;
            motion.is_at_exit = cost == Some(0.0) && !body.is_frozen;
            motion.advance += (end - starts[own]).dot(body.heading);
            motion.free_advance += body.stride;
            motion.leader = intents[own].leader.or(motion.leader);
            motion.obstacle = intents[own].obstacle.or(motion.obstacle);
            if substep_number == 0 {
                motion.pressure = intents[own].pressure;
            }
        }
    }
}
