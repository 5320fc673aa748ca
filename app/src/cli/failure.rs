use std::{io, path::PathBuf};

use jamscope_engine::{
    formats::FileError,
    maze::{MazeError, Tick},
    run::RunError,
    sim::AgentId,
};

use crate::{export::ExportError, render::GpuError};

/// Why a command could not do its work.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{flag}: {cause}")]
    Flag { flag: &'static str, cause: MazeError },
    #[error("{0} (--model grid runs any maze)")]
    Run(#[from] RunError),
    #[error("{} has no exit; give it one with --exit X,Y", .0.display())]
    NoExit(PathBuf),
    #[error("{} is the maze itself; choose another name for the output", .0.display())]
    OutputIsInput(PathBuf),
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
    #[error("cannot print the result: {0}")]
    Print(io::Error),
}

impl Failure {
    pub fn of_flag(flag: &'static str) -> impl Fn(MazeError) -> Self {
        move |cause| Self::Flag { flag, cause }
    }
}
