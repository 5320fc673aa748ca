use glam::Vec2;

use crate::render::{Area, Camera};

/// Points kept clear round a fitted maze.
const FIT_MARGIN: f32 = 22.0;
const CLOSEST_ZOOM: f32 = 160.0;
/// Fitting a tiny maze to a large window would make its cells absurd.
const CLOSEST_FIT: f32 = 72.0;
/// Points for a cell at which single agents are easy to tell apart.
const INSPECTION_ZOOM: f32 = 18.0;
/// The time in which the camera covers most of the way to its goal.
const EASING_SECONDS: f32 = 0.07;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Framing {
    /// Keeps the whole maze in view as the window changes.
    Fitted,
    /// The same for a part of it.
    Holding(Area),
    Following,
    Free,
}

/// Moves the camera, easing it towards where the designer has asked it to be.
pub(super) struct CameraControl {
    camera: Camera,
    goal: Camera,
    framing: Framing,
    maze: Area,
}

impl CameraControl {
    pub fn new(maze: Area, viewport: Vec2) -> Self {
        let camera = fitted(maze, viewport);
        Self { camera, goal: camera, framing: Framing::Fitted, maze }
    }

    pub fn camera(&self) -> Camera {
        self.camera
    }

    pub fn is_moving(&self) -> bool {
        self.camera != self.goal
    }

    pub fn is_following(&self) -> bool {
        self.framing == Framing::Following
    }

    pub fn resize(&mut self, viewport: Vec2) {
        self.camera.viewport = viewport;
        self.goal.viewport = viewport;
        match self.framing {
            Framing::Fitted => *self = Self::new(self.maze, viewport),
            Framing::Holding(area) => self.frame(area),
            _ => {}
        }
    }

    /// Shows just this area, at once.
    pub fn frame(&mut self, area: Area) {
        if area.size().min_element() > 0.0 {
            self.goal = Camera::framing(area, self.goal.viewport, 0.0);
            (self.camera, self.framing) = (self.goal, Framing::Holding(area));
        }
    }

    pub fn set_maze(&mut self, maze: Area) {
        self.maze = maze;
        if self.framing == Framing::Fitted {
            self.fit();
        }
    }

    /// Goes at once to where things are after the view has turned.
    pub fn reframe(&mut self, maze: Area, centre: Vec2) {
        self.maze = maze;
        match self.framing {
            Framing::Fitted => self.fit(),
            Framing::Holding(_) => (self.framing, self.goal.centre) = (Framing::Free, centre),
            Framing::Following | Framing::Free => self.goal.centre = centre,
        }
        self.camera = self.goal;
    }

    pub fn fit(&mut self) {
        self.framing = Framing::Fitted;
        self.goal = fitted(self.maze, self.goal.viewport);
    }

    /// A drag moves the picture with the pointer, without easing.
    pub fn pan(&mut self, points: Vec2) {
        self.framing = Framing::Free;
        self.goal.centre = self.kept_near_maze(self.camera.centre - points / self.camera.zoom);
        self.camera.centre = self.goal.centre;
    }

    pub fn zoom_at(&mut self, point: Vec2, factor: f32) {
        let farthest = fitted(self.maze, self.goal.viewport).zoom / 4.0;
        self.goal.zoom = (self.goal.zoom * factor).clamp(farthest, CLOSEST_ZOOM);
        if self.framing != Framing::Following {
            self.framing = Framing::Free;
            let drift = self.camera.to_world(point) - self.goal.to_world(point);
            self.goal.centre = self.kept_near_maze(self.goal.centre + drift);
        }
    }

    /// Centres on a place, close enough to tell agents apart, unless it is in plain view already.
    pub fn show(&mut self, at: Vec2) {
        let inner = Area::around(self.goal.centre, self.goal.visible().size() * 0.9);
        if self.goal.zoom < INSPECTION_ZOOM * 0.6 || !inner.contains(at) {
            self.framing = Framing::Free;
            self.goal.centre = at;
            self.goal.zoom = self.goal.zoom.max(INSPECTION_ZOOM);
        }
    }

    pub fn start_following(&mut self) {
        self.framing = Framing::Following;
        self.goal.zoom = self.goal.zoom.max(INSPECTION_ZOOM);
    }

    pub fn stop_following(&mut self) {
        if self.is_following() {
            self.framing = Framing::Free;
        }
    }

    pub fn advance(&mut self, seconds: f32, selected: Option<Vec2>) {
        if let Some(position) = selected.filter(|_| self.is_following()) {
            self.goal.centre = position;
        }
        // Easing the cell size rather than the zoom keeps the point under the cursor still.
        let share = 1.0 - (-seconds / EASING_SECONDS).exp();
        let (scale, goal_scale) = (self.camera.zoom.recip(), self.goal.zoom.recip());
        self.camera.zoom = (scale + (goal_scale - scale) * share).recip();
        self.camera.centre = self.camera.centre.lerp(self.goal.centre, share);

        let rounding = self.goal.centre.abs().max_element() * 1e-6;
        let off_centre =
            (self.camera.centre.distance(self.goal.centre) - rounding) * self.goal.zoom;
        if off_centre < 0.3 && (self.camera.zoom / self.goal.zoom - 1.0).abs() < 0.001 {
            self.camera = self.goal;
        }
    }

    /// Some of the maze always stays in view, so that it cannot be lost.
    fn kept_near_maze(&self, centre: Vec2) -> Vec2 {
        let slack = self.goal.visible().size() * 0.45;
        centre.clamp(self.maze.min - slack, self.maze.max + slack)
    }
}

fn fitted(maze: Area, viewport: Vec2) -> Camera {
    let camera = Camera::framing(maze, viewport, FIT_MARGIN);
    Camera { zoom: camera.zoom.min(CLOSEST_FIT), ..camera }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cell_under_the_cursor_stays_there_throughout_a_zoom() {
        let maze = Area { min: Vec2::ZERO, max: Vec2::splat(100.0) };
        let mut camera = CameraControl::new(maze, Vec2::new(800.0, 600.0));
        let (cursor, start) = (Vec2::new(250.0, 120.0), camera.camera());
        camera.zoom_at(cursor, 3.0);
        for _ in 0..60 {
            camera.advance(1.0 / 60.0, None);
            assert!(camera.camera().to_world(cursor).distance(start.to_world(cursor)) < 0.01);
        }
        assert!(!camera.is_moving());
        assert_eq!(camera.camera().zoom, start.zoom * 3.0);
    }
}
