//! Which of a 3D recording's `y` and `z` lies along the ground.

use jamscope_engine::recording::Reach;

/// An axis is the height if agents use the other this many times as much.
const STEEPEST: f64 = 4.0;
/// At this ratio of extents, it does not matter how much the agents move along either.
const FLAT: f64 = 10.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Height {
    Y,
    Z,
    Unclear,
}

impl Height {
    /// Both are of the same rows, with `y` and with `z` for their second coordinate.
    pub fn of(by_y: Reach, by_z: Reach) -> Self {
        let extents = [by_y, by_z].map(|reach| reach.extent.y);
        // On several storeys, each agent keeps its own height.
        let travels = [by_y, by_z].map(|reach| reach.travel.y);
        let lesser = |[y, z]: [f64; 2], ratio: f64| {
            (z * ratio <= y).then_some(Self::Z).or((y * ratio < z).then_some(Self::Y))
        };
        let by_travel = || lesser(travels, STEEPEST).filter(|_| travels != [0.0; 2]);
        lesser(extents, FLAT)
            .or_else(by_travel)
            .or(lesser(extents, STEEPEST))
            .unwrap_or(Self::Unclear)
    }
}
