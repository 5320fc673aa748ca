//! Which way is up, and the view from there.

use glam::{DVec2, DVec3, Vec3Swizzles};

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

    /// Its letter.
    pub const fn name(self) -> &'static str {
        ["x", "y", "z"][self as usize]
    }

    /// A point as it is seen from above: to the right, down the screen, and its height.
    pub(super) fn view(self, point: DVec3) -> DVec3 {
        let DVec3 { x, y, z } = [point.yzx(), point.xzy(), point][self as usize];
        self.ground(DVec2::new(x, y)).extend(z)
    }

    /// From that view to ground coordinates, or back.
    pub(super) fn ground(self, point: DVec2) -> DVec2 {
        if self == Self::Y { point } else { DVec2::new(point.x, 0.0 - point.y) }
    }
}

/// Whether some faces, seen along one axis, show nearly all their area.
pub fn is_mostly_level(vertices: &[[f64; 3]], faces: &[Vec<u32>]) -> bool {
    let points: Vec<DVec3> = vertices.iter().map(|&vertex| vertex.into()).collect();
    let normals = || faces.iter().map(|corners| super::faces::normal(corners, &points));
    normals().map(DVec3::abs).sum::<DVec3>().max_element()
        > 0.85 * normals().map(DVec3::length).sum::<f64>()
}
