use std::hint::select_unpredictable;

use crate::sim::AgentId;

/// The nearest of the units offered. It has the distance's bits above the id, so that one
/// comparison finds the least and breaks its ties.
#[derive(Clone, Copy)]
pub(super) struct Nearest(u64);

impl Nearest {
    pub const NOBODY: Self = Self(u64::MAX);

    /// Offers a unit at a distance that is not negative. One at a distance of NaN does not count.
    #[inline(always)]
    pub fn offer(&mut self, distance: f32, id: AgentId) {
        self.0 = self.0.min(u64::from(distance.to_bits()) << 32 | u64::from(id.0));
    }

    /// Offers a unit if it counts. That takes no branch.
    #[inline]
    pub fn offer_if(&mut self, counts: bool, distance: f32, id: AgentId) {
        self.offer(f32::from_bits(distance.to_bits() | u32::from(counts).wrapping_sub(1)), id);
    }

    /// Like [`Self::take_within`], but gives the limit if nobody is nearer. That takes no branch.
    #[inline]
    pub fn take_or(&mut self, limit: f32) -> (f32, Option<AgentId>) {
        let Self(key) = std::mem::replace(self, Self::NOBODY);
        let bits = (key >> 32) as u32;
        let unit = select_unpredictable(bits < limit.to_bits(), Some(AgentId(key as u32)), None);
        (f32::from_bits(bits.min(limit.to_bits())), unit)
    }

    /// The distance and the unit, if it is nearer than a limit. Nobody is left in its place.
    #[inline]
    pub fn take_within(&mut self, limit: f32) -> Option<(f32, AgentId)> {
        let Self(key) = std::mem::replace(self, Self::NOBODY);
        // Nobody's distance reads as NaN, which is under no limit.
        let distance = f32::from_bits((key >> 32) as u32);
        (distance < limit).then_some((distance, AgentId(key as u32)))
    }
}
