//! Doors at any angle: the shortest line from wall to wall that a way passes through.

use glam::DVec2;

use crate::geometry::Position;

/// Two walls are on opposite sides of a point if the cosine of the angle between them is below this.
const OPPOSITE: f64 = -0.5;
/// A door is at most this share as wide as the floor before it.
const NARROWER: f64 = 0.75;

/// A line from one wall to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Opening(pub [Position; 2]);

impl Opening {
    /// The opening that a point lies in, given the points of the walls round it, nearest first.
    pub fn at(point: Position, mut walls: impl Iterator<Item = Position>) -> Option<Self> {
        let side = |wall: Position| (wall - point).normalize_or_zero();
        let first = walls.next()?;
        Some(Self([first, walls.find(|&wall| side(wall).dot(side(first)) < OPPOSITE)?]))
    }

    pub fn width(self) -> f64 {
        self.0[0].distance(self.0[1])
    }

    pub fn middle(self) -> Position {
        self.0[0].midpoint(self.0[1])
    }

    /// The same with so much more width, half of it on each side.
    pub fn widened(self, by: f64) -> Self {
        let outwards = (self.0[1] - self.0[0]).normalize_or_zero() * by / 2.0;
        Self([self.0[0] + -outwards, self.0[1] + outwards])
    }

    pub fn is_passed_by(self, step: [Position; 2]) -> bool {
        let is_level = self.middle().height_gap(step[0])
            <= self.width().min(2.0) + step[0].distance_in_space(step[1]);
        is_level && cross(self.0.map(|post| post.plan), step.map(|end| end.plan))
    }

    /// The door on a way: its narrowest opening, if the way comes to that from wider floor and goes
    /// through it. `openings` has the one at each of the way's points.
    pub fn door_on(way: &[Position], openings: &[Option<Self>], inset: f64) -> Option<Self> {
        // A navigation mesh can be so narrow in a door that the steps of a way cut its corners.
        let is_passed = |own: &Self| {
            way.windows(2).any(|step| own.widened(inset).is_passed_by([step[0], step[1]]))
        };
        let passed = (0..).zip(openings).filter_map(|(at, own)| Some((at, own.filter(is_passed)?)));
        let least = passed.clone().map(|(_, own)| own.width()).reduce(f64::min)?;
        // A corridor's width varies a little, and its door is where it begins.
        let (at, door) =
            passed.clone().find(|(_, own)| own.width() <= 1.1 * least + inset / 2.0)?;
        let is_wider = |own: &Option<Self>| {
            own.is_none_or(|own| least + inset <= NARROWER * (own.width() + inset))
        };
        openings[..at].iter().any(is_wider).then_some(door)
    }
}

/// Whether two segments cross. An end that lies on the other's line counts as being on its left.
pub(super) fn cross(a: [DVec2; 2], b: [DVec2; 2]) -> bool {
    let parts = |line: [DVec2; 2], ends: [DVec2; 2]| {
        let [first, second] = ends.map(|end| (line[1] - line[0]).perp_dot(end - line[0]) < 0.0);
        first != second
    };
    parts(a, b) && parts(b, a)
}
