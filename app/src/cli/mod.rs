//! The command line: a file a subcommand.

mod check;
mod compare;
mod completions;
mod convert;
mod explain;
mod failure;
mod field;
mod import_args;
mod info;
mod input;
mod maze_args;
mod path;
mod progress;
mod recording_args;
mod report;
mod run;
mod shot;
mod still;
mod suggest;
mod window;
mod world;

use std::{path::PathBuf, process::ExitCode};

use clap::{Parser, Subcommand};

use failure::Failure;

/// Debug crowd movement in game levels. With no command, opens the window.
#[derive(Parser)]
#[command(name = "jamscope", version, args_conflicts_with_subcommands = true)]
struct Cli {
    /// The maze, level, world, recording or bug report to open in the window
    file: Option<PathBuf>,

    #[command(subcommand)]
    task: Option<Task>,

    /// Print one JSON value instead of a table
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Task {
    /// Count a maze's cells, exits and agents
    Info(info::Args),
    /// Simulate until the maze clears, and list its jams
    Run(run::Args),
    /// Give a verdict on each maze, for a level pipeline; needs no graphics adapter
    Check(check::Args),
    /// Run two mazes, and say how they differ
    Compare(compare::Args),
    /// Try small edits near the worst jams, and list those that help
    Suggest(suggest::Args),
    /// Say why an agent does what it does between one tick and the next
    Explain(explain::Args),
    /// Write a field as CSV
    Field(field::Args),
    /// Find a path on the navmesh
    Path(path::Args),
    /// Draw one tick of a maze or a world as a PNG; needs a graphics adapter but no display
    Shot(shot::Args),
    /// Write a maze in another format: .ron, .txt or .map
    Convert(convert::Args),
    /// Generate a world, list its maps, or find a route through it
    #[command(subcommand)]
    World(world::Task),
    /// Print a script that completes these commands in a shell
    Completions(completions::Args),
}

pub fn main() -> ExitCode {
    match dispatch(Cli::parse()) {
        Ok(status) => status,
        Err(failure) => {
            eprintln!("error: {failure}");
            ExitCode::from(failure.status())
        }
    }
}

fn dispatch(cli: Cli) -> Result<ExitCode, Failure> {
    let Some(task) = cli.task else { return window::open(cli.file).map(|()| ExitCode::SUCCESS) };
    let report = match task {
        Task::Info(args) => info::execute(&args),
        Task::Run(args) => run::execute(&args),
        Task::Check(args) => check::execute(&args),
        Task::Compare(args) => compare::execute(&args),
        Task::Suggest(args) => suggest::execute(&args),
        Task::Explain(args) => explain::execute(&args),
        Task::Field(args) => field::execute(&args),
        Task::Path(args) => path::execute(&args),
        Task::Shot(args) => shot::execute(&args),
        Task::World(task) => world::execute(&task),
        Task::Convert(args) => convert::execute(&args),
        Task::Completions(args) => return completions::execute(&args).map(|()| ExitCode::SUCCESS),
    }?;
    let status = report.status();
    report::print(&if cli.json { report.into_value().to_string() } else { report.table() })
        .map(|()| status)
}
