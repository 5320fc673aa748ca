use std::io;
use std::path::PathBuf;

use jamscope_engine::maze::{MazeError, Tick};
use jamscope_engine::run::RunError;
use jamscope_engine::sim::AgentId;
use jamscope_formats::FileError;
use jamscope_world::WorldError;

use super::import_args::{ImportArgs, candidate_list};
use crate::export::ExportError;
use crate::link::ListenError;
use crate::outputs::OutputError;
use crate::render::GpuError;
use crate::sweep::SweepError;

/// Why a command could not do its work.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}{advice}", advice = advice(.0))]
    File(#[from] FileError),
    #[error(
        "--scale, --offset, --flip-y, --fps and --column are about a recording; name one with --recording IN.csv"
    )]
    NoRecording,
    #[error("{} is not a recording", .0.display())]
    NotARecording(PathBuf),
    #[error("the recording has no state called `{name}`; it has {}", if states.is_empty() { "none" } else { states })]
    NoSuchState { name: String, states: String },
    #[error(
        "{0} needs a simulation, and a recording is playing; give a maze without one, or add --no-recording"
    )]
    NeedsSimulation(&'static str),
    #[error("{flag}: {cause}")]
    Flag { flag: &'static str, cause: MazeError },
    #[error("{0} (--model grid runs any maze)")]
    Run(#[from] RunError),
    #[error("{} has no exit; give it one with --exit X,Y", .0.display())]
    NoExit(PathBuf),
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error("{flag}: {cause}")]
    WorldFlag { flag: &'static str, cause: WorldError },
    #[error("{} is a world; choose one of its maps with --level ID", .0.display())]
    WhichMap(PathBuf),
    #[error("{} has no map `{name}`; `jamscope world table --no-fog` lists them", file.display())]
    NoSuchMap { name: String, file: PathBuf },
    #[error("--close: there is no portal `{name}`; {advice}")]
    NoSuchPortal { name: String, advice: String },
    #[error("{} has no travel `{name}`; `jamscope world travel` lists what it has", file.display())]
    NoSuchTravel { name: String, file: PathBuf },
    #[error("--property must name a property of the world's maps; they have {known}")]
    NoSuchProperty { known: String },
    #[error("--property colours the maps, so --colour cannot ask for something else")]
    TwoColourings,
    #[error(
        "--colour layout needs a folder with .world files, or an LDtk project with several worlds"
    )]
    NoLayouts,
    #[error("routes are counted only in a world of at most {limit} maps")]
    TooManyToCount { limit: usize },
    #[error("map `{0}` has not been explored; --no-fog shows it")]
    Unexplored(String),
    #[error("--tick: the journey ends at tick {0}")]
    BeyondJourney(Tick),
    #[error("{cause}{advice}")]
    NoRoute { cause: WorldError, advice: &'static str },
    #[error("{} is a {kind}, so {flags} cannot apply", file.display())]
    OtherKind { file: PathBuf, kind: &'static str, flags: &'static str },
    #[error("--from and --to need --model navmesh")]
    NoMesh,
    #[error("{} is no baseline: {cause}", path.display())]
    Baseline { path: PathBuf, cause: String },
    #[error("{} has no maze or world in it", .0.display())]
    EmptyFolder(PathBuf),
    #[error("--measure has nothing to write: the maze has no gauge; add one with --line or --box")]
    NoGauge,
    #[error("--vary: {0}")]
    Sweep(#[from] SweepError),
    #[error("--threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("agent {agent} is not in the maze at tick {tick}: {why}")]
    AbsentAgent { agent: AgentId, tick: Tick, why: String },
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error(transparent)]
    Export(#[from] ExportError),
    #[error(
        "cannot open a window: {0}\nJamscope needs an X11 or Wayland desktop. On Debian and \
         Ubuntu, install libxkbcommon-x11-0, libxcursor1 and libxi6; with no desktop, install xvfb \
         and use xvfb-run. The commands in `jamscope --help` need no display."
    )]
    Window(String),
    #[error(
        "the graphics device keeps failing: {0}\nUnsaved work is kept, and is offered at the next launch. \
         WGPU_BACKEND=gl, vulkan or dx12 chooses another way to draw."
    )]
    GraphicsKeepFailing(String),
    #[error("{0}")]
    IdleFlag(&'static str),
    #[error(
        "{} are for levels from other editors, and none of these files is one",
        ImportArgs::FLAGS
    )]
    NoImport,
    #[error("--compare takes two mazes, and these are {0}")]
    NotAPair(usize),
    #[error("{0}")]
    Unreadable(String),
    #[error("`{}` is neither a file nor a command; `jamscope --help` lists the commands", .0.display())]
    NoCommand(PathBuf),
    #[error("{0}; choose another with --port")]
    Listen(#[from] ListenError),
    #[error("cannot watch for Ctrl+C: {0}")]
    Signal(#[from] ctrlc::Error),
    #[error("the game sent nothing that can be played: {0}")]
    NoTake(String),
    #[error("{} could not keep a recording; name a .ron file", .0.display())]
    KeepsNoRecording(PathBuf),
    #[error("the recording comes from the game, so --recording cannot apply")]
    RecordingForLink,
    #[error("cannot print the result: {0}")]
    Print(io::Error),
}

pub fn is_closed_pipe(error: &FileError) -> bool {
    matches!(error, FileError::Write { cause, .. } if cause.kind() == io::ErrorKind::BrokenPipe)
}

/// For a command that has more to do after an output whose reader has gone.
pub fn despite_closed_pipe(written: Result<(), FileError>) -> Result<(), FileError> {
    written.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

/// The flags that would settle what a file leaves unclear.
fn advice(error: &FileError) -> String {
    match error {
        FileError::UnclearWalls { offer, .. } => format!(". {}", candidate_list(offer)),
        FileError::UnclearColumns { .. } => ". Name the columns with --column, as in id=Who. The others are x, y, and tick, seconds or ms".into(),
        _ => String::new(),
    }
}

impl Failure {
    /// Whether it is only that an output's reader, such as `head`, has seen enough.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::File(error) | Self::Export(ExportError::File(error)) if is_closed_pipe(error))
    }

    /// 1 for a sound question whose answer is no, and 2 for bad input.
    pub fn status(&self) -> u8 {
        if matches!(self, Self::NoRoute { .. } | Self::Unexplored(_)) { 1 } else { 2 }
    }

    pub fn of_world_flag(flag: &'static str) -> impl Fn(WorldError) -> Self {
        move |cause| Self::WorldFlag { flag, cause }
    }

    pub fn of_flag(flag: &'static str) -> impl Fn(MazeError) -> Self {
        move |cause| Self::Flag { flag, cause }
    }
}
