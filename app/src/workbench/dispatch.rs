//! What each command does.

use jamscope_engine::{
    generate::generate,
    maze::{Maze, Tick},
    sim::AgentId,
    world::World,
};

use super::{Alteration, Document, Opened, PathPurpose, Prompt, Tool, Workbench, files::Finished};
use crate::{
    command::{Command, WorldCommand},
    describe,
    theme::Theme,
};

const SKIP_TICKS: i32 = 10;
/// The furthest that "go to tick" simulates.
const LAST_TICK: Tick = 1_000_000;
const ZOOM_STEP: f32 = 1.5;

impl Workbench {
    pub fn apply(&mut self, command: Command) {
        if command == Command::Deselect
            && (std::mem::take(&mut self.is_drawing_arrow)
                || self.give_up_gesture()
                || self.stop_preview())
        {
            return self.follow_documents();
        }
        let command = match self.world_mut() {
            Some(world) => {
                world.rouse();
                world_meaning(command)
            }
            None => command,
        };
        let (tick, speed) = (self.playback().tick(), self.playback().speed);
        match command {
            Command::NewMaze => self.prompt = Some(Prompt::NewMaze),
            Command::Create(layout, size, seed) => self.jobs.start(move || {
                Finished::Opened(Opened::untitled(generate(layout, size, seed)).into())
            }),
            Command::Open => self.browse(PathPurpose::Open),
            Command::OpenByPath => self.ask_for_path(PathPurpose::Open),
            Command::OpenSample(sample) => self.open(Opened::sample(sample)),
            Command::ReviseImport => self.revise_import(),
            Command::Choose(choices) => self.choose(choices),
            Command::ReloadWalls(choices) => self.reload_walls(choices),
            Command::DismissSummary => self.show_summary(None),
            Command::ReviseColumns => self.revise_columns(),
            Command::SetColumns(columns) => self.set_columns(columns),
            Command::CompareWithSimulation => self.compare_with_simulation(),
            Command::Reload => self.reload(),
            Command::Save => self.save(),
            Command::SaveAs => self.browse(PathPurpose::Save(self.workspace)),
            Command::SaveByPath => self.ask_for_path(PathPurpose::Save(self.workspace)),
            Command::Export => self.prepare_export(),
            Command::CopyPicture => self.copy_picture(),
            Command::CopySummary => self.copy_summary(),
            Command::SetNote(note) => self.annotations_mut().note = note,
            Command::DrawArrow => (self.prompt, self.is_drawing_arrow) = (None, true),
            Command::AddArrow(ends) => self.add_arrow(ends),
            Command::ClearAnnotations => {
                (*self.annotations_mut(), self.revisit) = Default::default()
            }
            Command::ExportTable => self.browse(PathPurpose::ExportTable),
            Command::Quit => self.quit(),
            Command::Browse(purpose) => self.browse(purpose),
            Command::UsePath(purpose, path) => self.use_typed_path(purpose, path),
            Command::SetExportOptions(options) => self.export_options = options,
            Command::Confirm => self.confirm(),
            Command::Decline => self.decline(),
            Command::Cancel => self.cancel(),

            Command::Undo => self.revise(Document::undo, Document::undo),
            Command::Redo => self.revise(Document::redo, Document::redo),
            Command::Alter(alteration) => {
                self.prompt.take_if(|_| matches!(alteration, Alteration::Resize(_)));
                self.alter(alteration);
            }
            Command::Resize => self.prompt = Some(Prompt::Resize),
            Command::SetPen(pen) => self.editor.pen = pen,
            Command::ChooseShape(shape) => {
                (self.editor.pen.shape, self.tool) = (shape, Tool::Paint)
            }
            Command::SwapInk => self.editor.pen.ink = self.editor.pen.ink.opposite(),
            Command::DragTool(to) => self.drag_tool(to),
            Command::EndStroke => self.end_stroke(),
            Command::DeletePicked => self.delete_picked(),
            Command::TogglePin => self.toggle_pin(),
            Command::ToggleSideBySide => self.is_side_by_side = !self.is_side_by_side,
            Command::FindFixes(most_edits) => self.find_fixes(most_edits),
            Command::StopSearch => self.fixing.cancel(),
            Command::PreviewFix(Some(index)) => self.preview_fix(index),
            Command::PreviewFix(None) => _ = self.stop_preview(),
            Command::ApplyFix(index) => self.apply_fix(index),
            Command::ChooseTool(tool) => self.choose_tool(tool),
            Command::ChooseGroup(group) => self.look.group = group,
            Command::UseTool(at) => self.use_tool(at),
            Command::MoveProbe(end, to) => self.probing.move_end(end, to),

            Command::TogglePlay if self.playback().is_playing() => self.playback_mut().pause(),
            Command::TogglePlay => {
                let reel = self.reel();
                self.playback_mut().play(reel);
            }
            Command::StepBack => self.step(-1),
            Command::StepForward => self.step(1),
            Command::SkipBack => self.step(-SKIP_TICKS),
            Command::SkipForward => self.step(SKIP_TICKS),
            Command::ToStart => self.seek(0),
            Command::ToEnd => self.seek(self.last_tick()),
            Command::Seek(tick) => self.seek(tick),
            Command::Slower => self.playback_mut().speed = speed.doubled(-1),
            Command::Faster => self.playback_mut().speed = speed.doubled(1),
            Command::SetSpeed(speed) => self.playback_mut().speed = speed,
            Command::ToggleLoop => self.playback_mut().toggle_loop(),
            Command::LoopFromHere => self.playback_mut().set_loop(Some(tick), None),
            Command::LoopToHere => self.playback_mut().set_loop(None, Some(tick)),
            Command::SetLoop(start, end) => self.playback_mut().set_loop(Some(start), Some(end)),

            Command::Select(agent) => self.select(Some(agent)),
            Command::Find(agent) => self.find(agent),
            Command::Deselect => {
                self.select(None);
                self.choose_tool(Tool::Select);
            }
            Command::ToggleFollow if self.is_following() => self.navigator.stop_following(),
            Command::ToggleFollow if self.look.selected.is_some() => {
                self.navigator.start_following()
            }
            Command::ToggleFollow => self.refuse("Select an agent to follow."),
            Command::ShowJam(jam) => self.show_jam(jam),
            Command::JogJam(jog) => self.jog_jam(jog),
            Command::ToggleBreakpoint(breakpoint) => self.toggle_breakpoint(breakpoint),
            Command::ShowCell(cell) => self.navigator.show(cell.centre().into()),

            Command::Fit => self.navigator.fit(),
            Command::ZoomIn => self.apply(Command::Zoom(ZOOM_STEP)),
            Command::ZoomOut => self.apply(Command::Zoom(1.0 / ZOOM_STEP)),
            Command::Zoom(factor) => self.navigator.zoom_at(self.camera().viewport / 2.0, factor),
            Command::ZoomAt(point, factor) => self.navigator.zoom_at(point, factor),
            Command::Pan(points) => self.navigator.pan(points),
            Command::ResizeView(size) => self.navigator.resize(size),
            Command::ToggleLayer(layer) => self.look.layers.toggle(layer),
            Command::ToggleTheme => {
                self.look.theme =
                    if self.look.theme == Theme::Dark { Theme::Light } else { Theme::Dark };
                self.preferences.set_theme(self.look.theme);
            }
            Command::ToggleTimings => self.shows_timings = !self.shows_timings,
            Command::ShowWelcome => self.prompt = Some(Prompt::Welcome),
            Command::ShowPalette => self.prompt = Some(Prompt::Palette),
            Command::SetPanelWidths(widths) => self.preferences.panels = widths,
            Command::ShowShortcuts => self.prompt = Some(Prompt::Shortcuts),

            Command::Show(workspace) => self.show(workspace),
            Command::EnterMap => self
                .world()
                .map(|world| world.map_in_hand())
                .into_iter()
                .for_each(|map| self.enter_map(map)),
            Command::AttachMaze(portal) => self.attach_maze(portal),
            Command::World(command) => match self.world_mut().map(|world| world.apply(command)) {
                Some(Ok(Some(remark))) => self.announce(remark),
                Some(Err(reason)) => self.refuse(reason),
                _ => {}
            },
        }
        self.follow_documents();
    }

    /// Goes through the history of the document in front, and takes the other one along.
    fn revise(&mut self, maze: fn(&mut Document<Maze>), world: fn(&mut Document<World>)) {
        if let Some(bench) = self.world_mut() {
            bench.playback.pause();
            let was_at_end = bench.playback.tick() >= bench.reel().last();
            world(&mut bench.document);
            if was_at_end {
                bench.playback.seek(bench.reel().last());
            }
            self.follow_world();
        } else {
            maze(&mut self.document);
            self.write_through();
        }
    }

    fn step(&mut self, ticks: i32) {
        self.playback_mut().pause();
        self.seek(self.playback().tick().saturating_add_signed(ticks));
    }

    pub(super) fn seek(&mut self, tick: Tick) {
        let reach = if self.world().is_some() { self.last_tick() } else { LAST_TICK };
        if self.world().is_none() {
            self.run.extend_to(tick.min(reach));
        }
        self.playback_mut().seek(tick.min(reach));
    }

    pub(super) fn select(&mut self, agent: Option<AgentId>) {
        self.look.selected = agent;
        match self.subject().selected_agent() {
            Some(agent) => self.look.group = agent.group,
            None => self.navigator.stop_following(),
        }
    }

    fn find(&mut self, id: AgentId) {
        let maze = self.document.contents();
        let total = maze.total_agents();
        if id.0 as usize >= total {
            let agents = describe::count(total as u64, "agent");
            return self
                .refuse(format!("There is no agent {id}: the run has {agents}, from id 0."));
        }
        self.select(Some(id));
        if let Some(agent) = self.subject().selected_agent() {
            self.navigator.show(agent.position.into());
        }
    }
}

/// The commands that both workspaces share, as the world takes them.
fn world_meaning(command: Command) -> Command {
    Command::World(match command {
        Command::Deselect => WorldCommand::BackOut,
        Command::Zoom(factor) => WorldCommand::ZoomAt(None, factor),
        Command::ZoomAt(point, factor) => WorldCommand::ZoomAt(Some(point), factor),
        Command::Pan(points) => WorldCommand::Pan(points),
        Command::ResizeView(size) => WorldCommand::ResizeView(size),
        other => return other,
    })
}
