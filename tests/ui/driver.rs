use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use egui_kittest::wgpu::WgpuTestRenderer;
use jamscope::app::App;
use jamscope::command::Command;
use jamscope::views::Subject;
use jamscope::workbench::{Host, OpenedDocument, Workbench};
use jamscope_assets::Sample;
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::Maze;
use jamscope_engine::run::Moment;

use crate::picture::Picture;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);
pub const FRAME_SECONDS: f32 = 0.05;

/// The app in the smallest window that it is designed for, and a folder for its files.
pub struct Driver {
    pub harness: Harness<'static, App>,
    folder: tempfile::TempDir,
}

impl Driver {
    pub fn launch(opened: Option<OpenedDocument>, display_scale: f32) -> Self {
        Self::launch_at_home(opened, display_scale, None)
    }

    pub fn launch_at_home(
        opened: Option<OpenedDocument>,
        display_scale: f32,
        home: Option<&Path>,
    ) -> Self {
        let host = Host { home: home.map(Path::to_owned), ..Host::default() };
        let harness = Harness::builder()
            .with_size(vec2(1280.0, 720.0))
            .with_pixels_per_point(display_scale)
            .with_step_dt(FRAME_SECONDS)
            .with_render_cursor(false)
            .renderer(WgpuTestRenderer::new())
            .build_eframe(|context| App::new(context, opened, &host).unwrap());
        let mut driver = Self { harness, folder: tempfile::tempdir().unwrap() };
        driver.settle();
        driver
    }

    pub fn on(sample: Sample) -> Self {
        Self::launch(Some(OpenedDocument::sample(sample)), 1.0)
    }

    pub fn workbench(&self) -> &Workbench {
        self.harness.state().workbench()
    }

    /// Gives a command with no click, and does not wait for what it starts.
    pub fn apply(&mut self, command: impl Into<Command>) {
        self.harness.state_mut().apply(command.into());
    }

    pub fn subject(&self) -> Subject {
        self.workbench().maze_bench().subject()
    }

    pub fn moment(&self) -> Arc<Moment> {
        self.subject().moment.unwrap()
    }

    pub fn maze(&self) -> Arc<Maze> {
        Arc::clone(self.workbench().maze_bench().maze())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Runs frames until background work is done and the camera is at rest.
    pub fn settle(&mut self) {
        let (start, mut quiet_frames) = (Instant::now(), 0);
        while quiet_frames < 3 {
            assert!(start.elapsed() < PATIENCE, "the app never came to rest");
            self.harness.step();
            let workbench = self.workbench();
            let is_playing = workbench.playback().is_playing();
            let is_quiet = !workbench.is_busy() && (is_playing || !workbench.is_animating());
            quiet_frames = if is_quiet { quiet_frames + 1 } else { 0 };
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// Runs frames until something outside the app has had its effect.
    pub fn wait_until(&mut self, is_so: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_so(self) {
            assert!(start.elapsed() < PATIENCE, "it never happened");
            self.settle();
        }
        self.settle();
    }

    /// Runs frames until something is so, whatever is still going on.
    pub fn step_until(&mut self, is_so: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_so(self) {
            assert!(start.elapsed() < PATIENCE, "it never happened");
            self.harness.step();
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// Drags through some positions in cells.
    pub fn stroke(&mut self, positions: &[[f32; 2]]) {
        let points: Vec<_> = positions.iter().map(|&position| self.on_screen(position)).collect();
        self.drag(Modifiers::NONE, &points);
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// Clicks the topmost control of this name.
    pub fn click(&mut self, label: &str) {
        self.harness.get_all_by_label(label).next_back().unwrap().click();
        self.settle();
    }

    /// Clicks the control whose name has this in it.
    pub fn click_on(&mut self, part: &str) {
        self.harness.get_all_by_label_contains(part).next_back().unwrap().click();
        self.settle();
    }

    pub fn menu(&mut self, menu: &str, item: &str) {
        self.click(menu);
        self.click(item);
    }

    pub fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Replaces what a field holds, and presses Enter.
    pub fn enter(&mut self, label: &str, text: &str) {
        self.click(label);
        self.press_with(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.into()));
        self.press(Key::Enter);
    }

    pub fn enter_path(&mut self, path: &Path) {
        self.enter("File path", path.to_str().unwrap());
    }

    pub fn open(&mut self, path: &Path) {
        self.menu("File", "Open…");
        self.enter_path(path);
    }

    pub fn rect_of(&self, label: &str) -> Rect {
        self.harness.get_by_label(label).rect()
    }

    /// Where a position in cells is on screen.
    pub fn on_screen(&self, position: impl Into<glam::Vec2>) -> Pos2 {
        let point = self.workbench().maze_bench().camera().to_viewport(position.into());
        self.rect_of("Maze view").min + vec2(point.x, point.y)
    }

    pub fn click_cell(&mut self, cell: Cell) {
        self.drag(Modifiers::NONE, &[self.on_screen(cell.centre().to_array())]);
    }

    /// The point of the timeline that is a share of the way along it.
    pub fn on_timeline(&self, share: f32) -> Pos2 {
        self.rect_of("Timeline").shrink2(vec2(6.0, 0.0)).lerp_inside([share, 0.7])
    }

    /// Presses at the first point, moves through the rest, and releases.
    pub fn drag(&mut self, modifiers: Modifiers, points: &[Pos2]) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers,
        };
        let moves = points[1..].iter().map(|&point| Event::PointerMoved(point));
        let events =
            [Event::PointerMoved(points[0]), button(points[0], true)].into_iter().chain(moves);
        for event in events.chain([button(points[points.len() - 1], false)]) {
            self.harness.event_modifiers(event, modifiers);
        }
        self.settle();
    }

    pub fn screenshot(&mut self) -> Picture {
        let image = self.harness.render().unwrap();
        let pixels = image.pixels().map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
        Picture { width: image.width() as usize, pixels }
    }
}
