//! What each command does. Those of one workspace go on to its bench.

use jamscope_engine::maze::Tick;

use super::document::{DocumentOrigin, Revision};
use super::{Document, OpenedDocument, Prompt, Workbench};
use crate::command::{Command, MazeCommand, PathPurpose, Workspace, WorldCommand};
use crate::edit::{MazeChange, blank_world};
use crate::theme::Theme;

const SKIP_TICKS: i32 = 10;
const ZOOM_STEP: f32 = 1.5;

impl Workbench {
    pub fn apply(&mut self, command: Command) {
        self.world_mut().into_iter().for_each(|world| world.restart_pulse());
        let (tick, speed, length) = (self.playback().tick(), self.playback().speed, self.length());
        match command {
            Command::CopyPicture
            | Command::CopySummary
            | Command::UsePath(PathPurpose::Export, _)
                if self.shows_sketch() =>
            {
                self.refuse("This tick is still being simulated. Try again in a moment.")
            }
            Command::NewMaze => self.prompt = Some(Prompt::NewMaze),
            Command::NewWorld => self.open(OpenedDocument::World(Document::new(
                blank_world(),
                DocumentOrigin::Untitled,
            ))),
            Command::Create(layout, size, seed) => self.create_maze(layout, size, seed),
            Command::Open => self.browse(PathPurpose::Open),
            Command::OpenByPath => self.ask_for_path(PathPurpose::Open),
            Command::OpenSample(sample) => self.open(OpenedDocument::sample(sample)),
            Command::Reload => self.reload(),
            Command::Save => self.save(),
            Command::SaveAs => self.browse(PathPurpose::Save(self.workspace)),
            Command::SaveByPath => self.ask_for_path(PathPurpose::Save(self.workspace)),
            Command::Browse(purpose) => self.browse(purpose),
            Command::UsePath(purpose, path) => self.use_typed_path(purpose, path),
            Command::Quit => self.quit(),

            Command::ReviseImport => self.revise_import(),
            Command::Choose(choices) => self.choose(choices),
            Command::ReloadWalls(choices) => self.reload_walls(choices),
            Command::DismissSummary => self.header_mut().summary = None,
            Command::ReviseColumns => self.revise_columns(),
            Command::SetColumns(columns) => self.set_columns(columns),

            Command::Listen => self.listen(),
            Command::StopListening => self.stop_listening(),
            Command::SetPort(port) => self.live.port = port,
            Command::ShowTake(file) => self.show_take(file),
            Command::LayTakesTogether => self.lay_takes_together(),
            Command::ShowClients => self.prompt = Some(Prompt::Connect),

            Command::Export => self.prepare_export(),
            Command::SetExportOptions(options) => self.sharing.options = options,
            Command::ExportTable => self.browse(PathPurpose::ExportTable),
            Command::ExportPage => self.choose_page_of(None),
            Command::PastePicture(picture) => self.open_pasted_picture(picture),
            Command::RestartGraphics => self.sharing.gpu.reset(),
            Command::CopyPicture => self.copy_picture(),
            Command::CopySummary => self.copy_summary(),
            Command::CopyArea => self.copy_area(),
            Command::CopyLine => self.copy_line(),
            Command::Paste(text) => self.open_pasted(text),
            Command::CopyDiagnostics => self.copy_diagnostics(),
            Command::SetNote(note) => self.header_mut().annotations.note = note,
            Command::DrawArrow => (self.prompt, self.sharing.is_drawing_arrow) = (None, true),
            Command::AddArrow(ends) => self.add_arrow(ends),
            Command::ClearAnnotations => self.clear_annotations(),

            Command::Confirm => self.confirm(),
            Command::Decline => self.decline(),
            Command::Cancel => self.cancel(),

            Command::Undo => self.revise(Revision::Undo),
            Command::Redo => self.revise(Revision::Redo),
            Command::EndGesture => {
                self.maze.document.history.close_step();
                self.world.iter_mut().for_each(|world| world.end_gesture());
            }
            Command::Resize => self.prompt = Some(Prompt::Resize),

            Command::TogglePlay if self.playback().is_playing() => self.playback_mut().pause(),
            Command::TogglePlay => self.playback_mut().play(length),
            Command::StepBack => self.step(-1),
            Command::StepForward => self.step(1),
            Command::SkipBack => self.step(-SKIP_TICKS),
            Command::SkipForward => self.step(SKIP_TICKS),
            Command::ToStart => self.seek(0),
            Command::ToEnd if self.world().is_none() && self.shows_live_take() => {
                self.maze.playback.follow_head_from(length.last())
            }
            Command::ToEnd => self.seek(length.last()),
            Command::Seek(tick) => self.seek(tick),
            Command::Slower => self.playback_mut().speed = speed.doubled(-1),
            Command::Faster => self.playback_mut().speed = speed.doubled(1),
            Command::SetSpeed(speed) => self.playback_mut().speed = speed,
            Command::ToggleLoop => self.playback_mut().toggle_loop(),
            Command::LoopFromHere => self.playback_mut().set_loop(Some(tick), None),
            Command::LoopToHere => self.playback_mut().set_loop(None, Some(tick)),
            Command::SetLoop(start, end) => self.playback_mut().set_loop(Some(start), Some(end)),

            Command::Deselect if self.sharing.is_drawing_arrow => {
                self.sharing.is_drawing_arrow = false
            }
            Command::Deselect => self.apply_in_front(MazeCommand::BackOut, WorldCommand::BackOut),
            Command::ZoomIn => self.apply(Command::Zoom(ZOOM_STEP)),
            Command::ZoomOut => self.apply(Command::Zoom(1.0 / ZOOM_STEP)),
            Command::Zoom(factor) => self.apply_in_front(
                MazeCommand::ZoomAt(None, factor),
                WorldCommand::ZoomAt(None, factor),
            ),
            Command::ZoomAt(point, factor) => self.apply_in_front(
                MazeCommand::ZoomAt(Some(point), factor),
                WorldCommand::ZoomAt(Some(point), factor),
            ),
            Command::Pan(points) => {
                self.apply_in_front(MazeCommand::Pan(points), WorldCommand::Pan(points))
            }
            Command::ResizeView(size) => {
                self.apply_in_front(MazeCommand::ResizeView(size), WorldCommand::ResizeView(size))
            }
            Command::ToggleTheme => {
                let is_dark = self.preferences.theme() == Theme::Dark;
                self.preferences.set_theme(if is_dark { Theme::Light } else { Theme::Dark });
            }
            Command::ToggleTimings => self.shows_timings = !self.shows_timings,
            Command::ShowWelcome => self.prompt = Some(Prompt::Welcome),
            Command::ShowPalette => self.prompt = Some(Prompt::Palette),
            Command::ShowShortcuts => self.prompt = Some(Prompt::Shortcuts),
            Command::SetPanelWidths(widths) => self.preferences.panels = widths,

            Command::Show(workspace) => self.show(workspace),
            Command::EnterMap => self.enter_map(),
            Command::AttachMaze(portal) => self.attach_maze(portal),
            Command::AddOpenMaze(tie) => self.add_open_maze(tie),
            Command::OpenSource => self.open_source(),
            Command::Maze(command) => {
                self.prompt
                    .take_if(|_| matches!(command, MazeCommand::Alter(MazeChange::Resize(..))));
                let reply = self.maze.apply(command);
                self.tell(reply);
            }
            Command::World(command) => {
                let reply = self.change_world(|world| world.apply(command));
                self.tell(reply);
            }
        }
        self.refresh();
    }

    fn shows_sketch(&self) -> bool {
        self.world().is_none() && self.maze.subject().is_sketch()
    }

    fn apply_in_front(&mut self, for_maze: MazeCommand, for_world: WorldCommand) {
        self.apply(match self.workspace {
            Workspace::Maze => for_maze.into(),
            Workspace::World => for_world.into(),
        });
    }

    /// Goes through the history of the document in front, and takes the other one along.
    fn revise(&mut self, revision: Revision) {
        let Some(world) = self.world_mut() else { return self.maze.document.history.go(revision) };
        world.revise(revision);
        self.follow_world();
        self.follow_sources();
    }

    fn step(&mut self, ticks: i32) {
        self.playback_mut().pause();
        self.seek(self.playback().tick().saturating_add_signed(ticks));
    }

    fn seek(&mut self, tick: Tick) {
        match self.world_mut() {
            Some(world) => world.playback.seek(tick.min(world.length().last())),
            None => self.maze.seek(tick),
        }
    }

    fn confirm(&mut self) {
        match self.prompt.take() {
            Some(Prompt::Unsaved) => self.save(),
            Some(Prompt::Finishing) => self.quit_now(),
            Some(Prompt::Changed(workspace, _)) => self.reread(workspace),
            Some(Prompt::Import) => self.finish_import(),
            Some(Prompt::Columns) => self.finish_column_choice(),
            Some(Prompt::Recover(draft)) => self.recover(&draft),
            Some(Prompt::DeleteTakes(surplus)) => self.delete_takes(&surplus),
            Some(Prompt::Lossy { workspace, path, losses }) => {
                self.write_document(workspace, path, &losses)
            }
            Some(Prompt::Overwrite { purpose, path }) => self.use_path(purpose, path),
            _ => {}
        }
    }

    fn decline(&mut self) {
        match self.prompt.take() {
            Some(Prompt::Unsaved) => self.go_on_closing(),
            Some(Prompt::Recover(draft)) => draft.discard(),
            Some(Prompt::Lossy { workspace, .. }) => self.browse(PathPurpose::Save(workspace)),
            Some(Prompt::Overwrite { purpose, path }) => {
                self.prompt = Some(Prompt::Path { purpose, suggestion: path, trouble: None });
            }
            _ => {}
        }
    }
}
