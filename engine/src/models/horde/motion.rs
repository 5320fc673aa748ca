use std::sync::Arc;

use glam::Vec2;

use super::state::Unit;
use crate::models::avoidance::Company;
use crate::models::routing::{Router, TravelField};
use crate::sim::{AgentId, AgentRole};

/// One unit's move over a whole tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct UnitMotion {
    pub end: Vec2,
    /// A unit stops at its exit, or a long tick could carry it past.
    pub is_at_exit: bool,
    /// Its advance along the flow, and what that would have been with nothing in its way.
    pub advance: f32,
    pub free_advance: f32,
    /// How far it has to go at the start of the last substep.
    pub cost: f32,
    /// The pressure on it at the start of the tick.
    pub pressure: f32,
    pub company: Company,
    pub leader: Option<AgentId>,
    pub obstacle: Option<AgentId>,
}

impl UnitMotion {
    /// A unit's motion before the first substep.
    #[inline]
    pub fn none(unit: &Unit) -> Self {
        Self {
            end: unit.position,
            is_at_exit: unit.role == AgentRole::Leaver,
            advance: 0.0,
            free_advance: 0.0,
            cost: 0.0,
            pressure: 0.0,
            leader: None,
            company: Company::default(),
            obstacle: None,
        }
    }

    /// Adds the motion of the substep with this number. The first replaces what was there.
    #[inline(always)]
    pub fn extend(&mut self, substep: u32, next: Self) {
        *self = match substep {
            0 => next,
            _ => Self {
                advance: self.advance + next.advance,
                free_advance: self.free_advance + next.free_advance,
                pressure: if self.free_advance == 0.0 { next.pressure } else { self.pressure },
                leader: next.leader.or(self.leader),
                obstacle: next.obstacle.or(self.obstacle),
                ..next
            },
        };
    }
}

/// The crowd as a substep finds it.
#[derive(Clone, Copy)]
pub(super) struct CrowdInMotion<'a> {
    pub units: &'a [Unit],
    /// Each group's field in force, under spread steering.
    pub fields: &'a [Arc<TravelField>],
    /// The first substep needs none, which keeps their setting up off the one thread.
    motions: Option<&'a [UnitMotion]>,
}

impl<'a> CrowdInMotion<'a> {
    pub fn at_rest(units: &'a [Unit], router: &'a Router) -> Self {
        Self { units, fields: router.fields(), motions: None }
    }

    pub fn before(self, substep: u32, motions: &'a [UnitMotion]) -> Self {
        Self { motions: (substep > 0).then_some(motions), ..self }
    }

    #[inline]
    pub fn motion(&self, index: usize) -> UnitMotion {
        self.motions.map_or_else(|| UnitMotion::none(&self.units[index]), |motions| motions[index])
    }
}
