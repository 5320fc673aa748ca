//! What keeps a crowd of discs from locking up for good.
//!
//! Discs of opposing groups can wedge each other in a doorway, and a wall can hold off a large unit
//! as hard as the flow draws it on. So a unit that has got nowhere for a while starts to squeeze.

use crate::geometry::StableHasher;

/// A unit must get this many cells nearer than it has ever been to count as getting somewhere.
const GAIN: f32 = 0.25;

/// What a large unit's radius shrinks to: small enough to file through any gap.
pub(crate) const SQUEEZED_AMONG_UNITS: f32 = 0.5;
pub(crate) const SQUEEZED_AT_WALLS: f32 = 0.3;

#[inline]
pub(crate) fn squeezed(radius: f32, least: f32, squeeze: f32) -> f32 {
    radius - (radius - least).max(0.0) * squeeze
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Patience {
    best_cost: f32,
    stuck_ms: u32,
}

impl Patience {
    pub const FRESH: Self = Self { best_cost: f32::INFINITY, stuck_ms: 0 };

    /// Records a tick that left the unit with this far to go.
    #[inline]
    pub fn note(&mut self, cost: f32, tick_ms: u32) {
        if cost < self.best_cost - GAIN {
            *self = Self { best_cost: cost, stuck_ms: 0 };
        } else {
            self.stuck_ms = self.stuck_ms.saturating_add(tick_ms);
        }
    }

    /// 0 until its patience has run out, then rising to 1 over as long again. With no limit, 0.
    #[inline]
    pub fn squeeze(&self, limit_ms: f32) -> f32 {
        if limit_ms > 0.0 { (self.stuck_ms as f32 / limit_ms - 1.0).clamp(0.0, 1.0) } else { 0.0 }
    }

    pub fn hash_into(&self, hasher: &mut StableHasher) {
        hasher.add(self.best_cost.to_bits());
        hasher.add(self.stuck_ms);
    }
}
