//! How a distance field lies round a cell, in one byte, so that a tick need not read distances.

use std::ops::{BitAnd, BitOr, Not};

use crate::geometry::Direction;

/// The side that the low two bits give. Unlike indexing `Direction::ALL`, this compiles to no load.
#[inline]
pub(crate) fn side_numbered(bits: usize) -> Direction {
    match bits & 3 {
        0 => Direction::West,
        1 => Direction::North,
        2 => Direction::South,
        _ => Direction::East,
    }
}

/// A set of a cell's sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sides(u8);

impl Sides {
    pub const NONE: Self = Self(0);
    const ALL: Self = Self(0b1111);

    #[inline(always)]
    pub fn such_that(holds: impl Fn(Direction) -> bool) -> Self {
        let bit = |side: Direction| u8::from(holds(side)) << side as u8;
        let [west, north, south, east] = Direction::ALL;
        Self(bit(west) | bit(north) | bit(south) | bit(east))
    }

    /// The sets in the low and the high half of a byte.
    #[inline]
    pub fn unpack(bits: u8) -> (Self, Self) {
        (Self(bits) & Self::ALL, Self(bits >> 4))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline]
    pub fn contains(self, side: Direction) -> bool {
        self.0 >> side as u8 & 1 == 1
    }

    #[inline]
    pub fn without(self, side: Direction) -> Self {
        Self(self.0 & !(1 << side as u8))
    }

    /// The first in cell order.
    #[inline]
    pub fn first(self) -> Option<Direction> {
        (!self.is_empty()).then(|| side_numbered(self.0.trailing_zeros() as usize))
    }

    /// Lists the sides in cell order.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Direction> {
        std::iter::from_fn(move || self.first().inspect(|_| self.0 &= self.0 - 1))
    }
}

impl BitAnd for Sides {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Sides {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Sides {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ Self::ALL.0)
    }
}

/// The sides that lead no farther from an exit, under those that lead no nearer. A level side is
/// in both sets and a wall in neither.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slopes(u8);

impl Slopes {
    /// The slopes of a wall, and of floor from which no exit can be reached.
    pub const NONE: Self = Self(0);

    pub const COUNT: usize = 256;

    /// Lists every value, in the order of their indices.
    pub fn all() -> [Self; Self::COUNT] {
        std::array::from_fn(|index| Self(index as u8))
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub fn new(no_farther: Sides, no_nearer: Sides) -> Self {
        Self(no_farther.0 | no_nearer.0 << 4)
    }

    /// The same with a wall on one side.
    pub fn without(self, side: Direction) -> Self {
        Self::new(self.no_farther().without(side), self.no_nearer().without(side))
    }

    #[inline]
    fn no_farther(self) -> Sides {
        Sides::unpack(self.0).0
    }

    #[inline]
    fn no_nearer(self) -> Sides {
        Sides::unpack(self.0).1
    }

    #[inline]
    pub fn downhill(self) -> Sides {
        self.no_farther() & !self.no_nearer()
    }

    #[inline]
    pub fn level(self) -> Sides {
        self.no_farther() & self.no_nearer()
    }

    #[inline]
    pub fn open(self) -> Sides {
        self.no_farther() | self.no_nearer()
    }

    #[inline]
    pub fn rising_at_most(self, rise: i8) -> Sides {
        [Sides::NONE, self.downhill(), self.no_farther(), self.open()]
            [(rise.clamp(-2, 1) + 2) as usize]
    }

    /// What a step to an open side adds to the distance: -1, 0 or 1.
    #[inline]
    pub fn rise(self, side: Direction) -> i8 {
        i8::from(self.no_nearer().contains(side)) - i8::from(self.no_farther().contains(side))
    }
}
