use std::ops::{AddAssign, SubAssign};

use glam::{DVec2, Vec2};

/// Adding this to a number below 4 rounds it to a multiple of 2⁻²⁰.
const ROUNDER: f32 = 12.0;
const LARGEST: f32 = 3.9;

/// A sum of short vectors in fixed point, so that the order of its terms cannot change it.
///
/// Doubles hold such multiples and their sums exactly, and convert more cheaply than integers.
#[derive(Clone, Copy, Default)]
pub(crate) struct FixedSum(DVec2);

impl FixedSum {
    /// One term, clamped to just under 4 a component. The opposite term rounds to the opposite.
    #[inline]
    pub fn of(term: Vec2) -> Self {
        let clamped = term.max(Vec2::splat(-LARGEST)).min(Vec2::splat(LARGEST));
        Self((clamped + ROUNDER - ROUNDER).as_dvec2())
    }

    /// This term times a share with only a few binary digits, which stays exact.
    #[inline]
    pub fn times(self, share: f32) -> Self {
        Self(self.0 * f64::from(share))
    }

    /// The total, which leaves the sum at zero.
    #[inline]
    pub fn take(&mut self) -> Vec2 {
        std::mem::take(self).0.as_vec2()
    }
}

impl AddAssign for FixedSum {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl SubAssign for FixedSum {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}

/// 0 for anything that is not positive, NaN included. Unlike `max`, this is one instruction.
#[inline]
pub(crate) fn positive_part(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_total_is_right_and_the_same_in_any_order() {
        let terms: Vec<_> = (1..200).map(|n| Vec2::new(1.0 / n as f32, -0.01 * n as f32)).collect();
        let total = |terms: &mut dyn Iterator<Item = &Vec2>| {
            let mut sum = FixedSum::default();
            terms.for_each(|&term| sum += FixedSum::of(term));
            sum.take()
        };
        assert_eq!(total(&mut terms.iter()), total(&mut terms.iter().rev()));
        assert!(total(&mut terms.iter()).distance(terms.iter().sum()) < 1e-3);
    }
}
