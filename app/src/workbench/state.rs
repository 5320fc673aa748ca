use std::sync::Arc;

use glam::Vec2;
use jamscope_assets::CASTLE_GATE;
use jamscope_engine::{
    diagnosis::{Breakpoint, JamKind},
    grid::Cell,
    maze::{GroupId, Maze, Tick},
};

use super::{
    Clip, Document, Editor, ExportOptions, FileDialogs, Host, Notice, Opened, Playback, Progress,
    Prompt, Revisit, Tool, Wake, Workspace, WorldBench, active_run::ActiveRun, departure::Leaving,
    document::Origin, files::Finished, fixing::Fixing, jobs::Jobs, navigator::Navigator,
    playback::Reel, probing::Probing, safekeeping::Safekeeping, sources::Sources,
    tool::drawn_position, workers::Request,
};
use crate::{
    command::Keymap,
    export::Headway,
    preferences::Preferences,
    render::{Camera, Gpu},
    views::{Annotations, Look, Subject, maze_area},
};

/// The first launch starts here, where the sample's gate has already jammed.
const OPENING_TICK: Tick = 36;
const NOTICE_SECONDS: f32 = 5.0;

pub struct Workbench {
    pub(super) workspace: Workspace,
    /// The sample world is opened only when its workspace is first shown.
    pub(super) world: Option<WorldBench>,

    pub(super) document: Document<Maze>,
    pub(super) run: ActiveRun,
    pub(super) playback: Playback,
    pub(super) navigator: Navigator,
    pub(super) look: Look,
    pub(super) tool: Tool,
    pub(super) editor: Editor,
    pub(super) pinned: Option<ActiveRun>,
    pub(super) is_side_by_side: bool,
    pub(super) fixing: Fixing,
    pub(super) probing: Probing,
    pub(super) breakpoints: Vec<Breakpoint>,
    pub(super) visited_jam: Option<(JamKind, Cell)>,

    /// By workspace.
    pub(super) annotations: [Annotations; 2],
    pub(super) is_drawing_arrow: bool,
    pub(super) headway: Option<Arc<Headway>>,
    pub(super) clip: Option<Clip>,
    pub(super) revisit: Option<Revisit>,

    pub(super) prompt: Option<Prompt>,
    /// What happens once the unsaved changes have been dealt with.
    pub(super) leaving: Option<Leaving>,
    /// With the seconds that it has left.
    pub(super) notice: Option<(Notice, f32)>,
    pub(super) export_options: ExportOptions,
    pub(super) preferences: Preferences,
    pub(super) shows_timings: bool,
    pub(super) is_closing: bool,

    pub(super) sources: Sources,
    pub(super) safekeeping: Safekeeping,
    pub(super) jobs: Jobs<Finished>,
    pub(super) dialogs: FileDialogs,
    /// Whether a native dialog is open. It does not block the window.
    pub(super) is_browsing: bool,
    pub(super) gpu: Gpu,
    pub(super) wake: Wake,
}

impl Workbench {
    /// With no document, it opens on a sample that is playing and already jammed.
    pub fn new(opened: Option<Opened>, gpu: Gpu, host: &Host, wake: Wake) -> Self {
        let (document, remembered) =
            (Document::sample(CASTLE_GATE), Preferences::load(host.home.as_deref()));
        let preferences = remembered.clone().unwrap_or_default();
        let mut workbench = Self {
            workspace: Workspace::Maze,
            world: None,
            run: ActiveRun::start(Arc::clone(document.contents()), Arc::clone(&wake)),
            playback: Playback::default(),
            navigator: Navigator::new(maze_area(document.contents()), Vec2::new(800.0, 600.0)),
            look: Look { theme: preferences.theme(), ..Look::default() },
            preferences,
            tool: Tool::first_for(document.contents()),
            document,
            editor: Editor::default(),
            pinned: None,
            is_side_by_side: false,
            fixing: Fixing::new(Arc::clone(&wake)),
            probing: Probing::default(),
            breakpoints: Vec::new(),
            visited_jam: None,
            annotations: Default::default(),
            is_drawing_arrow: false,
            headway: None,
            clip: None,
            revisit: None,
            prompt: None,
            leaving: None,
            notice: None,
            export_options: ExportOptions::default(),
            shows_timings: false,
            is_closing: false,
            jobs: Jobs::new(Arc::clone(&wake)),
            dialogs: host.dialogs,
            sources: Sources::default(),
            safekeeping: Safekeeping::new(host.home.as_deref(), Arc::clone(&wake)),
            is_browsing: false,
            gpu,
            wake,
        };
        if let Some(opened) = opened {
            workbench.take_up(opened);
        } else {
            workbench.playback.seek(OPENING_TICK);
            workbench.playback.toggle_loop();
            workbench.playback.play(workbench.run.reel());
            match remembered {
                Some(_) => workbench.prompt = Some(Prompt::Welcome),
                None => workbench.announce("This is a sample. Press . to go to its worst jam, or drop a level of your own here."),
            }
        }
        workbench
    }

    /// The open maze, with every change made so far.
    pub fn maze(&self) -> &Arc<Maze> {
        self.document.contents()
    }

    /// The playhead of the workspace in front.
    pub fn playback(&self) -> &Playback {
        self.world().map_or(&self.playback, |world| &world.playback)
    }

    pub(super) fn playback_mut(&mut self) -> &mut Playback {
        match (&mut self.world, self.workspace) {
            (Some(world), Workspace::World) => &mut world.playback,
            _ => &mut self.playback,
        }
    }

    pub(super) fn reel(&self) -> Reel {
        self.world().map_or(
            self.run.reel().reaching(self.what_if().map_or(0, |what_if| what_if.last_tick())),
            WorldBench::reel,
        )
    }

    pub fn last_tick(&self) -> Tick {
        self.reel().last()
    }

    pub fn keymap(&self) -> Keymap {
        self.world()
            .map_or(Keymap::Maze(self.maze().settings().model), |world| Keymap::World(world.pane()))
    }

    pub fn progress(&self) -> &Progress {
        self.run.progress()
    }

    pub fn camera(&self) -> Camera {
        self.navigator.camera()
    }

    pub fn is_following(&self) -> bool {
        self.navigator.is_following()
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn prompt(&self) -> Option<&Prompt> {
        self.prompt.as_ref()
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref().map(|(notice, _)| notice)
    }

    pub fn export_options(&self) -> ExportOptions {
        self.export_options
    }

    pub fn is_closing(&self) -> bool {
        self.is_closing
    }

    /// What the view shows just now, which can trail the document and the playhead by a moment.
    pub fn subject(&self) -> Subject {
        let moment = self.shown_moment().cloned();
        let maze =
            Arc::clone(moment.as_ref().map_or(self.document.contents(), |moment| &moment.maze));
        Subject {
            jams: Arc::clone(&self.progress().jams),
            probe: self.probing.probe().filter(|_| self.tool == Tool::Probe).cloned(),
            underlay: self.underlay_image().cloned(),
            pinned: self.what_if().and_then(|what_if| what_if.moment()).cloned(),
            latest: Some(self.running_maze()).filter(|latest| !Arc::ptr_eq(latest, &maze)).cloned(),
            ..Subject::new(maze, moment, self.look)
        }
    }

    pub fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    pub fn preferences_mut(&mut self) -> &mut Preferences {
        &mut self.preferences
    }

    pub fn seek_time(&self) -> std::time::Duration {
        self.run.seek_time
    }

    pub fn shows_timings(&self) -> bool {
        self.shows_timings
    }

    /// The spawners whose agents can never get out.
    pub fn sealed_spawners(&self) -> &[Cell] {
        self.run.sealed_spawners()
    }

    /// How far agents are drawn towards their next position.
    pub fn glide(&self) -> f32 {
        self.run.moment().map_or(0.0, |moment| self.playback.glide_from(moment.frame.tick))
    }

    pub fn is_handling_files(&self) -> bool {
        self.jobs.is_busy()
    }

    /// Whether background work is under way. It wakes the window when it has something.
    pub fn is_busy(&self) -> bool {
        self.jobs.is_busy()
            || self.run.is_busy()
            || self.world().is_some_and(|world| world.maps_to_score() > 0)
            || !Arc::ptr_eq(self.running_maze(), self.run.maze())
            || self.fixing.is_busy()
            || self.what_if().and(self.pinned.as_ref()).is_some_and(ActiveRun::is_busy)
    }

    /// Whether the picture changes with time alone.
    pub fn is_animating(&self) -> bool {
        self.world().map_or(
            self.playback.is_playing() || self.navigator.is_moving(),
            WorldBench::is_animating,
        )
    }

    /// Takes in finished background work, and moves playhead and camera on by some real time.
    pub fn advance(&mut self, seconds: f32) {
        for finished in self.jobs.take_finished() {
            self.finish(finished);
        }
        self.run.receive();
        self.advance_fixing();
        self.keep_safe();
        self.follow_underlay();
        self.follow_documents();
        let theme = self.look.theme;
        match self.world_mut() {
            Some(world) => world.advance(seconds, theme),
            None => self.advance_maze(seconds),
        }
    }

    /// Notices go by real time, of which an idle window's frames count little.
    pub fn age_notice(&mut self, seconds: f32) {
        self.notice.take_if(|(_, left)| {
            *left -= seconds;
            *left <= 0.0
        });
    }

    fn advance_maze(&mut self, seconds: f32) {
        self.check_revisit();
        let played = self.playback.advance(seconds, self.maze().settings().tick_ms(), self.reel());
        self.pause_at_hit(played);
        let wanted = Request { tick: self.playback.tick(), detail: self.look.detail(self.maze()) };
        self.run.show(wanted, self.playback.is_playing());
        self.advance_pinned();

        let selected =
            self.subject().selected_agent().map(|agent| drawn_position(agent, self.glide()));
        self.navigator.advance(seconds, selected);
    }

    pub(super) fn announce(&mut self, what: impl Into<String>) {
        self.notice = Some((Notice::Done(what.into()), NOTICE_SECONDS));
    }

    pub(super) fn refuse(&mut self, reason: impl Into<String>) {
        self.notice = Some((Notice::Refused(reason.into()), NOTICE_SECONDS));
    }

    /// Brings what is shown up to date with the documents, and runs a changed maze again.
    pub(super) fn follow_documents(&mut self) {
        if let Some(world) = &mut self.world {
            world.refresh(self.look.theme);
        }
        if !Tool::of(self.maze().settings().model).contains(&self.tool) {
            self.tool = Tool::Select;
        }
        if self.tool == Tool::Probe {
            self.probing.follow(&self.subject());
        }
        let maze = &Arc::clone(self.running_maze());
        if !Arc::ptr_eq(maze, self.run.maze()) && self.run.has_had_its_chance() {
            let (old, new) = (self.run.maze().settings(), maze.settings());
            if old.model != new.model
                || self.run.maze().recording().is_some() != maze.recording().is_some()
            {
                // The models' ticks differ in length, and it is the moment that should stay.
                let elapsed_ms = f64::from(self.playback.tick()) * f64::from(old.tick_ms());
                self.playback.seek((elapsed_ms / f64::from(new.tick_ms())).round() as Tick);
            }
            self.navigator.set_maze(maze_area(maze));
            if maze.group(self.look.group).is_err() {
                self.look.group = GroupId::FIRST;
            }
            self.restart_run();
        }
    }

    pub(super) fn restart_run(&mut self) {
        self.run.restart(
            Arc::clone(self.running_maze()),
            self.breakpoints.clone(),
            Arc::clone(&self.wake),
        );
    }

    pub(super) fn start_on(&mut self, document: Document<Maze>) {
        let maze = document.contents();
        self.run = ActiveRun::start(Arc::clone(maze), Arc::clone(&self.wake));
        (self.playback, self.probing, self.breakpoints, self.visited_jam) = Default::default();
        self.annotations[Workspace::Maze as usize] = Annotations::default();
        self.navigator = Navigator::new(maze_area(maze), self.camera().viewport);
        self.look = Look { group: GroupId::FIRST, selected: None, ..self.look };
        self.choose_tool(Tool::first_for(maze));
        (self.pinned, self.fixing) = (None, Fixing::new(Arc::clone(&self.wake)));
        self.notice = None;
        if matches!(document.origin, Origin::WorldMap(..)) {
            self.playback.play(self.run.reel());
        }
        self.document = document;
    }
}
