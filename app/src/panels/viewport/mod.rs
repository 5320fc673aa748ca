//! The picture of the maze, and the pointer's work on it.

mod banner;
mod cues;
mod projector;

use std::time::Duration;

use cues::Cues;
use egui::{Align2, FontId, PointerButton, Pos2, Rect, Response, Ui, vec2};
use glam::Vec2;
use projector::Projector;

use super::{
    Desk,
    screen::{self, to_glam},
    sketch::{self, Sketch},
    timings::{self, blend},
};
use crate::{
    command::Command,
    render::{Camera, Gpu},
    views::{Probe, maze_area},
    workbench::ProbeEnd,
};

/// What a drag with the main button is doing.
#[derive(Clone, Copy)]
enum Grip {
    Probe(ProbeEnd),
    Tool,
}

pub struct Viewport {
    gpu: Gpu,
    state: egui_wgpu::RenderState,
    current: Projector,
    pinned: Option<Projector>,
    grip: Option<Grip>,
    sketch: Sketch,
}

impl Viewport {
    pub fn new(gpu: Gpu, state: egui_wgpu::RenderState) -> Self {
        Self {
            current: Projector::new(&gpu, &state),
            pinned: None,
            grip: None,
            sketch: Sketch::default(),
            gpu,
            state,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let whole = ui.max_rect();
        let halves = desk
            .workbench
            .is_side_by_side()
            .then(|| halves(whole, maze_area(&desk.subject.maze).size()));
        let response = screen::canvas(ui, halves.map_or(whole, |halves| halves[1]), "Maze view");
        let rect = response.rect;
        let camera =
            Camera { viewport: to_glam(rect.size()).max(Vec2::ONE), ..desk.workbench.camera() };
        if camera != desk.workbench.camera() {
            desk.emit(Command::ResizeView(camera.viewport));
        }
        self.current.paint(ui, rect, desk.subject, camera, desk.workbench.glide());
        if let Some([other, _]) = halves {
            self.show_pinned(ui, Rect::from_min_size(other.min, rect.size()), camera, desk);
            caption(ui, rect, "Now", desk);
        }

        let arrows = desk.workbench.annotations().project(|at| Some(camera.to_viewport(at)));
        sketch::arrows(&ui.painter_at(rect), &arrows, desk.palette);
        if !self.sketch.annotate(ui, &response, |point| camera.to_world(point), desk)
            && !self.drag(&response, camera, desk)
        {
            steer(&response, desk);
            let click = response
                .interact_pointer_pos()
                .filter(|_| response.clicked_by(PointerButton::Primary));
            desk.commands.extend(
                click.map(|pointer| Command::UseTool(camera.to_world(to_glam(pointer - rect.min)))),
            );
        }
        let cues = Cues::over(ui, rect, camera);
        cues.editing(response.hover_pos(), desk);
        response
            .hover_pos()
            .filter(|_| !response.dragged())
            .into_iter()
            .for_each(|pointer| cues.hover(ui, pointer, desk));
        super::remarks::show(ui, whole, desk);
        banner::show(ui, whole, desk);
        if desk.workbench.shows_timings() {
            timings::show(ui, whole, self.current.times, desk);
        }
    }

    /// Takes in how long all the panels took, this one included.
    pub fn note_frame(&mut self, time: Duration) {
        blend(&mut self.current.times.whole, time);
    }

    fn show_pinned(&mut self, ui: &mut Ui, rect: Rect, camera: Camera, desk: &mut Desk) {
        let Some(what_if) = desk.workbench.what_if() else { return };
        let (response, subject) =
            (screen::canvas(ui, rect, "Pinned view"), what_if.subject(desk.subject));
        let keeps_step =
            subject.tick() == desk.workbench.playback().tick() && what_if.tick_for(1000) == 1000;
        let projector = self.pinned.get_or_insert_with(|| Projector::new(&self.gpu, &self.state));
        projector.paint(
            ui,
            response.rect,
            &subject,
            camera,
            if keeps_step { desk.workbench.glide() } else { 0.0 },
        );
        caption(ui, response.rect, "Pinned", desk);
        steer(&response, desk);
    }

    /// Says whether the pointer is busy with a tool or an end of the probe.
    fn drag(&mut self, response: &Response, camera: Camera, desk: &mut Desk) -> bool {
        let position = |pointer: Pos2| {
            camera.to_world(to_glam(response.rect.clamp(pointer) - response.rect.min))
        };
        if response.drag_started_by(PointerButton::Primary)
            && let Some(start) =
                response.ctx.input(|input| input.pointer.press_origin()).map(position)
        {
            let end = desk
                .subject
                .probe
                .as_ref()
                .map(|probe| ProbeEnd::nearest(probe, start))
                .filter(|end| end.1 * camera.zoom <= 2.0 * Probe::HANDLE);
            self.grip = end.map(|end| Grip::Probe(end.0)).or(desk
                .workbench
                .tool()
                .drags()
                .then_some(Grip::Tool));
            desk.commands
                .extend(matches!(self.grip, Some(Grip::Tool)).then_some(Command::DragTool(start)));
        }
        let Some(grip) = self.grip else { return false };
        let moved = response.interact_pointer_pos().filter(|_| {
            response.drag_delta() != egui::Vec2::ZERO
                || response.drag_started()
                || response.drag_stopped()
        });
        let is_given_up = response.ctx.input(|input| input.key_down(egui::Key::Escape));
        desk.commands.extend(moved.filter(|_| !is_given_up).map(|pointer| match grip {
            Grip::Probe(end) => Command::MoveProbe(end, position(pointer)),
            Grip::Tool => Command::DragTool(position(pointer)),
        }));
        if self.grip.take_if(|_| !response.dragged()).is_some() && !is_given_up {
            desk.emit(Command::EndStroke);
        }
        true
    }
}

fn steer(response: &Response, desk: &mut Desk) {
    desk.commands.extend(screen::drag(response).map(Command::Pan));
    desk.commands.extend(screen::zoom(response));
}

/// Left and right, or one above the other, whichever shows the maze larger.
fn halves(whole: Rect, maze: Vec2) -> [Rect; 2] {
    let [beside, above] =
        [whole.split_left_right_at_fraction(0.5), whole.split_top_bottom_at_fraction(0.5)];
    let zoom = |rect: Rect| (to_glam(rect.size()) / maze).min_element();
    let (first, second) = if zoom(beside.0) >= zoom(above.0) { beside } else { above };
    [
        first,
        second
            .with_min_x(second.left() + f32::from(second.left() > whole.left()))
            .with_min_y(second.top() + f32::from(second.top() > whole.top())),
    ]
}

fn caption(ui: &Ui, view: Rect, text: &str, desk: &Desk) {
    ui.painter().text(
        view.left_top() + vec2(8.0, 5.0),
        Align2::LEFT_TOP,
        text,
        FontId::proportional(12.0),
        desk.palette.weak_text,
    );
}
