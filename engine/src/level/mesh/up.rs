//! Which way is up, and the view from there.

use glam::{DVec2, DVec3};

use crate::geometry::Position;

/// The axis that points up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Up {
    /// The ground is y and z.
    X,
    /// The ground is x and z, as in Recast, Unity and Godot.
    Y,
    /// The ground is x and y, as in Blender and Unreal.
    Z,
}

impl Up {
    /// The axis along which faces with these normals show the greatest area.
    pub(super) fn of(normals: impl Iterator<Item = DVec3>) -> Self {
        let areas: DVec3 = normals.map(DVec3::abs).sum();
        match areas.max_element() {
            most if most == areas.y => Self::Y,
            most if most == areas.z => Self::Z,
            _ => Self::X,
        }
    }

    /// The same for faces whose corners are all among the vertices.
    pub(crate) fn of_faces(vertices: &[[f64; 3]], faces: &[Vec<u32>]) -> Self {
        let points = Vec::from_iter(vertices.iter().map(|&vertex| DVec3::from(vertex)));
        Self::of(faces.iter().map(|corners| super::faces::normal(corners, &points)))
    }

    /// Its letter.
    pub const fn name(self) -> &'static str {
        ["x", "y", "z"][self as usize]
    }

    /// A point's ground coordinates, and its height.
    #[inline]
    pub fn split(self, point: DVec3) -> Position {
        let DVec3 { x, y, z } = point;
        match self {
            Self::X => Position::new(DVec2::new(y, z), x),
            Self::Y => Position::new(DVec2::new(x, z), y),
            Self::Z => Position::new(DVec2::new(x, y), z),
        }
    }

    /// The reverse of [`Self::split`].
    pub fn join(self, Position { plan, height }: Position) -> DVec3 {
        match self {
            Self::X => DVec3::new(height, plan.x, plan.y),
            Self::Y => DVec3::new(plan.x, height, plan.y),
            Self::Z => plan.extend(height),
        }
    }
}

/// Which way round a game's axes are. Seen from above, the one is the mirror image of the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Handedness {
    /// As in Godot, Recast and glTF.
    #[default]
    Right,
    /// As in Unity and Unreal.
    Left,
}

/// How a mesh is seen from above.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TopView {
    pub up: Up,
    pub handedness: Handedness,
}

impl TopView {
    /// Whether the second axis of the ground points up the screen.
    pub fn flips_y(self) -> bool {
        (self.up == Up::Y) == (self.handedness == Handedness::Left)
    }

    /// A point as it is seen: to the right, down the screen, and its height.
    pub(super) fn view(self, point: DVec3) -> DVec3 {
        let Position { plan, height } = self.up.split(point);
        self.ground(plan).extend(height)
    }

    /// From that view to ground coordinates, or back.
    pub(super) fn ground(self, point: DVec2) -> DVec2 {
        if self.flips_y() { DVec2::new(point.x, 0.0 - point.y) } else { point }
    }
}

/// Whether some faces, seen along one axis, show nearly all their area.
pub fn is_mostly_level(vertices: &[[f64; 3]], faces: &[Vec<u32>]) -> bool {
    let points: Vec<DVec3> = vertices.iter().map(|&vertex| vertex.into()).collect();
    let normals = || faces.iter().map(|corners| super::faces::normal(corners, &points));
    normals().map(DVec3::abs).sum::<DVec3>().max_element()
        > 0.85 * normals().map(DVec3::length).sum::<f64>()
}
