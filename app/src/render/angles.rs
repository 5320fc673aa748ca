use glam::{Vec2, Vec3};

/// The direction from which a scene with heights is seen, without perspective. It flattens the scene
/// onto the plane that the [`Camera`](super::Camera) pans over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Angles {
    /// Radians clockwise from north to the top of the screen.
    pub yaw: f32,
    /// Radians from looking straight down.
    pub tilt: f32,
}

impl Angles {
    pub const ABOVE: Self = Self { yaw: 0.0, tilt: 0.0 };
    /// From the south and to one side, low enough to see between floors.
    pub const OBLIQUE: Self = Self { yaw: -0.5, tilt: 0.98 };
    const STEEPEST_TILT: f32 = 1.4;

    pub fn turned(self, by: Vec2) -> Self {
        Self {
            yaw: (self.yaw + by.x) % std::f32::consts::TAU,
            tilt: (self.tilt + by.y).clamp(0.0, Self::STEEPEST_TILT),
        }
    }

    /// What a position is multiplied by to give its x and its y on the plane.
    pub(super) fn rows(self) -> [Vec3; 2] {
        let ((sin, cos), (rise, depth)) = (self.yaw.sin_cos(), self.tilt.sin_cos());
        [Vec3::new(cos, sin, 0.0), Vec3::new(-sin * depth, cos * depth, -rise)]
    }

    pub fn flatten(self, position: Vec3) -> Vec2 {
        Vec2::from(self.rows().map(|row| row.dot(position)))
    }

    /// The position at some height that falls on a point of the plane.
    pub fn at_height(self, point: Vec2, height: f32) -> Vec2 {
        let (rise, depth) = self.tilt.sin_cos();
        Vec2::from_angle(self.yaw).rotate(Vec2::new(point.x, (point.y + height * rise) / depth))
    }
}
