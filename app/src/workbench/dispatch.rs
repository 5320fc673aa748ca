//! What each command does.

use glam::Vec2;
use jamscope_engine::{
    diagnosis::Jam,
    grid::Cell,
    maze::{MazeError, Tick},
    sim::AgentId,
};

use super::{
    Alteration, Document, Notice, PathPurpose, Prompt, Tool, Workbench, files::Departure,
    tool::pick,
};
use crate::{
    command::Command,
    describe,
    theme::Theme,
    views::{Layer, maze_area},
};

const SKIP_TICKS: i32 = 10;
/// The furthest that "go to tick" simulates.
const LAST_TICK: Tick = 1_000_000;
const ZOOM_STEP: f32 = 1.5;
/// How far beside an agent a click still selects it, in points.
const PICK_SLACK: f32 = 6.0;

impl Workbench {
    pub fn apply(&mut self, command: Command) {
        match command {
            Command::Open => self.browse(PathPurpose::Open),
            Command::OpenByPath => self.ask_for_path(PathPurpose::Open),
            Command::OpenSample(sample) => self.depart(Departure::Open(Document::sample(sample))),
            Command::Reload => self.reload(),
            Command::Save => self.save(),
            Command::SaveAs => self.browse(PathPurpose::Save),
            Command::SaveByPath => self.ask_for_path(PathPurpose::Save),
            Command::Export => {
                self.playback.pause();
                self.ask_for_path(PathPurpose::Export);
            }
            Command::Quit => self.depart(Departure::Quit),
            Command::Browse(purpose) => self.browse(purpose),
            Command::UsePath(purpose, path) => self.use_typed_path(purpose, path),
            Command::SetExportOptions(options) => self.export_options = options,
            Command::Confirm => self.confirm(),
            Command::Decline => self.decline(),
            Command::Cancel => self.cancel(),

            Command::Undo => self.document.undo(),
            Command::Redo => self.document.redo(),
            Command::Alter(alteration) => self.alter(alteration),
            Command::ChooseTool(tool) => self.tool = tool,
            Command::ChooseGroup(group) => self.look.group = group,
            Command::UseTool(at) => self.use_tool(at),

            Command::TogglePlay if self.playback.is_playing() => self.playback.pause(),
            Command::TogglePlay => self.playback.play(self.run.reel()),
            Command::StepBack => self.step(-1),
            Command::StepForward => self.step(1),
            Command::SkipBack => self.step(-SKIP_TICKS),
            Command::SkipForward => self.step(SKIP_TICKS),
            Command::ToStart => self.seek(0),
            Command::ToEnd => self.seek(self.progress().last_tick()),
            Command::Seek(tick) => self.seek(tick),
            Command::Slower => self.playback.speed = self.playback.speed.doubled(-1),
            Command::Faster => self.playback.speed = self.playback.speed.doubled(1),
            Command::SetSpeed(speed) => self.playback.speed = speed,
            Command::ToggleLoop => self.playback.toggle_loop(),
            Command::LoopFromHere => self.playback.set_loop(Some(self.playback.tick()), None),
            Command::LoopToHere => self.playback.set_loop(None, Some(self.playback.tick())),
            Command::SetLoop(start, end) => self.playback.set_loop(Some(start), Some(end)),

            Command::Select(agent) => self.select(Some(agent)),
            Command::Find(agent) => self.find(agent),
            Command::Deselect => {
                self.select(None);
                self.tool = Tool::Select;
            }
            Command::ToggleFollow if self.is_following() => self.navigator.stop_following(),
            Command::ToggleFollow if self.look.selected.is_some() => {
                self.navigator.start_following()
            }
            Command::ToggleFollow => self.refuse("Select an agent to follow."),
            Command::ShowJam(jam) => self.show_jam(jam),
            Command::ShowCell(cell) => self.navigator.show(cell.centre().into()),

            Command::Fit => self.navigator.fit(),
            Command::ZoomIn => self.navigator.zoom_at(self.camera().viewport / 2.0, ZOOM_STEP),
            Command::ZoomOut => {
                self.navigator.zoom_at(self.camera().viewport / 2.0, 1.0 / ZOOM_STEP)
            }
            Command::ZoomAt(point, factor) => self.navigator.zoom_at(point, factor),
            Command::Pan(points) => self.navigator.pan(points),
            Command::ResizeView(size) => self.navigator.resize(size),
            Command::ToggleLayer(layer) => self.look.layers.toggle(layer),
            Command::ToggleTheme => {
                self.look.theme =
                    if self.look.theme == Theme::Dark { Theme::Light } else { Theme::Dark };
            }
            Command::ShowShortcuts => self.prompt = Some(Prompt::Shortcuts),
        }
        self.follow_document();
    }

    fn refuse(&mut self, reason: impl Into<String>) {
        self.notify(Notice::Refused(reason.into()));
    }

    fn alter(&mut self, alteration: Alteration) {
        let is_scatter = matches!(alteration, Alteration::Scatter(..));
        let is_out_of_sight =
            matches!(alteration, Alteration::ToggleAgent(..)) && self.playback.tick() > 0;
        match self.document.alter(alteration) {
            // The next thing to do with a crowd is to look at it, not to add exits by accident.
            Ok(()) if is_scatter => self.tool = Tool::Select,
            Ok(()) if is_out_of_sight => self.notify(Notice::Done(
                "The agents at tick 0 have changed. Press Home to see them.".into(),
            )),
            Ok(()) => {}
            Err(MazeError::NoExit) => {
                self.tool = Tool::Exit;
                self.refuse("Place an exit first: agents are scattered where they can reach one.");
            }
            Err(error) => self.refuse(format!("{}.", describe::capitalised(&error.to_string()))),
        }
    }

    fn use_tool(&mut self, at: Vec2) {
        let (subject, cell) = (self.subject(), Cell::containing(at.into()));
        match self.tool.alteration(cell, &subject) {
            Some(alteration) if maze_area(&subject.maze).contains(at) => self.alter(alteration),
            Some(_) => {}
            None => {
                let slack = (PICK_SLACK / self.camera().zoom).max(0.2);
                self.select(pick(subject.agents(), at, self.glide(), slack));
            }
        }
    }

    fn step(&mut self, ticks: i32) {
        self.playback.pause();
        self.seek(self.playback.tick().saturating_add_signed(ticks));
    }

    fn seek(&mut self, tick: Tick) {
        self.run.extend_to(tick.min(LAST_TICK));
        self.playback.seek(tick.min(LAST_TICK));
    }

    fn select(&mut self, agent: Option<AgentId>) {
        self.look.selected = agent;
        match self.subject().selected_agent() {
            Some(agent) => self.look.group = agent.group,
            None => self.navigator.stop_following(),
        }
    }

    fn find(&mut self, id: AgentId) {
        let maze = self.document.maze();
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

    fn show_jam(&mut self, jam: Jam) {
        self.playback.pause();
        if !(jam.start_tick..=jam.end_tick).contains(&self.playback.tick()) {
            self.seek(jam.start_tick.midpoint(jam.end_tick));
        }
        self.navigator.show(jam.cell.centre().into());
        if !self.look.layers.contains(Layer::Jams) {
            self.look.layers.toggle(Layer::Jams);
        }
    }
}
