use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use crate::render::relief::Orbit;
use crate::views::world::FIT_MARGIN;

const FARTHEST_ZOOM: f32 = 0.004;
const CLOSEST_ZOOM: f32 = 48.0;
/// The time in which the camera covers most of the way to its goal.
const EASING_SECONDS: f32 = 0.09;

/// Moves a 3D camera, easing it towards where the designer has asked it to be.
pub struct OrbitControl {
    camera: Orbit,
    goal: Orbit,
    is_following: bool,
    /// What the top-down switch goes back to.
    slant: f32,
}

impl OrbitControl {
    pub fn following(centre: Vec3, zoom: f32) -> Self {
        let camera = Orbit { centre, zoom, ..Orbit::default() };
        Self { camera, goal: camera, is_following: true, slant: camera.tilt }
    }

    pub fn camera(&self) -> Orbit {
        self.camera
    }

    /// Where it is easing to.
    pub fn goal(&self) -> Orbit {
        self.goal
    }

    pub fn is_moving(&self) -> bool {
        self.camera != self.goal
    }

    pub fn is_following(&self) -> bool {
        self.is_following
    }

    pub fn follow(&mut self) {
        self.is_following = true;
    }

    pub fn toggle_follow(&mut self) {
        self.is_following = !self.is_following;
    }

    pub fn resize(&mut self, viewport: Vec2) {
        (self.camera.viewport, self.goal.viewport) = (viewport, viewport);
    }

    /// A drag moves the ground with the pointer, without easing.
    pub fn pan(&mut self, points: Vec2) {
        self.goal.centre = self.camera.centre;
        self.nudge(points);
        self.camera.centre = self.goal.centre;
    }

    pub fn nudge(&mut self, points: Vec2) {
        let foreshortened = points / Vec2::new(1.0, self.goal.tilt.cos());
        let way = Vec2::from_angle(self.goal.yaw).rotate(foreshortened) / self.camera.zoom;
        self.centre_on(self.goal.centre - way.extend(0.0));
    }

    /// Keeps still what is at a point; while following, that is the explorer.
    pub fn zoom_at(&mut self, point: Vec2, factor: f32) {
        self.set_zoom(self.goal.zoom * factor);
        if !self.is_following {
            let ground = |camera: Orbit| camera.to_plane(point, self.goal.centre.z);
            self.goal.centre += (ground(self.camera) - ground(self.goal)).extend(0.0);
        }
    }

    pub fn set_zoom(&mut self, zoom: f32) {
        self.goal.zoom = zoom.clamp(FARTHEST_ZOOM, CLOSEST_ZOOM);
    }

    /// Adds radians of yaw and of tilt.
    pub fn turn(&mut self, angles: Vec2) {
        self.goal.yaw += angles.x;
        self.goal.tilt = (self.goal.tilt + angles.y).clamp(0.0, Orbit::STEEPEST_TILT);
    }

    pub fn face_north(&mut self) {
        self.camera.yaw = (self.camera.yaw + PI).rem_euclid(TAU) - PI;
        self.goal.yaw = 0.0;
    }

    pub fn toggle_top_down(&mut self) {
        if self.goal.tilt == 0.0 {
            self.goal.tilt = self.slant;
        } else {
            self.slant = std::mem::take(&mut self.goal.tilt);
        }
    }

    pub fn look_straight_down(&mut self) {
        self.face_north();
        if self.goal.tilt != 0.0 {
            self.toggle_top_down();
        }
    }

    pub fn jump_to(&mut self, camera: Orbit) {
        self.goal = Orbit { viewport: self.goal.viewport, ..camera };
        self.set_zoom(camera.zoom);
        self.turn(Vec2::ZERO);
        (self.camera, self.is_following) = (self.goal, false);
    }

    pub fn centre_on(&mut self, at: Vec3) {
        self.is_following = false;
        self.goal.centre = at;
    }

    /// Centres on a position, unless it is in plain view already.
    pub fn bring_into_view(&mut self, at: Vec3) {
        let off_centre =
            self.goal.to_viewport(at).map(|point| (point / self.goal.viewport - 0.5).abs());
        if off_centre.is_none_or(|share| share.max_element() > 0.38) {
            self.centre_on(at);
        }
    }

    pub fn frame(&mut self, positions: &[Vec3], closest: f32) {
        let framed = self.goal.framing(positions, FIT_MARGIN, closest);
        self.centre_on(framed.centre);
        self.set_zoom(framed.zoom);
    }

    pub fn advance(&mut self, seconds: f32, explorer: Vec3) {
        if self.is_following {
            self.goal.centre = explorer;
        }
        let (camera, goal) = (&mut self.camera, self.goal);
        let share = 1.0 - (-seconds / EASING_SECONDS).exp();
        let eased = |from: f32, to: f32| from + (to - from) * share;
        // Easing the cell size rather than the zoom keeps the point under the cursor still.
        camera.zoom = eased(camera.zoom.recip(), goal.zoom.recip()).recip();
        camera.centre = camera.centre.lerp(goal.centre, share);
        (camera.yaw, camera.tilt) = (eased(camera.yaw, goal.yaw), eased(camera.tilt, goal.tilt));

        let rounding = goal.centre.abs().max_element() * 1e-6;
        let off_centre = (camera.centre.distance(goal.centre) - rounding) * goal.zoom;
        let rest = [camera.zoom / goal.zoom - 1.0, camera.yaw - goal.yaw, camera.tilt - goal.tilt];
        if off_centre < 0.3 && rest.iter().all(|gap| gap.abs() < 0.001) {
            *camera = goal;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ground_under_the_cursor_stays_there_throughout_a_zoom() {
        let mut orbit = OrbitControl::following(Vec3::new(30.0, 70.0, 0.0), 2.0);
        orbit.toggle_follow();
        let cursor = Vec2::new(150.0, 90.0);
        let ground = orbit.camera().to_plane(cursor, 0.0);
        orbit.zoom_at(cursor, 3.0);
        for _ in 0..90 {
            orbit.advance(1.0 / 60.0, Vec3::ZERO);
            assert!(orbit.camera().to_plane(cursor, 0.0).distance(ground) < 0.05);
        }
        assert_eq!((orbit.is_moving(), orbit.camera().zoom), (false, 6.0));
    }
}
