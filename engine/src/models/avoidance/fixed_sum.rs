use std::ops::{AddAssign, SubAssign};

use bytemuck::cast;
use glam::Vec2;
use wide::{f32x4, f64x2};

use crate::geometry::{LANES, Vec2x4, lanes};

/// Adding this to a number below 4 rounds it to a multiple of 2⁻²⁰.
const ROUNDER: f32 = 12.0;
const LARGEST: f32 = 3.9;

/// A sum of short vectors in fixed point, so that the order of its terms cannot change it.
///
/// Doubles hold such multiples and their sums exactly, and convert more cheaply than integers.
#[derive(Clone, Copy, Default)]
pub(crate) struct FixedSum(f64x2);

impl FixedSum {
    /// What each term is a multiple of.
    pub const PART: f32 = 1.0 / (1 << 20) as f32;

    /// Four numbers from 0 to 1, each rounded as a term is and counted in parts.
    #[inline(always)]
    pub fn in_parts(terms: f32x4) -> [u32; LANES] {
        ((terms + ROUNDER).to_bits() - ROUNDER.to_bits()).to_array()
    }

    /// One term, clamped to just under 4 a component. The opposite term rounds to the opposite.
    #[inline]
    pub fn of(term: Vec2) -> Self {
        let clamped = term.max(Vec2::splat(-LARGEST)).min(Vec2::splat(LARGEST));
        Self::exactly(clamped + ROUNDER - ROUNDER)
    }

    /// The same for four terms, none of which may be NaN.
    #[inline(always)]
    pub fn of_four(terms: Vec2x4) -> [Self; LANES] {
        let (least, most) = (f32x4::splat(-LARGEST), f32x4::splat(LARGEST));
        let terms = terms.map(|part| part.fast_max(least).fast_min(most) + ROUNDER - ROUNDER);
        let halves: [[f32; LANES]; 2] = cast(terms.to_array());
        cast::<_, [f64x2; LANES]>(halves.map(|half| half.map(f64::from))).map(Self)
    }

    #[inline(always)]
    fn exactly(term: Vec2) -> Self {
        Self(f64x2::from_array([term.x.into(), term.y.into()]))
    }

    /// A share of this term, and the rest. With only a few binary digits, a share stays exact.
    #[inline(always)]
    pub fn split(self, share: f32) -> [Self; 2] {
        let part = self.0 * f64::from(share);
        [Self(part), Self(self.0 - part)]
    }

    /// The total, which leaves the sum at zero.
    #[inline(always)]
    pub fn take(&mut self) -> Vec2 {
        let [x, y] = std::mem::take(self).0.to_array();
        Vec2::new(x as f32, y as f32)
    }

    #[inline(always)]
    pub fn take_four(sums: &mut [Self; LANES]) -> Vec2x4 {
        Vec2x4::new(lanes(|lane| sums[lane].take()))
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

/// The same for four values.
#[inline(always)]
pub(crate) fn positive_parts(values: f32x4) -> f32x4 {
    values & values.simd_gt(0.0)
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
