use crate::fields::side_numbered;
use crate::geometry::Direction;

/// Up to 31 steps in one word: two bits each, the next one lowest, under a marker bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PackedSteps(u64);

impl PackedSteps {
    pub const EMPTY: Self = Self(1);

    pub fn single(direction: Direction) -> Self {
        Self::EMPTY.after(direction)
    }

    /// This route with one more step in front.
    pub fn after(self, direction: Direction) -> Self {
        Self(self.0 << 2 | direction as u64)
    }

    pub fn first(self) -> Option<Direction> {
        (self != Self::EMPTY).then(|| side_numbered(self.0 as usize))
    }

    pub fn rest(self) -> Self {
        Self((self.0 >> 2).max(1))
    }

    pub fn steps(self) -> impl Iterator<Item = Direction> {
        std::iter::successors(Some(self), |route| Some(route.rest())).map_while(Self::first)
    }

    pub fn bits(self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::Number;

    #[test]
    fn the_longest_detour_allowed_fits() {
        let longest = Number::DetourRadius.spec().max as usize;
        let steps: Vec<_> = Direction::ALL.into_iter().cycle().take(longest).collect();
        let route = steps.iter().rev().fold(PackedSteps::EMPTY, |route, &step| route.after(step));
        assert_eq!(route.steps().collect::<Vec<_>>(), steps);
    }
}
