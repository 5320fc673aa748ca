//! How a unit has fared of late. Only spread steering keeps track of it.

use super::positive_part;
use crate::geometry::StableHasher;

/// A loss of less than this share of its speed is what rounding a corner costs, and makes no crowd.
const SLIGHT: f32 = 0.2;
/// The losses from which a unit is held up, and stuck.
const URGENT_FROM: [f32; 2] = [0.7, 0.9];
const AVERAGED_OVER_MS: f32 = 400.0;

/// How firmly a unit insists on any right of way that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Urgency {
    Calm,
    /// It has crawled for about half a second.
    HeldUp,
    /// It has stood for a second with nobody to wait for, so it is the head of a wedge.
    Stuck,
}

/// Who is near a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Company {
    /// Whether anyone is close ahead of it or to either side.
    pub is_near: bool,
    /// Whether it slows down for one of them.
    pub holds_it_back: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Delay {
    /// A running average of the share of its normal speed that it loses.
    loss: f32,
    company: Company,
}

impl Delay {
    /// The weight of one tick in the average.
    pub fn weight_of_tick(tick_ms: u32) -> f32 {
        (tick_ms as f32 / AVERAGED_OVER_MS).min(0.5)
    }

    /// Records a tick in which the unit made some share of its normal speed.
    #[inline]
    pub fn note(&mut self, progress: f32, company: Company, weight: f32) {
        // Steps back count in full, so that one that goes to and fro is stuck too.
        let lost = 3.0 - positive_part(progress + 2.0);
        let loss = self.loss + (lost - self.loss) * weight;
        // Left to decay it would turn subnormal, and those are slow to multiply.
        *self = Self { loss: positive_part(loss - 1e-6), company };
    }

    /// The share of its normal speed that it has lately lost.
    pub fn loss(self) -> f32 {
        self.loss
    }

    /// How much the unit counts towards a crowd, from 0 to 1. One that walks alone must not count,
    /// or it would steer round itself.
    #[inline]
    pub fn crowding(self) -> f32 {
        if self.company.is_near {
            1.0
        } else {
            (positive_part(self.loss - SLIGHT) / (1.0 - SLIGHT)).min(1.0)
        }
    }

    #[inline]
    pub fn urgency(self) -> Urgency {
        let level = usize::from(self.loss > URGENT_FROM[0])
            + usize::from((self.loss > URGENT_FROM[1]) & !self.company.holds_it_back);
        match level {
            0 => Urgency::Calm,
            1 => Urgency::HeldUp,
            _ => Urgency::Stuck,
        }
    }

    pub fn hash_into(self, hasher: &mut StableHasher) {
        hasher.add(self.loss.to_bits());
        hasher.add(u8::from(self.company.is_near) | u8::from(self.company.holds_it_back) << 1);
    }
}
