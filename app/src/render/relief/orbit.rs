use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};

use crate::render::Area;

/// The eye's distance from the picture, in picture heights. A long lens keeps far maps legible.
const FOCAL_LENGTH: f32 = 1.9;
/// The depths that are drawn, as shares of the distance to the centre.
const NEAR: f32 = 0.1;
const FAR: f32 = 12.0;

/// A perspective camera that circles a point. `x` is east, `y` south and `z` up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    pub centre: Vec3,
    /// Points on screen for one world unit at the centre.
    pub zoom: f32,
    /// Radians clockwise from north to the top of the screen.
    pub yaw: f32,
    /// Radians from looking straight down.
    pub tilt: f32,
    /// The size of the picture in points.
    pub viewport: Vec2,
}

impl Default for Orbit {
    /// It looks from the south and a little to the side, so that two walls of every block show.
    fn default() -> Self {
        Self {
            centre: Vec3::ZERO,
            zoom: 1.0,
            yaw: -0.26,
            tilt: 0.78,
            viewport: Vec2::new(800.0, 600.0),
        }
    }
}

impl Orbit {
    /// Any further and the horizon would near the top of the picture.
    pub const STEEPEST_TILT: f32 = 1.13;

    fn focal_points(&self) -> f32 {
        self.viewport.y * FOCAL_LENGTH
    }

    fn distance(&self) -> f32 {
        self.focal_points() / self.zoom
    }

    /// The rotation from the world's axes to the screen's right, down, and towards the eye.
    fn rotation(&self) -> Mat3 {
        Mat3::from_rotation_x(self.tilt) * Mat3::from_rotation_z(-self.yaw)
    }

    /// A position's distance from the eye, as a share of the centre's.
    pub fn depth(&self, position: Vec3) -> f32 {
        1.0 - (self.rotation() * (position - self.centre)).z / self.distance()
    }

    /// Where a position is in the picture, from its top left, unless it is behind the eye.
    pub fn to_viewport(&self, position: Vec3) -> Option<Vec2> {
        let seen = self.rotation() * (position - self.centre);
        let depth = 1.0 - seen.z / self.distance();
        (depth > NEAR).then(|| self.viewport / 2.0 + seen.truncate() * self.zoom / depth)
    }

    /// What a point of the picture shows of the level plane at height `z`.
    pub fn to_plane(&self, point: Vec2, z: f32) -> Vec2 {
        let to_world = self.rotation().transpose();
        let eye = to_world * Vec3::Z * self.distance();
        let ray = to_world * ((point - self.viewport / 2.0) / self.focal_points()).extend(-1.0);
        let along =
            ((z - self.centre.z - eye.z) / ray.z.min(-0.01)).clamp(0.0, FAR * self.distance());
        (self.centre + eye + ray * along).truncate()
    }

    /// The ground that holds all that can be seen between two heights.
    pub fn visible(&self, heights: [f32; 2]) -> Area {
        let corners =
            [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| corner * self.viewport);
        let ground = heights.map(|z| corners.map(|corner| self.to_plane(corner, z)));
        let (first, all) = (ground[0][0], ground.as_flattened().iter());
        all.fold(Area { min: first, max: first }, |area, &position| Area {
            min: area.min.min(position),
            max: area.max.max(position),
        })
    }

    /// Whether any of a ball may be in the picture.
    pub fn sees(&self, middle: Vec3, radius: f32) -> bool {
        let seen = self.rotation() * (middle - self.centre);
        let half_view =
            self.viewport / 2.0 * (self.distance() - seen.z + radius) / self.focal_points();
        seen.truncate().abs().cmple(half_view + radius).all()
    }

    /// The closest view from the same angle that shows all these positions, with `margin` points to
    /// spare, and no closer than `closest`.
    pub fn framing(mut self, positions: &[Vec3], margin: f32, closest: f32) -> Self {
        let Some(&first) = positions.first() else { return self };
        let (low, high) = positions
            .iter()
            .fold((first, first), |(low, high), &position| (low.min(position), high.max(position)));
        let room = (self.viewport - 2.0 * margin).max(self.viewport / 2.0);
        self.centre = low.midpoint(high);
        self.zoom = (room.min_element() / low.distance(high).max(1.0)).min(closest);
        // Perspective makes this implicit, and each round gets several times nearer.
        for _ in 0..6 {
            let points = positions.iter().filter_map(|&position| self.to_viewport(position));
            let (min, max) = points.fold((Vec2::MAX, Vec2::MIN), |(min, max), position| {
                (min.min(position), max.max(position))
            });
            self.centre = self.to_plane(min.midpoint(max), self.centre.z).extend(self.centre.z);
            let spare = (room / (max - min).max(Vec2::ONE)).min_element();
            self.zoom = (self.zoom * spare.powf(0.8)).min(closest);
        }
        self
    }

    /// From a position less the centre to clip space, where `w` is [`Self::depth`].
    pub(super) fn projection(&self) -> Mat4 {
        let scale = 2.0 * self.zoom / self.viewport;
        let (nearer, range) = (-self.distance().recip(), FAR / (FAR - NEAR));
        let lens = Mat4::from_cols(
            Vec4::X * scale.x,
            Vec4::Y * -scale.y,
            Vec4::new(0.0, 0.0, nearer * range, nearer),
            Vec4::new(0.0, 0.0, (1.0 - NEAR) * range, 1.0),
        );
        lens * Mat4::from_mat3(self.rotation())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ORBIT: Orbit = Orbit {
        centre: Vec3::new(40.0, -10.0, 0.0),
        zoom: 3.0,
        yaw: 0.6,
        tilt: 0.9,
        viewport: Vec2::new(800.0, 500.0),
    };

    #[test]
    fn picking_labels_and_the_shader_agree() {
        let point = Vec2::new(120.0, 60.0);
        let position = ORBIT.to_plane(point, 5.0).extend(5.0);
        assert!(ORBIT.to_viewport(position).unwrap().distance(point) < 0.01);
        let clip = ORBIT.projection().project_point3(position - ORBIT.centre).truncate();
        assert!(
            ((clip * Vec2::new(1.0, -1.0) + 1.0) * ORBIT.viewport / 2.0).distance(point) < 0.01
        );
        assert!(ORBIT.depth(position) > 1.0, "the top of a tilted picture is far");
        assert!(
            ORBIT.sees(position, 0.0) && ORBIT.visible([0.0, 5.0]).contains(position.truncate())
        );
        assert!(!ORBIT.sees(ORBIT.to_plane(Vec2::new(-90.0, 60.0), 0.0).extend(0.0), 10.0));
    }

    #[test]
    fn framing_fills_the_picture_up_to_its_margin() {
        let positions = [Vec3::new(-900.0, 40.0, 0.0), Vec3::new(300.0, 700.0, 0.0), Vec3::ZERO];
        let framed = ORBIT.framing(&positions, 50.0, 10.0);
        let to_edge = |&position| {
            let point = framed.to_viewport(position).unwrap();
            point.min(framed.viewport - point).min_element()
        };
        let nearest = positions.iter().map(to_edge).fold(f32::MAX, f32::min);
        assert!((nearest - 50.0).abs() < 2.0, "{nearest}");
    }
}
