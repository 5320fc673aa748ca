//! The command line: a file a subcommand.

mod check;
mod compare;
mod completions;
mod console;
mod convert;
mod explain;
mod failure;
mod field;
mod import_args;
mod info;
mod input;
mod lint;
mod listen;
mod maze_args;
mod overlay;
mod page;
mod path;
mod progress_bar;
mod recording_args;
mod report;
mod run;
mod shot;
mod suggest;
mod sweep;
mod window;
mod world;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use failure::Failure;

use crate::outputs::OutputGuard;
use crate::{diagnostics, terminal};

/// Debug crowd movement in game levels. With no command, opens the window.
#[derive(Parser)]
#[command(name = "jamscope", version, args_conflicts_with_subcommands = true)]
struct Cli {
    /// The maze, level, world, recording or bug report to open in the window
    file: Option<PathBuf>,

    #[command(subcommand)]
    subcommand: Option<Subcommand>,

    /// Print one JSON value instead of a table
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Subcommand {
    /// Count a maze's cells, exits and agents
    Info(info::InfoArgs),
    /// Simulate until the maze clears, and list its jams
    Run(run::RunArgs),
    /// Record a running game, and list its jams
    Listen(listen::ListenArgs),
    /// Give a verdict on each maze, for a level pipeline; needs no graphics adapter
    Check(check::CheckArgs),
    /// Run two mazes, and say how they differ
    Compare(compare::CompareArgs),
    /// Combine several recordings of one level, and say in how many each finding occurs
    Overlay(overlay::OverlayArgs),
    /// Try small edits near the worst jams, and list those that help
    Suggest(suggest::SuggestArgs),
    /// Run a maze many times, with its settings and its seed varied
    Sweep(sweep::SweepArgs),
    /// Say why an agent does what it does between one tick and the next
    Explain(explain::ExplainArgs),
    /// Write a field as CSV
    Field(field::FieldArgs),
    /// Find a path on the navmesh
    Path(path::PathArgs),
    /// Draw one tick of a maze or a world as a PNG; needs a graphics adapter but no display
    Shot(shot::ShotArgs),
    /// Write one web page of pictures, jams and plots, for readers who have no Jamscope
    Report(page::PageArgs),
    /// Write a maze in another format: .ron, .txt or .map
    Convert(convert::ConvertArgs),
    /// Generate a world, list its maps, check it, or find a route through it
    #[command(subcommand)]
    World(world::WorldSubcommand),
    /// Print a script that completes these commands in a shell
    Completions(completions::CompletionsArgs),
}

pub fn main() -> ExitCode {
    diagnostics::start_logging();
    let has_escapes = std::env::args_os()
        .any(|word| terminal::escaped(&word.to_string_lossy()) != word.to_string_lossy());
    let cli = match Cli::try_parse() {
        // A file's name can get among the arguments by a wildcard, and the error would repeat it.
        Err(error) if has_escapes && error.use_stderr() => {
            terminal::say(error.render().to_string().trim_end());
            return ExitCode::from(2);
        }
        parsed => parsed.unwrap_or_else(|error| error.exit()),
    };
    match dispatch(cli) {
        Ok(status) => status,
        Err(failure) if failure.is_closed_pipe() => ExitCode::SUCCESS,
        Err(failure) => {
            terminal::say(format_args!("error: {failure}"));
            ExitCode::from(failure.status())
        }
    }
}

fn dispatch(cli: Cli) -> Result<ExitCode, Failure> {
    if cli.json && matches!(cli.subcommand, None | Some(Subcommand::Completions(_))) {
        return Err(Failure::IdleFlag(
            "--json is for the commands that give a result, such as `run`",
        ));
    }
    let Some(subcommand) = cli.subcommand else {
        return window::open(cli.file).map(|()| ExitCode::SUCCESS);
    };
    let guard = &mut OutputGuard::default();
    let report = match subcommand {
        Subcommand::Info(args) => info::execute(&args),
        Subcommand::Run(args) => run::execute(&args, guard),
        Subcommand::Listen(args) => match listen::execute(&args, guard, cli.json)? {
            Some(report) => Ok(report),
            None => return Ok(ExitCode::SUCCESS),
        },
        Subcommand::Check(args) => check::execute(&args, guard),
        Subcommand::Compare(args) => compare::execute(&args),
        Subcommand::Overlay(args) => overlay::execute(&args, guard),
        Subcommand::Suggest(args) => suggest::execute(&args),
        Subcommand::Sweep(args) => sweep::execute(&args, guard),
        Subcommand::Explain(args) => explain::execute(&args),
        Subcommand::Field(args) => field::execute(&args, guard),
        Subcommand::Path(args) => path::execute(&args),
        Subcommand::Shot(args) => shot::execute(&args, guard),
        Subcommand::Report(args) => page::execute(&args, guard),
        Subcommand::World(subcommand) => world::execute(&subcommand, guard),
        Subcommand::Convert(args) => convert::execute(&args, guard),
        Subcommand::Completions(args) => {
            return completions::execute(&args).map(|()| ExitCode::SUCCESS);
        }
    }?;
    let status = report.status();
    report.print(cli.json, guard).map(|()| status)
}
