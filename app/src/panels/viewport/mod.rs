//! The picture of the maze, and the pointer's work on it.

mod banner;
mod cursor_overlay;
mod maze_screen;
mod storey_bar;

use std::time::Duration;

use cursor_overlay::CursorOverlay;
use egui::{PointerButton, Pos2, Rect, Response, Ui};
use glam::Vec2;
use jamscope_engine::geometry::Cell;
use maze_screen::MazeScreen;

use super::PanelContext;
use super::inspect::timings::{self, blend};
use super::screen::{self, to_glam};
use super::share::arrow_tool::ArrowTool;
use super::share::note_card;
use crate::command::{Command, MazeCommand};
use crate::describe::Comparison;
use crate::edit::Tool;
use crate::overlay::{arrows, panes};
use crate::render::{Camera, Gpu};
use crate::tasks::Tasks;
use crate::views::{Probe, ProbeEnd};

/// What a drag with the main button is doing.
#[derive(Clone, Copy)]
enum DragTarget {
    Probe(ProbeEnd),
    /// It keeps to the storey that it began on.
    Tool {
        storey: usize,
    },
}

pub struct Viewport {
    gpu: Gpu,
    state: egui_wgpu::RenderState,
    current: MazeScreen,
    pinned: Option<MazeScreen>,
    drag_target: Option<DragTarget>,
    arrow_tool: ArrowTool,
}

impl Viewport {
    pub fn new(gpu: Gpu, state: egui_wgpu::RenderState, tasks: &Tasks) -> Self {
        Self {
            current: MazeScreen::new(&gpu, &state, tasks),
            pinned: None,
            drag_target: None,
            arrow_tool: ArrowTool::default(),
            gpu,
            state,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let whole = ui.max_rect();
        let halves =
            cx.bench.is_side_by_side().then(|| panes::halves(whole, cx.subject.extent().size()));
        let response = screen::canvas(ui, halves.map_or(whole, |halves| halves[1]), "Maze view");
        let rect = response.rect;
        let camera = Camera { viewport: to_glam(rect.size()).max(Vec2::ONE), ..cx.bench.camera() };
        if camera != cx.bench.camera() {
            cx.emit(Command::ResizeView(camera.viewport));
        }
        self.current.paint(ui, rect, cx.subject, camera, cx.bench.glide());
        if let Some([other, _]) = halves {
            self.show_pinned(ui, [Rect::from_min_size(other.min, rect.size()), rect], camera, cx);
        }

        let subject = cx.subject;
        let arrows = cx.workbench.annotations().project(|at| Some(subject.to_viewport(camera, at)));
        arrows::paint(&ui.painter_at(rect), &arrows, cx.palette);
        if !self.arrow_tool.annotate(ui, &response, |point| subject.pick(camera, point), cx)
            && !self.drag(&response, camera, cx)
        {
            steer(&response, cx);
            let click = response
                .interact_pointer_pos()
                .filter(|_| response.clicked_by(PointerButton::Primary));
            cx.commands.extend(click.map(|pointer| {
                MazeCommand::UseTool(subject.pick(camera, to_glam(pointer - rect.min)))
            }));
        }
        let looks_ahead = matches!(cx.bench.tool(), Tool::Rule | Tool::Area) && !response.dragged();
        let hovered = response.hover_pos().filter(|_| looks_ahead);
        let cell = hovered
            .map(|pointer| Cell::containing(subject.pick(camera, to_glam(pointer - rect.min))));
        let cell = cell.filter(|&cell| cx.bench.maze().size().contains(cell));
        cx.commands.extend((cell != cx.bench.editor().hovered).then_some(MazeCommand::Hover(cell)));
        let overlay = CursorOverlay::over(ui, rect, camera, subject);
        overlay.editing(response.hover_pos(), cx);
        response
            .hover_pos()
            .filter(|_| !response.dragged())
            .into_iter()
            .for_each(|pointer| overlay.hover(ui, pointer, cx));
        note_card::show(ui, whole, cx);
        storey_bar::show(ui, whole, cx);
        banner::show(ui, whole, cx);
        if cx.workbench.shows_timings() {
            timings::show(ui, whole, self.current.times, cx);
        }
    }

    /// Records how long all the panels took, this one included.
    pub fn note_frame(&mut self, time: Duration) {
        blend(&mut self.current.times.whole, time);
    }

    fn show_pinned(
        &mut self,
        ui: &mut Ui,
        [rect, current]: [Rect; 2],
        camera: Camera,
        cx: &mut PanelContext,
    ) {
        let Some(what_if) = cx.bench.what_if() else { return };
        let (response, subject) =
            (screen::canvas(ui, rect, "Pinned view"), what_if.subject(cx.subject));
        let keeps_step =
            subject.tick() == cx.workbench.playback().tick() && what_if.tick_for(1000) == 1000;
        let view = self
            .pinned
            .get_or_insert_with(|| MazeScreen::new(&self.gpu, &self.state, cx.workbench.tasks()));
        view.paint(
            ui,
            response.rect,
            &subject,
            camera,
            if keeps_step { cx.bench.glide() } else { 0.0 },
        );
        let titles = Comparison::titles([&subject.maze, &cx.subject.maze]);
        for (pane, title) in [response.rect, current].into_iter().zip(titles) {
            panes::caption(&ui.painter_at(pane), title, cx.palette);
        }
        steer(&response, cx);
    }

    /// Says whether the pointer is busy with a tool or an end of the probe.
    fn drag(&mut self, response: &Response, camera: Camera, cx: &mut PanelContext) -> bool {
        let subject = cx.subject;
        let in_view = |pointer: Pos2| to_glam(response.rect.clamp(pointer) - response.rect.min);
        let position = |pointer| subject.pick(camera, in_view(pointer));
        if response.drag_started_by(PointerButton::Primary)
            && let Some(start) =
                response.ctx.input(|input| input.pointer.press_origin()).map(position)
        {
            let end = cx
                .subject
                .probe
                .as_ref()
                .map(|probe| ProbeEnd::nearest(probe, start))
                .filter(|end| end.1 * camera.zoom <= 2.0 * Probe::HANDLE);
            let storey = subject.maze.sheets().storey_at(start.as_dvec2());
            self.drag_target = end.map(|end| DragTarget::Probe(end.0)).or(cx
                .bench
                .tool()
                .drags()
                .then_some(DragTarget::Tool { storey }));
            cx.commands.extend(
                matches!(self.drag_target, Some(DragTarget::Tool { .. }))
                    .then_some(MazeCommand::DragTool(start)),
            );
        }
        let Some(drag_target) = self.drag_target else { return false };
        let moved = response.interact_pointer_pos().filter(|_| {
            response.drag_delta() != egui::Vec2::ZERO
                || response.drag_started()
                || response.drag_stopped()
        });
        let is_given_up = response.ctx.input(|input| input.key_down(egui::Key::Escape));
        cx.commands.extend(moved.filter(|_| !is_given_up).map(|pointer| match drag_target {
            DragTarget::Probe(end) => MazeCommand::MoveProbe(end, position(pointer)),
            DragTarget::Tool { storey } => {
                let point = camera.to_world(in_view(pointer));
                MazeCommand::DragTool(
                    subject.stack().map_or(point, |stack| stack.pick_on(point, storey)),
                )
            }
        }));
        if self.drag_target.take_if(|_| !response.dragged()).is_some() && !is_given_up {
            cx.emit(MazeCommand::EndStroke);
        }
        true
    }
}

fn steer(response: &Response, cx: &mut PanelContext) {
    let turns = cx.bench.stack().is_some() && screen::turns(response);
    let command = |points| {
        if turns {
            MazeCommand::Turn(points * screen::TURN_RATE).into()
        } else {
            Command::Pan(points)
        }
    };
    cx.commands.extend(screen::drag(response).map(command));
    cx.commands.extend(screen::zoom(response));
}
