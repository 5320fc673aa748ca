use glam::Vec2;

/// Adding this to a number below 4 leaves the number, in units of 2⁻²⁰, in the low bits of the sum.
const ROUNDER: f32 = 12.0;
const UNIT: f32 = 1.0 / (1 << 20) as f32;
const LARGEST: f32 = 3.9;

/// A sum of short vectors in fixed point, so that the order of its terms cannot change it.
#[derive(Clone, Copy, Default)]
pub(crate) struct FixedSum([i64; 2]);

impl FixedSum {
    /// Terms are clamped to just under 4 a component.
    #[inline]
    pub fn add(&mut self, term: Vec2) {
        let shifted = term.max(Vec2::splat(-LARGEST)).min(Vec2::splat(LARGEST)) + ROUNDER;
        self.0[0] += i64::from(shifted.x.to_bits()) - i64::from(ROUNDER.to_bits());
        self.0[1] += i64::from(shifted.y.to_bits()) - i64::from(ROUNDER.to_bits());
    }

    #[inline]
    pub fn total(self) -> Vec2 {
        Vec2::new(self.0[0] as f32, self.0[1] as f32) * UNIT
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_total_is_right_and_the_same_in_any_order() {
        let terms: Vec<_> = (1..200).map(|n| Vec2::new(1.0 / n as f32, -0.01 * n as f32)).collect();
        let total = |terms: &mut dyn Iterator<Item = &Vec2>| {
            let mut sum = FixedSum::default();
            terms.for_each(|&term| sum.add(term));
            sum.total()
        };
        assert_eq!(total(&mut terms.iter()), total(&mut terms.iter().rev()));
        assert!(total(&mut terms.iter()).distance(terms.iter().sum()) < 1e-3);
    }
}
