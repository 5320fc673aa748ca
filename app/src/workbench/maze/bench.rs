use std::sync::Arc;
use std::time::Duration;

use glam::Vec2;
use jamscope_engine::diagnosis::{JamKind, Together};
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{GroupId, Maze, MazeError, Tick};

use super::RunFindings;
use super::camera::CameraControl;
use super::editing::Editor;
use super::fixing::Fixing;
use super::planning::Planning;
use super::probing::Probing;
use super::run::{ActiveRun, Feed, Request};
use super::scattering::Scattering;
use super::sweeping::Sweeping;
use super::tile_art::TileArt;
use super::underlay::UnderlayImage;
use crate::edit::{MazeChange, Tool};
use crate::render::{Camera, Same};
use crate::tasks::Tasks;
use crate::theme::Theme;
use crate::views::{Layer, Look, Stack, Subject, maze_area};
use crate::workbench::document::{Contents, DocumentOrigin, Snapshot};
use crate::workbench::playback::RunLength;
use crate::workbench::prompt::Reply;
use crate::workbench::{Document, Playback};

pub struct MazeBench {
    pub(in crate::workbench) document: Document<Maze>,
    pub(in crate::workbench) playback: Playback,
    pub(super) run: ActiveRun,
    /// Whether the document has a take that is growing.
    pub(super) is_live: bool,
    pub(super) pinned: Option<ActiveRun>,
    pub(super) is_side_by_side: bool,
    pub(super) camera: CameraControl,
    pub(super) look: Look,
    pub(super) tool: Tool,
    pub(super) editor: Editor,
    pub(super) fixing: Fixing,
    pub(super) probing: Probing,
    pub(super) planning: Planning,
    pub(super) sweeping: Sweeping,
    pub(super) scattering: Option<Scattering>,
    pub(super) underlay: UnderlayImage,
    pub(super) tile_art: TileArt,
    pub(super) together: Option<Arc<Together>>,
    pub(super) visited_jam: Option<(JamKind, Cell)>,
    pub(super) tasks: Tasks,
}

impl MazeBench {
    /// The layers, the pen, the copied area and the view's size carry over from the bench before.
    pub(in crate::workbench) fn new(
        document: Document<Maze>,
        tasks: &Tasks,
        before: Option<&Self>,
    ) -> Self {
        let (maze, tasks) = (Arc::clone(document.contents()), tasks.about(document.header.id));
        let viewport = before.map_or(Vec2::new(800.0, 600.0), |bench| bench.camera().viewport);
        let look = before.map(|bench| bench.look).unwrap_or_default();
        let mut bench = Self {
            document,
            playback: Playback::default(),
            run: ActiveRun::start(
                Arc::clone(&maze),
                maze.annotations().breakpoints(),
                Feed::Whole,
                &tasks,
            ),
            is_live: false,
            pinned: None,
            is_side_by_side: before.is_some_and(|bench| bench.is_side_by_side),
            camera: CameraControl::new(
                Stack::of(&maze, None).map_or(maze_area(&maze), Stack::extent),
                viewport,
            ),
            look: Look {
                group: GroupId::FIRST,
                selected: None,
                hidden_categories: 0,
                storeys: None,
                ..look
            },
            tool: Tool::first_for(&maze),
            editor: before.map(|bench| bench.editor.cleared()).unwrap_or_default(),
            fixing: Fixing::default(),
            probing: Probing::default(),
            planning: Planning::default(),
            sweeping: Sweeping::default(),
            scattering: None,
            underlay: UnderlayImage::default(),
            tile_art: TileArt::default(),
            together: None,
            visited_jam: None,
            tasks,
        };
        if matches!(bench.document.header.origin, DocumentOrigin::WorldMap(..)) {
            bench.playback.play(bench.length());
        }
        bench
    }

    /// The open maze, with every change made so far.
    pub fn maze(&self) -> &Arc<Maze> {
        self.document.contents()
    }

    /// Shows several takes together, or with `None` only the one that plays.
    pub(in crate::workbench) fn show_together(&mut self, together: Option<Together>) {
        if together.is_some() && !self.look.layers.contains(Layer::Waiting) {
            self.look.layers.toggle(Layer::Waiting);
        }
        self.together = together.map(Arc::new);
    }

    pub fn title(&self) -> String {
        self.document.info().title()
    }

    /// The maze that the findings are of, which can trail the open one by a moment.
    pub(in crate::workbench) fn surveyed_maze(&self) -> &Arc<Maze> {
        self.run.maze()
    }

    pub(in crate::workbench) fn length(&self) -> RunLength {
        self.run.length().reaching(self.what_if().map_or(0, |what_if| what_if.last_tick()))
    }

    pub fn findings(&self) -> &RunFindings {
        self.run.findings()
    }

    pub fn camera(&self) -> Camera {
        self.camera.camera()
    }

    pub fn is_following(&self) -> bool {
        self.camera.is_following()
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    /// What the view shows just now, which can trail the document and the playhead by a moment.
    pub fn subject(&self) -> Subject {
        let moment = self.shown_moment().cloned();
        let maze = Arc::clone(moment.as_ref().map_or(self.maze(), |moment| &moment.maze));
        Subject {
            jams: Arc::clone(&self.findings().jams),
            visited_jam: self.visited_jam().cloned(),
            probe: self.probing.probe().filter(|_| self.tool == Tool::Probe).cloned(),
            underlay: self.underlay.image.clone(),
            art: self.tile_art.drawn.clone().filter(|art| art.cells == maze.size()),
            together: self.together.clone(),
            pinned: self.what_if().and_then(|what_if| what_if.moment()).cloned(),
            latest: Some(self.running_maze()).filter(|latest| !Arc::ptr_eq(latest, &maze)).cloned(),
            ..Subject::new(maze, moment, self.look)
        }
    }

    /// The length of the shortest path between the probe's ends, once that is known.
    pub fn shortest_probed(&self) -> Option<f64> {
        self.probing.shortest()
    }

    pub fn seek_time(&self) -> Duration {
        self.run.seek_time
    }

    /// The spawners whose agents can never get out.
    pub fn sealed_spawners(&self) -> &[Cell] {
        self.run.sealed_spawners()
    }

    /// How far agents are drawn towards their next position.
    pub fn glide(&self) -> f32 {
        self.run.moment().map_or(0.0, |moment| self.playback.glide_from(moment.frame.tick))
    }

    pub(in crate::workbench) fn is_busy(&self) -> bool {
        self.run.is_busy()
            || !Arc::ptr_eq(self.running_maze(), self.run.maze())
            || self.search().is_some()
            || self.sweeping.task.is_some()
            || self.planning.is_busy()
            || self.probing.is_busy()
            || self.scattering.is_some()
            || self.underlay.is_loading()
            || self.tile_art.drawing.is_some()
    }

    pub(in crate::workbench) fn is_pinned_run_busy(&self) -> bool {
        self.pinned.as_ref().is_some_and(ActiveRun::is_busy)
    }

    pub(in crate::workbench) fn is_animating(&self) -> bool {
        // A live take wakes the window itself.
        self.playback.is_playing() && !self.playback.is_at_head() || self.camera.is_moving()
    }

    /// Receives what its tasks have delivered, whether or not it is in front.
    pub(in crate::workbench) fn receive(&mut self) -> Reply {
        self.run.receive();
        self.receive_fixes()?;
        self.receive_sweep()?;
        self.receive_scatter()?;
        self.follow_tile_art();
        self.follow_underlay()
    }

    /// Moves playhead and camera on by some real time.
    pub(in crate::workbench) fn advance(&mut self, seconds: f32) -> Reply {
        self.check_report();
        let played =
            self.playback.advance(seconds, self.maze().settings().exact_tick_ms(), self.length());
        let hit = self.pause_at_hit(played);
        let wanted = Request { tick: self.playback.tick(), detail: self.look.detail(self.maze()) };
        self.run.show(wanted, self.playback.is_playing());
        self.advance_pinned();

        let subject = self.subject();
        let followed = subject.selected_agent().filter(|_| self.is_following());
        let selected = followed.map(|agent| {
            subject.flatten(agent.next) * self.glide()
                + self.focus_on(agent.position) * (1.0 - self.glide())
        });
        self.camera.advance(seconds, selected);
        Ok(hit)
    }

    /// Brings what is shown up to date with the document, and runs a changed maze again.
    pub(in crate::workbench) fn refresh(&mut self, theme: Theme) {
        self.look.theme = theme;
        if !Tool::of(self.maze()).contains(&self.tool) {
            self.tool = Tool::Select;
        }
        if self.tool == Tool::Probe {
            self.probing.follow(&self.subject());
        }
        self.probing.follow_shortest(&self.tasks);
        self.follow_pin();
        self.follow_take();
        self.follow_routes();
        let has_changed = !Arc::ptr_eq(self.running_maze(), self.run.maze());
        if has_changed && self.run.has_had_its_chance() || self.run.is_outdated() {
            self.run_again(Arc::clone(self.running_maze()));
        }
    }

    fn run_again(&mut self, maze: Arc<Maze>) {
        let before = self.run.maze();
        let (old, new) = (before.settings(), maze.settings());
        let is_other_model =
            old.model != new.model || before.recording().is_some() != maze.recording().is_some();
        if is_other_model && !(self.is_live() && self.playback.is_at_head()) {
            // The models' ticks differ in length, and it is the moment that should stay.
            let elapsed_ms = f64::from(self.playback.tick()) * f64::from(old.tick_ms());
            self.playback.seek((elapsed_ms / f64::from(new.tick_ms())).round() as Tick);
        }
        self.look.selected = self.look.selected.and_then(|id| maze.id_of_same_agent(id, before));
        if maze.group(self.look.group).is_err() {
            self.look.group = GroupId::FIRST;
        }
        self.camera
            .set_maze(Stack::of(&maze, self.look.storeys).map_or(maze_area(&maze), Stack::extent));
        if maze.annotations().breakpoints() != self.run.maze().annotations().breakpoints() {
            self.playback.forget_passed_ticks();
        }
        let (feed, playhead) = (self.feed(), self.playback.tick());
        self.run =
            self.run.successor(Arc::clone(&maze), maze.annotations().breakpoints(), playhead, feed);
    }
}

impl Contents for Maze {
    type Change = MazeChange;
    type Error = MazeError;

    fn name(&self) -> &str {
        self.name()
    }

    fn apply(&mut self, change: MazeChange) -> Result<(), MazeError> {
        change.apply(self)
    }

    fn continues(change: &MazeChange, previous: &MazeChange) -> bool {
        change.continues(previous)
    }

    fn bytes_apart_from(&self, other: &Self) -> usize {
        self.bytes_apart_from(other)
    }

    fn take_pinned(maze: &mut Arc<Self>) -> Option<Arc<Self>> {
        let pinned = Arc::clone(maze.annotations().pinned()?);
        Arc::make_mut(maze).annotations_mut().set_pinned(None);
        Some(pinned)
    }

    fn snapshot(maze: &Arc<Self>, pinned: Option<&Arc<Self>>) -> Snapshot {
        Snapshot::Maze { maze: Same(Arc::clone(maze)), pinned: pinned.cloned().map(Same) }
    }
}
