//! All that it takes to put a subject on screen.

use std::time::Instant;

use egui::{Rect, Ui};
use jamscope_engine::maze::Tick;

use crate::overlay::labels;
use crate::panels::inspect::timings::{FrameTimes, blend};
use crate::panels::screen::Screen;
use crate::render::{Angles, Camera, Gpu, Renderer, Scene};
use crate::tasks::{Poll, Task, Tasks};
use crate::views::{SceneBuilder, Subject, maze_labels};

/// With more agents or cells, a scene takes too long to make on the UI thread.
const MANY_AGENTS: usize = 20_000;
/// In 3D each agent and its path are also laid on their floor.
const MANY_LIFTED_AGENTS: usize = 2_000;
const MANY_CELLS: usize = 250_000;

pub struct MazeScreen {
    builder: SceneBuilder,
    background: Option<BackgroundScenes>,
    tasks: Tasks,
    renderer: Renderer,
    screen: Screen,
    pub times: FrameTimes,
}

impl MazeScreen {
    pub fn new(gpu: &Gpu, state: &egui_wgpu::RenderState, tasks: &Tasks) -> Self {
        let renderer = Renderer::new(gpu.clone());
        let screen = Screen::new(state.clone(), renderer.target());
        Self {
            builder: SceneBuilder::default(),
            background: None,
            tasks: tasks.clone(),
            renderer,
            screen,
            times: FrameTimes::default(),
        }
    }

    pub fn paint(&mut self, ui: &Ui, rect: Rect, subject: &Subject, camera: Camera, glide: f32) {
        let (start, scale) = (Instant::now(), ui.pixels_per_point());
        let many_agents = if subject.stack().is_some() { MANY_LIFTED_AGENTS } else { MANY_AGENTS };
        let scene =
            if subject.maze.crowd_size() > many_agents || subject.maze.size().area() > MANY_CELLS {
                self.background
                    .get_or_insert_with(|| BackgroundScenes::start(&self.tasks))
                    .scene(subject, camera, scale, glide)
            } else {
                self.background = None;
                self.builder.build(subject, camera, scale, glide)
            };
        let built = start.elapsed();
        let is_redrawn = self.renderer.draw(scene);
        blend(&mut self.times.scene, built);
        blend(&mut self.times.drawing, start.elapsed() - built);
        self.screen.paint(ui, rect, self.renderer.target(), is_redrawn);
        labels::paint(
            &ui.painter_at(rect),
            &maze_labels(subject, camera),
            Rect::NOTHING,
            subject.palette(),
        );
    }
}

type SceneRequest = (Subject, Camera, f32);

/// Makes scenes in the background. Meanwhile the latest is shown through the present camera.
struct BackgroundScenes {
    task: Task<(Scene, Tick), SceneRequest>,
    requested: Option<SceneRequest>,
    is_busy: bool,
    latest: Option<(Scene, Tick)>,
}

impl BackgroundScenes {
    fn start(tasks: &Tasks) -> Self {
        let task = tasks.serve::<_, SceneRequest>("drawing the maze", |worker| {
            let mut builder = SceneBuilder::default();
            for (subject, camera, scale) in &worker.requests {
                let scene = builder.build(&subject, camera, scale, 0.0);
                scene.paint_ahead();
                worker.send((scene, subject.tick()));
            }
        });
        Self { task, requested: None, is_busy: false, latest: None }
    }

    fn scene(&mut self, subject: &Subject, camera: Camera, scale: f32, glide: f32) -> Scene {
        if let Poll::Result(made) = self.task.poll() {
            (self.latest, self.is_busy) = (Some(made), false);
        }
        if !self.is_busy
            && !self.requested.as_ref().is_some_and(|request| {
                request.0.is_same_as(subject) && (request.1, request.2) == (camera, scale)
            })
        {
            self.is_busy =
                self.task.ask(self.requested.insert((subject.clone(), camera, scale)).clone());
        }
        let (palette, (items, tick)) = (
            subject.palette(),
            self.latest
                .as_ref()
                .map(|(scene, tick)| (scene.items.clone(), *tick))
                .unwrap_or_default(),
        );
        // Agents that have glided to the end of their move wait there for the next tick's scene.
        let glide = if tick + 1 == subject.tick() && glide > 0.0 { 1.0 } else { glide };
        Scene {
            camera,
            angles: subject.stack().map_or(Angles::ABOVE, |stack| stack.view.angles),
            pixels_per_point: scale,
            background: palette.canvas,
            rim: palette.floor,
            glide,
            items,
        }
    }
}
