use std::ops::{Add, Sub};

use glam::DVec2;

/// A point in a level that may have height. Distances and directions are measured in plan, as agents
/// walk them. Two points that are one above the other are told apart by asking the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    /// As seen from above.
    pub plan: DVec2,
    /// In the same unit. It is 0 on a flat level.
    pub height: f64,
}

impl Position {
    pub const fn new(plan: DVec2, height: f64) -> Self {
        Self { plan, height }
    }

    pub const fn flat(plan: DVec2) -> Self {
        Self::new(plan, 0.0)
    }

    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        self.plan.distance(other.plan)
    }

    /// How far apart the two are in height.
    #[inline]
    pub fn height_gap(self, other: Self) -> f64 {
        (self.height - other.height).abs()
    }

    /// The straight distance, height included.
    #[inline]
    pub fn distance_in_space(self, other: Self) -> f64 {
        self.plan.extend(self.height).distance(other.plan.extend(other.height))
    }

    /// The distance with the height counted three times, so that two floors are far apart and two steps
    /// of a stair are not.
    pub fn separation(self, other: Self) -> f64 {
        self.distance(other).hypot(3.0 * self.height_gap(other))
    }

    #[inline]
    pub fn lerp(self, other: Self, share: f64) -> Self {
        Self::new(
            self.plan + (other.plan - self.plan) * share,
            self.height + (other.height - self.height) * share,
        )
    }

    pub fn midpoint(self, other: Self) -> Self {
        self.lerp(other, 0.5)
    }
}

impl Sub for Position {
    type Output = DVec2;

    #[inline]
    fn sub(self, other: Self) -> DVec2 {
        self.plan - other.plan
    }
}

impl Add<DVec2> for Position {
    type Output = Self;

    #[inline]
    fn add(self, offset: DVec2) -> Self {
        Self::new(self.plan + offset, self.height)
    }
}
