//! Looking at a level with height: the storey in focus, and the direction of the view.

use glam::Vec2;

use super::MazeBench;
use crate::command::ListStep;
use crate::render::{Angles, Terrain};
use crate::views::{Stack, StoreyView};
use crate::workbench::prompt::Reply;

const FLAT: &str = "This level is flat.";

impl MazeBench {
    pub fn stack(&self) -> Option<Stack<'_>> {
        Stack::of(self.maze(), self.look.storeys)
    }

    pub(super) fn step_storey(&mut self, step: ListStep) -> Reply {
        let stack = self.stack().ok_or(FLAT)?;
        let storey =
            stack.view.storey.checked_add_signed(if step == ListStep::Next { 1 } else { -1 });
        let storey = storey.filter(|storey| stack.mesh.sheets().storeys().contains(storey));
        self.look.storeys =
            Some(StoreyView { storey: storey.ok_or("There is no further storey.")?, ..stack.view });
        Ok(None)
    }

    pub(super) fn toggle_top_down(&mut self) -> Reply {
        let angles =
            if self.stack().ok_or(FLAT)?.is_top_down() { Angles::OBLIQUE } else { Angles::ABOVE };
        self.look_from(angles);
        Ok(None)
    }

    pub(super) fn turn(&mut self, by: Vec2) {
        if let Some(stack) = self.stack() {
            self.look_from(stack.view.angles.turned(by));
        }
    }

    /// What is in the middle of the view stays there.
    fn look_from(&mut self, angles: Angles) {
        let Some(stack) = self.stack() else { return };
        let (view, centre) = (stack.view, self.camera().centre);
        let height = stack.place(stack.pick_on(centre, view.storey)).at.z;
        let pivot = view.angles.at_height(centre, height).extend(height);
        self.look.storeys = Some(StoreyView { angles, ..view });
        self.camera.reframe(self.subject().extent(), angles.flatten(pivot));
    }

    /// Puts the storey of a point of the cells in focus, and gives the point on the camera's plane.
    pub(super) fn focus_on(&mut self, at: Vec2) -> Vec2 {
        self.look = self.look.focused_on(at, self.maze());
        self.stack().map_or(at, |stack| stack.view.angles.flatten(stack.place(at).at))
    }

    /// Brings a point of the cells into view.
    pub(super) fn show_place(&mut self, at: Vec2) {
        let at = self.focus_on(at);
        self.camera.show(at);
    }
}
