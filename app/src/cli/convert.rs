use std::path::PathBuf;

use jamscope_engine::formats::{self, Format};

use super::{Failure, maze_args::MazeArgs, report::Report};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    maze: MazeArgs,
    /// The file to write; its extension picks the format
    #[arg(help_heading = None)]
    output: PathBuf,
}

pub fn execute(args: &Args) -> Result<Report, Failure> {
    let maze = args.maze.load()?;
    let losses = Format::of_path(&args.output).map(|format| format.losses(&maze));
    let dropped: Vec<_> = losses.iter().flatten().map(ToString::to_string).collect();
    if !dropped.is_empty() {
        let (output, dropped) = (args.output.display(), dropped.join("; "));
        eprintln!("warning: {output} cannot hold: {dropped}. A .ron file holds everything.");
    }
    formats::save(&maze, &args.output)?;
    Ok(Report::default().fact("output", args.output.to_string_lossy()).field("dropped", dropped))
}
