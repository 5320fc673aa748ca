use glam::{Mat4, Vec2, Vec3};

/// A rectangle of the ground plane, in world units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub min: Vec2,
    pub max: Vec2,
}

impl Area {
    pub fn around(centre: Vec2, size: Vec2) -> Self {
        Self { min: centre - size / 2.0, max: centre + size / 2.0 }
    }

    pub fn centre(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The least that holds some points.
    pub fn of(points: impl IntoIterator<Item = Vec2>) -> Self {
        let grow = |area: Self, point| Self { min: area.min.min(point), max: area.max.max(point) };
        points.into_iter().fold(Self { min: Vec2::MAX, max: Vec2::MIN }, grow)
    }

    pub fn corners(self) -> [Vec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.max.with_x(self.min.x)]
    }

    pub fn intersection(self, other: Self) -> Self {
        let min = self.min.max(other.min);
        Self { min, max: self.max.min(other.max).max(min) }
    }

    pub fn contains(self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }
}

/// Looks straight down on the ground plane, with `y` growing down the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub centre: Vec2,
    /// Points on screen for one world unit.
    pub zoom: f32,
    /// The size of the picture in points.
    pub viewport: Vec2,
}

/// How far above and below the ground the depth buffer reaches.
const DEPTH_RANGE: f32 = 16_384.0;

impl Camera {
    /// The closest view that shows all of an area, with `margin` points to spare on every side.
    pub fn framing(area: Area, viewport: Vec2, margin: f32) -> Self {
        let room = (viewport - 2.0 * margin).max(viewport / 2.0);
        Self { centre: area.centre(), zoom: (room / area.size()).min_element(), viewport }
    }

    pub fn visible(&self) -> Area {
        Area::around(self.centre, self.viewport / self.zoom)
    }

    /// The world position under a point measured from the viewport's top left.
    pub fn to_world(&self, point: Vec2) -> Vec2 {
        self.centre + (point - self.viewport / 2.0) / self.zoom
    }

    pub fn to_viewport(&self, world: Vec2) -> Vec2 {
        (world - self.centre) * self.zoom + self.viewport / 2.0
    }

    pub(super) fn view_projection(&self) -> Mat4 {
        let scale = 2.0 * self.zoom / self.viewport;
        Mat4::from_scale(Vec3::new(scale.x, -scale.y, -0.5 / DEPTH_RANGE))
            * Mat4::from_translation(-self.centre.extend(DEPTH_RANGE))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_matrix_and_the_picking_agree_on_the_top_left_corner() {
        let camera =
            Camera { centre: Vec2::new(10.0, 4.0), zoom: 8.0, viewport: Vec2::new(64.0, 32.0) };
        let corner = camera.to_world(Vec2::ZERO);
        assert_eq!(corner, Vec2::new(6.0, 2.0));
        assert_eq!(camera.to_viewport(corner), Vec2::ZERO);
        let clip = camera.view_projection().transform_point3(corner.extend(0.0));
        assert_eq!(clip, Vec3::new(-1.0, 1.0, 0.5));
    }
}
