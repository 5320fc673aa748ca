use std::ops::{Add, Mul, Neg, Sub};

use bytemuck::cast;
use glam::Vec2;
use wide::f32x4;

use super::cell::ROUNDER;

/// How many numbers one instruction takes on every processor that we build for.
pub(crate) const LANES: usize = 4;

/// Four vectors side by side. Each operation rounds exactly as that of a [`Vec2`] does.
#[derive(Clone, Copy, Default)]
pub(crate) struct Vec2x4 {
    pub x: f32x4,
    pub y: f32x4,
}

impl Vec2x4 {
    #[inline(always)]
    pub fn new([a, b, c, d]: [Vec2; LANES]) -> Self {
        let load = |vector: Vec2| f32x4::from_array([vector.x, vector.y, 0.0, 0.0]);
        let (even, odd) = (load(a).interleave_low(load(c)), load(b).interleave_low(load(d)));
        Self { x: even.interleave_low(odd), y: even.interleave_high(odd) }
    }

    /// The same for vectors that lie side by side in memory, which takes fewer instructions.
    #[inline(always)]
    pub fn consecutive(vectors: &[Vec2; LANES]) -> Self {
        let [low, high]: [f32x4; 2] = cast(*vectors);
        let (even, odd) = (low.interleave_low(high), low.interleave_high(high));
        Self { x: even.interleave_low(odd), y: even.interleave_high(odd) }
    }

    #[inline(always)]
    pub fn splat(vector: Vec2) -> Self {
        Self { x: f32x4::splat(vector.x), y: f32x4::splat(vector.y) }
    }

    #[inline(always)]
    pub fn to_array(self) -> [Vec2; LANES] {
        cast([self.x.interleave_low(self.y), self.x.interleave_high(self.y)])
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x.as_array()[lane], self.y.as_array()[lane])
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, vector: Vec2) {
        (self.x.as_mut_array()[lane], self.y.as_mut_array()[lane]) = vector.into();
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(f32x4) -> f32x4) -> Self {
        Self { x: change(self.x), y: change(self.y) }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x4 {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn perp_dot(self, other: Self) -> f32x4 {
        self.x * other.y - self.y * other.x
    }

    #[inline(always)]
    pub fn length_squared(self) -> f32x4 {
        self.dot(self)
    }

    #[inline(always)]
    pub fn rotate(self, other: Self) -> Self {
        Self { x: self.x * other.x - self.y * other.y, y: self.y * other.x + self.x * other.y }
    }

    #[inline(always)]
    pub fn clamp_length_max(self, most: f32) -> Self {
        let is_over = self.length_squared().simd_gt(most * most);
        if is_over.none() {
            return self;
        }
        let length = self.length_squared().sqrt();
        self.map(|part| is_over.select(part / length * most, part))
    }

    /// Rounds down. It is exact within four million cells, as [`cell_at`](super::cell_at) is.
    #[inline(always)]
    pub fn floor(self) -> Self {
        self.map(|value| {
            let nearest = value + ROUNDER - ROUNDER;
            nearest - (nearest.simd_gt(value) & f32x4::ONE)
        })
    }

    /// For whole columns and rows, their indices in a table of this width. Any that lies outside the
    /// last column or row, or before the first, counts as in it.
    #[inline(always)]
    pub fn indices(self, width: u32, last: Vec2) -> [u32; LANES] {
        let whole = |value: f32x4, last: f32| {
            let within = (value & value.simd_gt(0.0)).fast_min(last.into());
            (within + ROUNDER).to_bits() - ROUNDER.to_bits()
        };
        (whole(self.y, last.y) * width + whole(self.x, last.x)).to_array()
    }
}

/// A value for each lane. Unlike `array::from_fn`, this is sure to be unrolled.
#[inline(always)]
pub(crate) fn lanes<T>(mut value: impl FnMut(usize) -> T) -> [T; LANES] {
    [value(0), value(1), value(2), value(3)]
}

impl Add for Vec2x4 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vec2x4 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Neg for Vec2x4 {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        self.map(Neg::neg)
    }
}

impl Mul<f32x4> for Vec2x4 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factors: f32x4) -> Self {
        self.map(|part| part * factors)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Random;

    #[test]
    fn each_lane_is_exactly_what_one_vector_gives() {
        let mut random = Random::new(1, 0);
        for _ in 0..2000 {
            let mut part = || (random.below(4001) as f32 - 2000.0) / 500.0;
            let [a, b] = [(); 2].map(|()| lanes(|_| Vec2::new(part(), part())));
            let (four, others) = (Vec2x4::new(a), Vec2x4::new(b));
            assert_eq!(four.dot(others).to_array(), lanes(|at| a[at].dot(b[at])));
            assert_eq!(four.perp_dot(others).to_array(), lanes(|at| a[at].perp_dot(b[at])));
            assert_eq!(four.rotate(others).to_array(), lanes(|at| a[at].rotate(b[at])));
            assert_eq!(four.clamp_length_max(3.3).to_array(), a.map(|a| a.clamp_length_max(3.3)));
            assert_eq!(four.floor().to_array(), a.map(Vec2::floor));
            let index =
                |a: Vec2| a.floor().clamp(Vec2::ZERO, Vec2::new(2.0, 1.0)).dot(Vec2::new(1.0, 7.0));
            assert_eq!(four.floor().indices(7, Vec2::new(2.0, 1.0)), a.map(|a| index(a) as u32));
        }
    }
}
