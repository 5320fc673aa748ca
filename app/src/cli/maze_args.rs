use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use jamscope_engine::diagnosis::sealed_spawners;
use jamscope_engine::generate::scatter_in;
use jamscope_engine::geometry::Cell;
use jamscope_engine::geometry::Rect;
use jamscope_engine::level::mesh::PlacedMesh;
use jamscope_engine::maze::{
    CellSize, Change, Edit, GamePlace, GroupId, Maze, MazeError, Model, Number, Planner, Spawner,
    Wave,
};
use jamscope_engine::run::Run;
use jamscope_engine::sim::AgentId;
use jamscope_formats::{Content, Report};

use super::Failure;
use super::import_args::ImportArgs;
use super::input::Input;
use super::recording_args::{RecordingArgs, warn_if_misplaced};
use crate::sweep::Trial;
use crate::terminal;
use crate::views::{maze_area, narrow};

/// No machine gains from more, and a slip of the finger should not exhaust this one.
const MOST_THREADS: usize = 256;

/// A maze file, and the flags that change it for one command.
#[derive(clap::Args)]
pub struct MazeArgs {
    /// A maze (.ron, .txt, .map), a level (Tiled, LDtk, Godot, Detour, glTF, OBJ, micromouse, PNG, CSV), a world, a recording or a
    /// bug report
    pub file: PathBuf,
    #[command(flatten)]
    pub options: MazeOptions,
}

/// The flags of every command that reads a maze.
#[derive(Clone, clap::Args)]
pub struct MazeOptions {
    /// In a world or an LDtk project, the id or name of the map to use as the maze; in a game's mesh, the storey, from 0
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// Use at most N threads; no result depends on it
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    pub import: ImportArgs,
    #[command(flatten)]
    pub recording: RecordingArgs,
    /// Whether the flags are for several files, so that each need not have a use for all of them.
    #[arg(skip)]
    pub is_for_several: bool,
}

#[derive(Clone, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Changes to the maze", next_display_order = 100)]
struct Changes {
    /// The movement model: grid, horde or navmesh
    #[arg(long)]
    model: Option<Model>,
    /// The grid planner: settled or literal
    #[arg(long)]
    planner: Option<Planner>,
    /// The seed of every random choice
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Simulated milliseconds in a tick
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    tick_ms: Option<f64>,
    /// An agent's radius in cells, in the continuous models; on a game's mesh, in that one's units
    #[arg(long, value_name = "R", allow_negative_numbers = true)]
    radius: Option<f64>,
    /// Scatter N more agents on distinct cells that reach an exit
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    agents: usize,
    /// Scatter them only within this area of cells
    #[arg(long, value_name = "X,Y,W,H", value_parser = area, requires = "agents")]
    agents_in: Option<Rect>,
    /// Add an exit of the first group (repeatable)
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    exit: Vec<Cell>,
    /// Add a spawner that sends 20 agents, one a second (repeatable)
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    spawn: Vec<Cell>,
    /// As --exit, at a place in the game's own units and axes (repeatable)
    #[arg(long, value_name = "X,Y[,Z]", allow_hyphen_values = true)]
    exit_at: Vec<GamePlace>,
    /// As --spawn, at such a place (repeatable)
    #[arg(long, value_name = "X,Y[,Z]", allow_hyphen_values = true)]
    spawn_at: Vec<GamePlace>,
    /// Change something from a tick on (repeatable). The kinds: wall:X,Y and floor:X,Y; appear:ID, vanish:ID and
    /// move:ID,DX,DY for an obstacle; target:AGENT,X,Y[,HEADING] and release:AGENT for an agent; exit:X,Y,
    /// agent:X,Y, spawner:X,Y, checkpoint:X,Y, tower:X,Y, zone:X,Y,W,H, barricade:X,Y,W,H, link:X,Y,X,Y and
    /// moving_target:X,Y,…, each with any NAME=VALUE after it; remove:KIND,X,Y and remove:agent,ID
    #[arg(long, value_name = "TICK:KIND:…")]
    edit: Vec<Edit>,
    /// Change any setting, such as lookahead=4 (repeatable)
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
}

pub fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, as in lookahead=4")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

impl MazeArgs {
    pub fn load(&self) -> Result<Maze, Failure> {
        self.maze_in(self.open()?)
    }

    /// The maze without the flags' changes.
    pub fn load_unchanged(&self) -> Result<Maze, Failure> {
        self.options.cap_threads()?;
        self.maze_in(Input::read(&self.file, &self.options)?.warned(&self.file).content)
    }

    pub fn maze_in(&self, content: Content) -> Result<Maze, Failure> {
        match content {
            Content::Maze(maze) => Ok(*maze),
            Content::World(_) => Err(Failure::WhichMap(self.file.clone())),
        }
    }

    pub fn changes_maze(&self) -> bool {
        self.options.changes != Changes::default()
            || self.options.recording != RecordingArgs::default()
    }

    /// The maze with its changes, or a world of which no map was chosen.
    pub fn open(&self) -> Result<Content, Failure> {
        self.open_with_report().map(|(content, _)| content)
    }

    /// The same, with the report that it came in, unless that is of a world and this is one map.
    pub fn open_with_report(&self) -> Result<(Content, Option<Report>), Failure> {
        self.input()
            .map(|input| input.warned(&self.file))
            .map(|input| (input.content, input.report))
    }

    pub fn input(&self) -> Result<Input, Failure> {
        self.options.cap_threads()?;
        let mut input = Input::read(&self.file, &self.options)?;
        if let Content::Maze(maze) = input.content {
            input.content = Content::Maze(self.options.change(*maze, &self.file)?.into());
        }
        Ok(input)
    }

    /// The files that the flags name.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.file].into_iter().chain(&self.options.recording.recording)
    }

    pub fn start(&self) -> Result<Run, Failure> {
        self.start_on(self.load()?)
    }

    /// Starts a run, unless there are agents and no way out for them.
    pub fn start_on(&self, maze: Maze) -> Result<Run, Failure> {
        if maze.has_crowd() && !maze.has_goal() {
            return Err(self.no_exit());
        }
        for edit in maze.edits() {
            match edit.change.agent() {
                Some(id) if id as usize >= maze.total_agents() => terminal::warn(format_args!(
                    "edit {edit} does nothing, as there is no agent {id}"
                )),
                Some(_)
                    if !maze.settings().model.has_mesh()
                        && !matches!(edit.change, Change::Withdraw(_)) =>
                {
                    terminal::warn(format_args!("only the navmesh model applies edit {edit}"))
                }
                _ => {}
            }
            if let Change::Target(_, target) = edit.change
                && !maze_area(&maze).contains(narrow(target.at))
            {
                terminal::warn(format_args!("the target of edit {edit} lies outside the maze"));
            }
        }
        warn_if_misplaced(&maze);
        for at in sealed_spawners(&maze) {
            terminal::warn(format_args!("the spawner at {at} is sealed off from its exits"));
        }
        Ok(Run::new(maze)?)
    }

    pub fn no_exit(&self) -> Failure {
        Failure::NoExit(self.file.clone())
    }
}

impl MazeOptions {
    pub fn for_several(self, is_for_several: bool) -> Self {
        Self { is_for_several, ..self }
    }

    /// Cells large enough for `--radius`, if those of a mesh are not.
    pub fn coarser_cells(&self, content: &Content) -> Option<CellSize> {
        let Content::Maze(maze) = content else { return None };
        let (least, cell) =
            (self.changes.radius? / Number::Radius.spec().max, maze.placed_mesh()?.cell_size());
        let mut doubled = std::iter::successors(Some(cell), |cell| Some(2.0 * cell)).take(16);
        doubled
            .find(|&own| own >= least)
            .filter(|&own| own > cell)
            .and_then(|own| CellSize::new(own).ok())
    }

    pub fn cap_threads(&self) -> Result<(), Failure> {
        static IS_CAPPED: AtomicBool = AtomicBool::new(false);
        let pool = self.threads.map(|count| {
            rayon::ThreadPoolBuilder::new().num_threads(count.get().min(MOST_THREADS))
        });
        Ok(pool
            .filter(|_| !IS_CAPPED.swap(true, Ordering::Relaxed))
            .map_or(Ok(()), |pool| pool.build_global())?)
    }

    pub fn scatters(&self) -> bool {
        self.changes.agents > 0
    }

    pub fn change(&self, maze: Maze, file: &Path) -> Result<Maze, Failure> {
        self.change_for(&Trial { settings: Vec::new(), repeat: 0 }, maze, file)
    }

    /// The trial's settings come after those of the flags, and before any agent is scattered.
    pub fn change_for(&self, trial: &Trial, mut maze: Maze, file: &Path) -> Result<Maze, Failure> {
        if self.changes.tick_ms.is_some()
            && let Some(mut placement) = maze.recording().map(|recorded| recorded.placement)
        {
            placement.fps = self.changes.tick_ms.map(|ms| 1000.0 / ms);
            maze.place_recording(placement).map_err(Failure::of_flag("--tick-ms"))?;
        }
        self.changes.apply_settings(&mut maze)?;
        trial.apply(&mut maze).map_err(Failure::of_flag("--vary"))?;
        self.changes.apply_contents(&mut maze)?;
        // The flags' own towers are varied too.
        let sets = self.changes.set.iter().chain(&trial.settings);
        for (name, value) in sets.filter(|set| set.0.starts_with("tower_")) {
            maze.set(name, value).map_err(Failure::of_flag("--set"))?;
        }
        // It depends on the seed, the exits and the edits at tick 0.
        let area = self.changes.agents_in.unwrap_or(Rect::of(maze.size()));
        scatter_in(area, &mut maze, GroupId::FIRST, self.changes.agents).map_err(|cause| {
            match cause {
                MazeError::NoExit => Failure::NoExit(file.into()),
                cause => Failure::Flag { flag: "--agents", cause },
            }
        })?;
        // The flags name agents by the ids that they have in the run.
        self.changes.add_edits(&mut maze, |change| change.agent().is_some())?;
        Ok(maze)
    }
}

impl Changes {
    fn apply_settings(&self, maze: &mut Maze) -> Result<(), Failure> {
        let cell = maze.placed_mesh().map_or(1.0, PlacedMesh::cell_size);
        let settings = maze.settings_mut();
        settings.model = self.model.unwrap_or(settings.model);
        settings.planner = self.planner.unwrap_or(settings.planner);
        settings.seed = self.seed.unwrap_or(settings.seed);
        let numbers = [
            ("--tick-ms", Number::TickMs, self.tick_ms),
            ("--radius", Number::Radius, self.radius.map(|radius| radius / cell)),
        ];
        for (flag, number, value) in numbers {
            if let Some(value) = value {
                settings.set(number, value).map_err(Failure::of_flag(flag))?;
            }
        }
        for (name, value) in &self.set {
            maze.set(name, value).map_err(Failure::of_flag("--set"))?;
        }
        Ok(())
    }

    fn apply_contents(&self, maze: &mut Maze) -> Result<(), Failure> {
        for &place in &self.exit_at {
            let added =
                maze.floor_cell_at(place).and_then(|cell| maze.add_exit(GroupId::FIRST, cell));
            added.map_err(Failure::of_flag("--exit-at"))?;
        }
        for &place in &self.spawn_at {
            let added = maze
                .floor_cell_at(place)
                .and_then(|cell| maze.add_spawner(Spawner::new(cell, vec![Wave::default()])));
            added.map_err(Failure::of_flag("--spawn-at"))?;
        }
        for &cell in &self.exit {
            maze.add_exit(GroupId::FIRST, cell).map_err(Failure::of_flag("--exit"))?;
        }
        for &cell in &self.spawn {
            let spawner = Spawner::new(cell, vec![Wave::default()]);
            maze.add_spawner(spawner).map_err(Failure::of_flag("--spawn"))?;
        }
        self.add_edits(maze, |change| change.agent().is_none())
    }

    fn add_edits(&self, maze: &mut Maze, is_wanted: fn(&Change) -> bool) -> Result<(), Failure> {
        for edit in self.edit.iter().filter(|edit| is_wanted(&edit.change)) {
            maze.add_edit(edit.clone()).map_err(Failure::of_flag("--edit"))?;
        }
        Ok(())
    }
}

/// Says why an agent that the user named is not in a run's current frame.
pub fn absent_agent(agent: AgentId, run: &Run) -> Failure {
    let (maze, frame) = (run.maze(), run.frame());
    let total = maze.total_agents();
    let to_come = (frame.tally.queued + frame.tally.scheduled) as usize;
    let why = match agent.0 as usize {
        _ if maze.recording().is_some() => "the recording does not have it then".to_owned(),
        _ if total == 0 => "the maze has no agents".to_owned(),
        id if id >= total => format!("the ids go from 0 to {}", total - 1),
        id if id >= total - to_come => "it has not spawned yet".to_owned(),
        _ => match frame.deaths().iter().find(|death| death.agent == agent) {
            Some(death) => format!("it was killed at tick {}", death.tick),
            None => "it has already left".to_owned(),
        },
    };
    Failure::AbsentAgent { agent, tick: frame.tick, why }
}

fn area(text: &str) -> Result<Rect, &'static str> {
    let numbers: Option<Vec<u16>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[x, y, width @ 1..=u16::MAX, height @ 1..=u16::MAX]) => {
            Ok(Rect::new(Cell::new(x.into(), y.into()), width.into(), height.into()))
        }
        _ => Err("expected a cell, a width and a height, as in 2,3,10,5"),
    }
}
