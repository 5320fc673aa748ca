//! All that it takes to put a subject on screen.

use std::{
    sync::mpsc::{self, Receiver, Sender},
    time::Instant,
};

use egui::{Context, Rect, Ui};
use jamscope_engine::maze::Tick;

use crate::{
    panels::{
        labels,
        screen::Screen,
        timings::{FrameTimes, blend},
    },
    render::{Camera, Gpu, Renderer, Scene},
    views::{SceneBuilder, Subject, maze_labels},
};

/// With more agents or cells, a scene takes too long to make on the UI thread.
const MANY_AGENTS: usize = 20_000;
const MANY_CELLS: usize = 250_000;

pub struct Projector {
    builder: SceneBuilder,
    backstage: Option<Backstage>,
    renderer: Renderer,
    screen: Screen,
    pub times: FrameTimes,
}

impl Projector {
    pub fn new(gpu: &Gpu, state: &egui_wgpu::RenderState) -> Self {
        let renderer = Renderer::new(gpu.clone());
        let screen = Screen::new(state.clone(), renderer.target());
        Self {
            builder: SceneBuilder::default(),
            backstage: None,
            renderer,
            screen,
            times: FrameTimes::default(),
        }
    }

    pub fn paint(&mut self, ui: &Ui, rect: Rect, subject: &Subject, camera: Camera, glide: f32) {
        let (start, scale) = (Instant::now(), ui.pixels_per_point());
        let scene = if subject.maze.total_agents() > MANY_AGENTS
            || subject.maze.size().area() > MANY_CELLS
        {
            self.backstage
                .get_or_insert_with(|| Backstage::start(ui.ctx().clone()))
                .scene(subject, camera, scale, glide)
        } else {
            self.backstage = None;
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

type Order = (Subject, Camera, f32);

/// Makes scenes on a thread of its own. Meanwhile the latest is shown through the present camera.
struct Backstage {
    orders: Sender<Order>,
    scenes: Receiver<(Scene, Tick)>,
    ordered: Option<Order>,
    is_busy: bool,
    latest: Option<(Scene, Tick)>,
}

impl Backstage {
    fn start(context: Context) -> Self {
        let ((orders, inbox), (outbox, scenes)) = (mpsc::channel::<Order>(), mpsc::channel());
        std::thread::spawn(move || {
            let mut builder = SceneBuilder::default();
            for (subject, camera, scale) in inbox {
                let scene = builder.build(&subject, camera, scale, 0.0);
                scene.paint_ahead();
                _ = outbox.send((scene, subject.tick()));
                context.request_repaint();
            }
        });
        Self { orders, scenes, ordered: None, is_busy: false, latest: None }
    }

    fn scene(&mut self, subject: &Subject, camera: Camera, scale: f32, glide: f32) -> Scene {
        if let Ok(made) = self.scenes.try_recv() {
            (self.latest, self.is_busy) = (Some(made), false);
        }
        if !self.is_busy
            && !self.ordered.as_ref().is_some_and(|order| {
                order.0.is_same_as(subject) && (order.1, order.2) == (camera, scale)
            })
        {
            self.is_busy = self
                .orders
                .send(self.ordered.insert((subject.clone(), camera, scale)).clone())
                .is_ok();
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
            pixels_per_point: scale,
            background: palette.canvas,
            rim: palette.floor,
            glide,
            items,
        }
    }
}
