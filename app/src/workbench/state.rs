use jamscope_assets::CASTLE_GATE;
use jamscope_engine::maze::Tick;

use super::files::Files;
use super::import::ImportDialogs;
use super::playback::RunLength;
use super::prompt::Reply;
use super::recovery::Recovery;
use super::share::Sharing;
use super::{
    Document, Host, Live, MazeBench, Notice, OpenedDocument, Playback, Prompt, WorldBench,
};
use crate::command::{Keymap, Workspace};
use crate::describe;
use crate::preferences::Preferences;
use crate::render::Gpu;
use crate::tasks::{Crash, Tasks};

/// The first launch starts here, where the sample's gate has already jammed.
const OPENING_TICK: Tick = 36;
const NOTICE_SECONDS: f32 = 5.0;

pub struct Workbench {
    pub(super) workspace: Workspace,
    pub(super) maze: MazeBench,
    /// The sample world is opened only when its workspace is first shown.
    pub(super) world: Option<WorldBench>,

    pub(super) files: Files,
    pub(super) importing: ImportDialogs,
    pub(super) sharing: Sharing,
    pub(super) recovery: Recovery,
    pub(super) live: Live,

    pub(super) prompt: Option<Prompt>,
    /// The notice on show, and the seconds that it has left.
    pub(super) notice: Option<(Notice, f32)>,
    pub(super) preferences: Preferences,
    pub(super) shows_timings: bool,
    pub(super) tasks: Tasks,
}

impl Workbench {
    /// With no document, it opens on a sample that is playing and already jammed.
    pub fn new(opened: Option<OpenedDocument>, gpu: Gpu, host: &Host, tasks: Tasks) -> Self {
        let remembered = Preferences::load(host.home.as_deref());
        let mut workbench = Self {
            workspace: Workspace::Maze,
            maze: MazeBench::new(Document::sample(CASTLE_GATE), &tasks, None),
            world: None,
            files: Files::new(host),
            importing: ImportDialogs::default(),
            sharing: Sharing::new(gpu),
            recovery: Recovery::new(host.home.as_deref(), &tasks),
            live: Live::new(host.home.as_deref()),
            prompt: None,
            notice: None,
            preferences: remembered.clone().unwrap_or_default(),
            shows_timings: false,
            tasks,
        };
        if let Some(opened) = opened {
            workbench.take_up(opened);
        } else {
            let length = workbench.length();
            workbench.maze.playback.seek(OPENING_TICK);
            workbench.maze.playback.toggle_loop();
            workbench.maze.playback.play(length);
            match remembered {
                Some(_) => workbench.prompt = Some(Prompt::Welcome),
                None => workbench.announce(format!("This is a sample. Press . to go to its worst jam, or {} a level of your own here.", workbench.file_gesture())),
            }
        }
        workbench.refresh();
        workbench
    }

    /// Goes on with another graphics device, after the last has failed.
    pub fn change_device(&mut self, gpu: Gpu) {
        let failed = std::mem::replace(&mut self.sharing.gpu, gpu);
        let cause = failed.check().err().map(describe::sentence).unwrap_or_default();
        let cause =
            format!("{cause} Your work is as it was, and what is unsaved has a draft on disk.");
        tracing::error!("{cause}");
        match self.prompt {
            None | Some(Prompt::Welcome | Prompt::Palette) => {
                self.prompt =
                    Some(Prompt::Failure { title: "The graphics have been restarted", cause });
            }
            Some(_) => self.refuse(cause),
        }
    }

    pub fn maze_bench(&self) -> &MazeBench {
        &self.maze
    }

    pub fn tasks(&self) -> &Tasks {
        &self.tasks
    }

    /// The playhead of the workspace in front.
    pub fn playback(&self) -> &Playback {
        self.world().map_or(&self.maze.playback, |world| &world.playback)
    }

    pub(super) fn playback_mut(&mut self) -> &mut Playback {
        match (&mut self.world, self.workspace) {
            (Some(world), Workspace::World) => &mut world.playback,
            _ => &mut self.maze.playback,
        }
    }

    pub(super) fn length(&self) -> RunLength {
        self.world().map_or(self.maze.length(), WorldBench::length)
    }

    pub fn last_tick(&self) -> Tick {
        self.length().last()
    }

    pub fn keymap(&self) -> Keymap {
        self.world().map_or(Keymap::Maze(self.maze.maze().settings().model), |world| {
            Keymap::World(world.pane())
        })
    }

    pub fn prompt(&self) -> Option<&Prompt> {
        self.prompt.as_ref()
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref().map(|(notice, _)| notice)
    }

    pub fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    pub fn preferences_mut(&mut self) -> &mut Preferences {
        &mut self.preferences
    }

    pub fn shows_timings(&self) -> bool {
        self.shows_timings
    }

    /// Whether background work is under way. It wakes the window when it has something.
    pub fn is_busy(&self) -> bool {
        self.is_handling_files()
            || self.maze.is_busy()
            || self.world().map_or(self.maze.is_pinned_run_busy(), WorldBench::is_busy)
    }

    /// Whether the picture changes with time alone.
    pub fn is_animating(&self) -> bool {
        self.world().map_or(self.maze.is_animating(), WorldBench::is_animating)
    }

    /// Receives finished background work, and moves playhead and camera on by some real time.
    pub fn advance(&mut self, seconds: f32) {
        self.finish_file_tasks();
        self.read_rest_of_recording();
        self.receive_from_game();
        let received = self.maze.receive();
        self.tell(received);
        self.tasks.take_crashes().into_iter().for_each(|crash| self.report_crash(crash));
        self.keep_drafts();
        self.watch_files();
        self.refresh();
        let theme = self.preferences.theme();
        if let Some(world) = self.world_mut() {
            return world.advance(seconds, theme);
        }
        let hit = self.maze.advance(seconds);
        self.tell(hit);
    }

    /// Brings what is shown up to date with the documents.
    pub(super) fn refresh(&mut self) {
        self.keep_up_with_take();
        self.write_map_through();
        let theme = self.preferences.theme();
        self.world.iter_mut().for_each(|world| world.refresh(theme));
        self.maze.refresh(theme);
    }

    fn report_crash(&mut self, Crash { task, document, message }: Crash) {
        let cause = format!(
            "Jamscope hit a fault while {task}: {message}. Help > Copy diagnostics has the details."
        );
        match self.prompt {
            _ if document.is_some_and(|id| self.workspace_of(id).is_none()) => {}
            None | Some(Prompt::Welcome | Prompt::Path { .. } | Prompt::Finishing) => {
                self.prompt = Some(Prompt::Failure { title: "Something has gone wrong", cause });
            }
            Some(_) => self.refuse(cause),
        }
    }

    /// Notices go by real time, of which an idle window's frames count little.
    pub fn age_notice(&mut self, seconds: f32) {
        self.notice.take_if(|(_, left)| {
            *left -= seconds;
            *left <= 0.0
        });
    }

    pub(super) fn tell(&mut self, reply: Reply) {
        match reply {
            Ok(remark) => remark.into_iter().for_each(|remark| self.announce(remark)),
            Err(reason) => self.refuse(reason),
        }
    }

    pub(super) fn announce(&mut self, what: impl Into<String>) {
        let what = what.into();
        tracing::info!("{what}");
        self.notice = Some((Notice::Done(what), NOTICE_SECONDS));
    }

    pub(super) fn refuse(&mut self, reason: impl Into<String>) {
        let reason = reason.into();
        tracing::warn!("{reason}");
        self.notice = Some((Notice::Refused(reason), NOTICE_SECONDS));
    }
}
