use std::path::PathBuf;

use jamscope_engine::formats;

use super::{
    Failure,
    maze_args::{MazeArgs, protect},
    report::Report,
};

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
    if args.maze.options.level.is_some() {
        protect(&args.maze.file, &args.output)?;
    }
    let dropped: Vec<_> =
        formats::losses(&maze, &args.output).iter().map(ToString::to_string).collect();
    if !dropped.is_empty() {
        let (output, dropped) = (args.output.display(), dropped.join("; "));
        eprintln!("warning: {output} will not keep: {dropped}");
    }
    formats::save(&maze, &args.output)?;
    Ok(Report::default().fact("output", args.output.to_string_lossy()).field("dropped", dropped))
}
