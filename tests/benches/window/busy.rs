//! The real app's UI thread, while its workers simulate.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use eframe::wgpu::{Device, PollType};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, wgpu};
use jamscope::app::App;
use jamscope::views::SceneBuilder;
use jamscope::workbench::{Host, OpenedDocument, Workbench};
use jamscope_engine::generate::{Layout, generate, scatter};
use jamscope_engine::geometry::Size;
use jamscope_engine::maze::{GroupId, Maze};
use jamscope_formats as formats;

use crate::{Outcome, VIEW, city, memory, quantile};

const FRAME: Duration = Duration::from_micros(16_667);

pub struct Window {
    harness: Harness<'static, App>,
    device: Device,
    pub opened_in: Duration,
}

impl Window {
    pub fn open(maze: Maze) -> Outcome<Self> {
        let folder = tempfile::tempdir()?;
        let file = folder.path().join("maze.ron");
        formats::save(&maze, &file)?;
        drop(maze);
        let state = wgpu::create_render_state(wgpu::default_wgpu_setup(), Default::default());
        let (device, start, opened) =
            (state.device.clone(), Instant::now(), OpenedDocument::file(&file)?);
        let host = Host::default();
        let harness = Harness::builder()
            .with_size(VIEW)
            .with_step_dt(FRAME.as_secs_f32())
            .renderer(wgpu::WgpuTestRenderer::from_render_state(state))
            .build_eframe(|creation| {
                App::new(creation, Some(opened), &host).expect("it has a device")
            });
        let mut window = Self { harness, device, opened_in: Duration::ZERO };
        window.run_until(|workbench| workbench.maze_bench().subject().moment.is_some());
        Ok(Self { opened_in: start.elapsed(), ..window })
    }

    /// The UI thread's own processor time. The adapter's work and the rest of a sixtieth of a second follow, untimed.
    fn frame(&mut self) -> Duration {
        let (start, own) = (Instant::now(), ThreadTime::now());
        self.harness.step();
        let time = own.elapsed();
        self.device.poll(PollType::wait_indefinitely()).expect("the adapter answers");
        std::thread::sleep(FRAME.saturating_sub(start.elapsed()));
        time
    }

    fn run_until(&mut self, is_done: impl Fn(&Workbench) -> bool) -> Vec<Duration> {
        std::iter::from_fn(|| (!is_done(self.harness.state().workbench())).then(|| self.frame()))
            .collect()
    }

    fn send(&mut self, event: Event) -> Duration {
        self.harness.input_mut().events.push(event);
        self.frame()
    }

    fn press(&mut self, pos: Pos2, pressed: bool) -> Duration {
        self.send(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        })
    }

    pub fn play_to(&mut self, tick: u32) -> Vec<Duration> {
        self.harness.key_press(Key::Space);
        let times = self.run_until(|workbench| workbench.maze_bench().subject().tick() >= tick);
        self.harness.key_press(Key::Space);
        times
    }
}

pub fn report(what: &str, times: &[Duration]) {
    let [median, most, worst] = [0.5, 0.95, 1.0].map(|share| quantile(times, share));
    println!("{what}: a frame takes {median:.1} ms; 95% within {most:.1}; the worst {worst:.1}");
}

pub fn measure_city() -> Outcome {
    let mut window = Window::open(city()?)?;
    report("playing 100,000 agents", &window.play_to(30));

    window.harness.key_press(Key::B);
    window.send(Event::PointerMoved(pos2(400.0, 200.0)));
    window.press(pos2(400.0, 200.0), true);
    let stroke: Vec<_> = (1..200)
        .map(|step| {
            window.send(Event::PointerMoved(pos2(400.0 + 2.0 * step as f32, 200.0 + step as f32)))
        })
        .collect();
    assert!(window.harness.state().workbench().info().is_unsaved);
    report("drawing on that maze", &stroke);
    Ok(())
}

pub fn measure_million() -> Outcome {
    let mut maze = generate(Layout::Rooms, Size::new(4096, 4096)?, 1);
    scatter(&mut maze, GroupId::FIRST, 1_000_000)?;
    let mut window = Window::open(maze)?;
    println!("a million agents on 4096 x 4096 open in {:.1} s", window.opened_in.as_secs_f64());
    report("playing them", &window.play_to(60));

    window.run_until(|workbench| workbench.maze_bench().findings().last_tick() >= 200);
    let (timeline, [mut pictures, mut seeks]) =
        (window.harness.get_by_label("Timeline").rect(), <[Vec<_>; 2]>::default());
    let (mut builder, bench) =
        (SceneBuilder::default(), window.harness.state().workbench().maze_bench());
    builder.build(&bench.subject(), bench.camera(), 1.0, 0.0).paint_ahead();
    for share in [0.7, 0.2, 0.5, 0.1, 0.8, 0.35, 0.6, 0.05, 0.45, 0.75] {
        let (start, at) = (Instant::now(), timeline.lerp_inside([share, 0.7]));
        [true, false].into_iter().for_each(|pressed| _ = window.press(at, pressed));
        window.run_until(|workbench| {
            workbench.maze_bench().subject().tick() == workbench.playback().tick()
        });
        let (arrived, workbench) = (start.elapsed(), window.harness.state().workbench());
        let (sketch, camera) = (workbench.maze_bench().subject(), workbench.maze_bench().camera());
        window.run_until(|workbench| !workbench.maze_bench().subject().is_sketch());
        seeks.push(start.elapsed());
        // The app's own scene is made out of sight, so the same is made here and its time added.
        let drawing = Instant::now();
        builder.build(&sketch, camera, 1.0, 0.0).paint_ahead();
        pictures.push(arrived + drawing.elapsed());
    }
    println!(
        "a seek's first picture takes {:.0} ms, and at worst {:.0}",
        quantile(&pictures, 0.5),
        quantile(&pictures, 1.0)
    );
    println!(
        "its exact state takes {:.0} ms, and at worst {:.0}; peak memory {} MB",
        quantile(&seeks, 0.5),
        quantile(&seeks, 1.0),
        memory::peak_megabytes()
    );
    Ok(())
}
